from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def note_emphasis(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Every workout so far was mostly One set."""
    drills = apps.get_model("training", "Drill").objects.using(schema_editor.connection.alias)
    drills.filter(game__mode="workout").update(emphasis="feature")


class Migration(migrations.Migration):
    dependencies = [("training", "0002_merge_copies")]

    operations = [
        migrations.AddField("drill", "emphasis", models.CharField(blank=True, max_length=20)),
        migrations.AddField("drill", "method_turns", models.JSONField(blank=True, default=dict)),
        migrations.RunPython(note_emphasis, migrations.RunPython.noop),
    ]
