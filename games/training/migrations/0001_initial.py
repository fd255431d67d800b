import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0004_script"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Drill",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="drill",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                (
                    "feature",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        choices=[(0, "number"), (1, "shape"), (2, "shading"), (3, "colour")],
                        null=True,
                    ),
                ),
                ("named_gap", models.FloatField(blank=True, null=True)),
                ("board_size", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("retried", models.JSONField(blank=True, default=list)),
                ("is_marked", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SlowBoard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                ("cards", games.models.fields.CardsField()),
                ("took_ms", models.PositiveBigIntegerField()),
                ("usual_ms", models.PositiveBigIntegerField()),
                ("due_on", models.DateField(blank=True, null=True)),
                ("solves", models.PositiveSmallIntegerField(default=0)),
                ("quick_solves", models.PositiveSmallIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="slow_boards",
                        to="games.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="slow_boards",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "turn"), name="queued_once")
                ],
            },
        ),
    ]
