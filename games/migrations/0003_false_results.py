from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_occasion")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="clock_went_back",
            field=models.BooleanField(default=False),
        ),
        # A game with no find was a best only where its player had no other, so none takes over.
        migrations.RunSQL(
            "DELETE FROM games_best WHERE game_id IN (SELECT id FROM games_game WHERE turn = 0)",
            migrations.RunSQL.noop,
        ),
    ]
