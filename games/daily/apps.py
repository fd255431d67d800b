from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "games.daily"

    def ready(self) -> None:
        from games import occasions
        from games.services import verification
        from games.services.guests import guest_joining

        from .occasion import Daily, daily_faults
        from .services import bring_to_account

        occasions.register(Daily())
        verification.register(daily_faults)
        guest_joining.connect(bring_to_account)
