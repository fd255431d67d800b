from django.apps import AppConfig


class ChallengesConfig(AppConfig):
    name = "games.challenges"

    def ready(self) -> None:
        from games import occasions
        from games.presenters import occasions as presenters

        from . import receivers  # noqa: F401
        from .occasion import Challenging
        from .presenters.occasion import ChallengePresenter

        occasions.register(Challenging())
        presenters.register(Challenging.key, ChallengePresenter())
