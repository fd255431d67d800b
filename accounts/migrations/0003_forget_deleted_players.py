"""Release 1.0.0 left the names of deleted players in the admin's log."""

import re

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

REMOVED = "[removed]"
ADDRESS = re.compile(r"[\w.+%'-]+@[\w-]+(\.[\w-]+)+")
NAME = re.compile(r"guest\.[0-9a-f]{16}|[\w-]+")


def without(names: set[str], reason: str) -> str:
    return NAME.sub(lambda word: REMOVED if word[0].lower() in names else word[0], reason)


def forget_deleted_players(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    log = apps.get_model("admin", "LogEntry").objects.using(database)
    players = apps.get_model("accounts", "User").objects.using(database)
    living = {str(pk): name.lower() for pk, name in players.values_list("pk", "username")}
    about_players = log.filter(content_type__app_label="accounts", content_type__model="user")
    gone = {entry.pk: entry for entry in about_players if entry.object_id not in living}
    if not gone:
        return
    # A name that another player has taken since may well mean that player.
    unused = {entry.object_repr.lower() for entry in gone.values()} - set(living.values())

    for entry in log.all():
        ruling, colon, reason = entry.change_message.partition(": ")
        if entry.pk in gone:
            log.filter(pk=entry.pk).update(object_id=None, object_repr="a deleted player")
            # Their address went with their account, so any address here is taken for theirs.
            reason = without({entry.object_repr.lower()}, ADDRESS.sub(REMOVED, reason))
        cleaned = ruling + colon + without(unused, reason)
        # Django's own messages are JSON lists, which name fields and never their values.
        if cleaned != entry.change_message and not ruling.startswith("["):
            log.filter(pk=entry.pk).update(change_message=cleaned)


class Migration(migrations.Migration):
    dependencies = (
        ("accounts", "0002_session_salt"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    )
    operations = (migrations.RunPython(forget_deleted_players, migrations.RunPython.noop),)
