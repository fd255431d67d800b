"""Takes over the model from the app `games`, whose first migration makes the table."""

from django.db import migrations, models

import games.models.fields
import games.models.game

DAILY_DEAL = migrations.CreateModel(
    name="DailyDeal",
    fields=[
        (
            "id",
            models.BigAutoField(
                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
            ),
        ),
        ("mode", models.CharField(choices=games.models.game.mode_choices, max_length=20)),
        ("date", models.DateField()),
        ("deck", games.models.fields.CardsField()),
        ("seed", models.BigIntegerField()),
    ],
    options={
        "db_table": "games_dailydeal",
        "constraints": [models.UniqueConstraint(fields=("mode", "date"), name="one_deal_a_day")],
    },
)


class Migration(migrations.Migration):
    initial = True

    dependencies = [("games", "0005_daily_deals_leave")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[DAILY_DEAL])]
