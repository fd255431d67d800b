from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "games.training"

    def ready(self) -> None:
        from games import occasions
        from games.presenters import add_ons
        from games.services import verification
        from games.services.guests import guest_joining

        from .occasion import Drilling
        from .presenters.advice import present_advice
        from .presenters.drills import present_retry_button
        from .presenters.luck import present_luck
        from .selectors.faults import training_faults
        from .services.queue import bring_to_account

        occasions.register(Drilling())
        add_ons.register(present_luck)
        add_ons.register(present_retry_button)
        add_ons.register_report(present_advice)
        verification.register(training_faults)
        guest_joining.connect(bring_to_account)
