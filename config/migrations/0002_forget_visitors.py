from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def empty_rate_limits(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    if schema_editor.connection.vendor == "sqlite":
        # Without this, the deleted rows would stay readable in the file.
        schema_editor.execute("PRAGMA secure_delete = ON")
        schema_editor.execute("DELETE FROM rate_limits")
    else:
        schema_editor.execute("TRUNCATE rate_limits")


class Migration(migrations.Migration):
    """Earlier releases left each visitor's network address in the keys of the rate limits."""

    dependencies = [("config", "0001_initial")]
    operations = [migrations.RunPython(empty_rate_limits, migrations.RunPython.noop)]
