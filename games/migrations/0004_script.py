from django.db import migrations

import games.models.fields


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_false_results"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="script",
            field=games.models.fields.SetsField(blank=True, default=tuple),
        ),
    ]
