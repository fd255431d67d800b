import secrets

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def end_sessions(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    players = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    players.filter(is_active=False, session_salt="").update(session_salt=secrets.token_hex(16))


class Migration(migrations.Migration):
    """A ban in the first release left the player's sessions, which an unban would bring back."""

    dependencies = [("accounts", "0006_languages")]
    operations = [migrations.RunPython(end_sessions, migrations.RunPython.noop)]
