import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_daily_deals_leave"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="summary",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("finds", models.BinaryField()),
                ("offers", models.BinaryField()),
            ],
            options={
                "verbose_name_plural": "summaries",
            },
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="game_calendar",
        ),
        migrations.AddField(
            model_name="game",
            name="fastest_find_ms",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("day__isnull", False)),
                fields=["player", "mode", "day", "status", "turn", "void"],
                name="game_days",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("ended_at__isnull", False)),
                fields=[
                    "player",
                    "mode",
                    "ended_at",
                    "id",
                    "practice",
                    "practice_after_claim",
                    "held",
                    "void",
                    "turn",
                    "miss_count",
                    "time_ms",
                    "last_find_ms",
                    "last_move_ms",
                    "fastest_find_ms",
                ],
                name="game_figures",
            ),
        ),
    ]
