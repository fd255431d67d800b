from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "games.clubs"

    def ready(self) -> None:
        from games import occasions
        from games.presenters import occasions as presenters

        from . import receivers  # noqa: F401
        from .occasion import InRelaxedRound, InRound
        from .presenters.occasion import RelaxedRoundPresenter, RoundPresenter

        occasions.register(InRound())
        occasions.register(InRelaxedRound())
        presenters.register(InRound.key, RoundPresenter())
        presenters.register(InRelaxedRound.key, RelaxedRoundPresenter())
