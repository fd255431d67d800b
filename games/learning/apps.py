from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "games.learning"

    def ready(self) -> None:
        from games.views import way_in

        from .views import example_before

        way_in.register(example_before)
