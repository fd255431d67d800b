import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0002_is_by_link"),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="rematch_of",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rematches",
                to="challenges.challenge",
            ),
        ),
    ]
