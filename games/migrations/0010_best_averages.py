from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_rules_version_2"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="best",
            name="one_best_a_period",
        ),
        migrations.RemoveIndex(
            model_name="best",
            name="best_leaderboard",
        ),
        migrations.AddField(
            model_name="best",
            name="ranked_by",
            field=models.CharField(
                choices=[("single", "Best game"), ("average", "Average of 5")],
                default="single",
                max_length=7,
            ),
        ),
        migrations.AddField(
            model_name="best",
            name="run",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddIndex(
            model_name="best",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=[
                    "mode",
                    "period",
                    "starts_on",
                    "ranked_by",
                    "score",
                    "ended_at",
                    "game",
                    "listed",
                ],
                name="best_leaderboard",
            ),
        ),
        migrations.AddConstraint(
            model_name="best",
            constraint=models.UniqueConstraint(
                fields=("player", "period", "starts_on", "mode", "ranked_by"),
                name="one_best_a_period",
            ),
        ),
    ]
