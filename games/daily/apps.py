from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from games import occasions
        from games.presenters import occasions as presenters

        from . import receivers  # noqa: F401
        from .occasion import Daily
        from .presenters.occasion import DailyPresenter

        occasions.register(Daily())
        presenters.register(Daily.key, DailyPresenter())
