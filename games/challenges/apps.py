from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "games.challenges"

    def ready(self) -> None:
        from games import occasions
        from games.challenges.presenters.joining import present_offer, present_shortcut
        from games.presenters import add_ons
        from games.services import verification

        from . import receivers  # noqa: F401
        from .occasion import Challenging
        from .presenters.comparison import present_add_on
        from .source import FreePlay
        from .upkeep import challenge_faults

        occasions.register(Challenging())
        occasions.register(FreePlay())
        add_ons.register(present_add_on)
        add_ons.register(present_offer)
        add_ons.register_button(present_shortcut)
        verification.register(challenge_faults)
