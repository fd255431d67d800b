from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "games.training"

    def ready(self) -> None:
        from games import occasions
        from games.presenters import add_ons
        from games.presenters import occasions as presenters
        from games.services import verification

        from . import receivers  # noqa: F401
        from .occasion import Drilling
        from .presenters.drills import DrillPresenter, present_retry_offer
        from .presenters.luck import present_luck
        from .selectors.faults import training_faults

        occasions.register(Drilling())
        presenters.register(Drilling.key, DrillPresenter())
        add_ons.register(present_luck)
        add_ons.register(present_retry_offer)
        verification.register(training_faults)
