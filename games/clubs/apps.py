from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "games.clubs"

    def ready(self) -> None:
        from games import occasions
        from games.selectors import access

        from . import receivers  # noqa: F401
        from .occasion import InRelaxedRound, InRound
        from .selectors.progress import pupil_of_organiser

        access.register(pupil_of_organiser)
        occasions.register(InRound())
        occasions.register(InRelaxedRound())
