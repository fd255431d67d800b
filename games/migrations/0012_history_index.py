from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_fill_best_averages"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="game_history",
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["player", "created_at", "id", "started_at"], name="game_history"
            ),
        ),
    ]
