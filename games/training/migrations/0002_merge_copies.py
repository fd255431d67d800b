from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def merge_copies(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Retrying a retry used to queue its boards again. Each copy gives way to its first row."""
    database = schema_editor.connection.alias
    drills = apps.get_model("training", "Drill").objects.using(database)
    boards = apps.get_model("training", "SlowBoard").objects.using(database)
    from_drills = boards.filter(game__drill__isnull=False)
    for player_id in list(from_drills.values_list("player", flat=True).distinct()):
        own = boards.filter(player=player_id)
        originals: dict[int | None, int] = {}
        first_rows: dict[int, int] = {}
        kept = {}
        # A copy is always younger than the row that it copies, which may since have been deleted.
        rows = own.order_by("pk").values_list("pk", "turn", "game__drill__retried")
        for pk, turn, retried in rows:
            source = retried[turn] if retried and turn < len(retried) else None
            originals[pk] = originals.get(source, source) or pk
            first_row = first_rows.setdefault(originals[pk], pk)
            if first_row != pk:
                kept[pk] = first_row
        for drill in drills.filter(game__player=player_id).only("retried") if kept else ():
            if kept.keys() & drill.retried:
                drill.retried = [kept.get(key, key) for key in drill.retried]
                drill.save(update_fields=["retried"])
        for copy, first_row in kept.items():
            # A board that still waits as a copy must not leave the queue.
            schedule = own.filter(pk=copy).values("due_on", "solves", "quick_solves").get()
            own.filter(pk=first_row, due_on=None).update(**schedule)
            own.filter(pk=copy).delete()


class Migration(migrations.Migration):
    dependencies = [("training", "0001_initial")]

    operations = [migrations.RunPython(merge_copies, migrations.RunPython.noop)]
