"""The Daily's own app takes over the model, and its table stays as it is."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("games", "0004_script")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("DailyDeal")])
    ]
