from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_narrowing_hints"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="rules_version",
            field=models.PositiveSmallIntegerField(default=2),
        ),
    ]
