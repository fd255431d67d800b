from uuid import UUID

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils.crypto import salted_hmac


def link_rematches(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A rematch was known only by its id, a digest of the challenge before it and of its maker."""
    database = schema_editor.connection.alias
    challenges = apps.get_model("challenges", "Challenge").objects.using(database)
    entries = apps.get_model("challenges", "Entry").objects.using(database)
    ids = set(challenges.values_list("uuid", flat=True))
    for pk, uuid, player in entries.values_list("challenge", "challenge__uuid", "player"):
        digest = salted_hmac("rematch", f"{uuid} {player}", algorithm="sha256").digest()
        if (rematch_id := UUID(bytes=digest[:16], version=4)) in ids:
            challenges.filter(uuid=rematch_id).update(rematch_of=pk)


class Migration(migrations.Migration):
    dependencies = [("challenges", "0003_rematch_of")]

    operations = [migrations.RunPython(link_rematches, migrations.RunPython.noop)]
