from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "games.clubs"

    def ready(self) -> None:
        from games import occasions

        from . import receivers  # noqa: F401
        from .occasion import InRelaxedRound, InRound

        occasions.register(InRound())
        occasions.register(InRelaxedRound())
