from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [
        migrations.RemoveConstraint(model_name="game", name="one_running_game_per_mode"),
        migrations.AddField(
            model_name="game",
            name="occasion",
            field=models.CharField(default="free", max_length=20),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("daily_date", None), ("ended_at", None)),
                fields=("player", "mode", "occasion"),
                name="one_running_game_per_mode",
            ),
        ),
        migrations.RunSQL(
            "UPDATE games_game SET occasion = 'daily' WHERE daily_date IS NOT NULL",
            migrations.RunSQL.noop,
        ),
    ]
