from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_fill_summaries"),
    ]

    operations = [
        migrations.AlterField(
            model_name="hint",
            name="card",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddConstraint(
            model_name="hint",
            constraint=models.UniqueConstraint(
                condition=models.Q(("card", None)),
                fields=("game", "turn"),
                name="board_narrows_once",
            ),
        ),
    ]
