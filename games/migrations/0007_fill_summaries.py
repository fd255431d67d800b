"""Each batch is stored by itself, so a run that is interrupted goes on from where it stopped."""

from django.apps.registry import Apps
from django.db import migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery
from tqdm import tqdm

from games.models.summary import pack_stored

GAMES_A_BATCH = 500


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    games, boards, finds, summaries = (
        apps.get_model("games", name).objects.using(database)
        for name in ("Game", "Board", "Find", "Summary")
    )
    keys = list(games.filter(turn__gt=0, summary=None).order_by("pk").values_list("pk", flat=True))
    if not keys:
        return
    fastest = finds.filter(game=OuterRef("pk")).order_by("find_ms").values("find_ms")[:1]
    with tqdm(desc="Summarising games", total=len(keys), unit="game", disable=None) as progress:
        for start in range(0, len(keys), GAMES_A_BATCH):
            batch = keys[start : start + GAMES_A_BATCH]
            with transaction.atomic(database):
                games.filter(pk__in=batch).update(fastest_find_ms=Subquery(fastest))
                ended = games.filter(pk__in=batch, ended_at__isnull=False)
                packed = pack_stored(list(ended.values_list("pk", flat=True)), boards, finds)
                summaries.bulk_create(
                    summaries.model(game_id=key, **fields._asdict())
                    for key, fields in packed.items()
                )
            progress.update(len(batch))


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("games", "0006_summary")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
