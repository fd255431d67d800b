"""Each batch is stored by itself, and a run that is interrupted can be begun again."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q
from tqdm import tqdm

from games.engine import ALL_MODES
from games.models import Period
from games.selectors.runs import best_runs

BESTS_A_BATCH = 2000


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    games, bests = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Game", "Best")
    )
    # An average takes four ranked games, so whoever has one has a best game too.
    singles = bests.filter(ranked_by="single", period="all", mode__in=list(ALL_MODES))
    owners = list(singles.values_list("player", "mode", "listed"))
    if not owners:
        return
    attempts = games.filter(
        Q(turn__gt=0) | Q(miss_count__gt=0),
        Q(practice=False) | Q(practice_after_claim=True),
        ended_at__isnull=False,
        day__isnull=False,
        held=False,
        void=False,
    ).values_list("ended_at", "pk", "day", "practice", "turn", "time_ms")
    batch = []
    for player, mode, listed in tqdm(owners, desc="Ranking averages", disable=None):
        owner = {"player_id": player, "mode": mode, "listed": listed, "ranked_by": "average"}
        runs = best_runs(attempts.filter(player=player, mode=mode), Period, ALL_MODES[mode])
        batch += [bests.model(**owner, **run._asdict()) for run in runs]
        if len(batch) >= BESTS_A_BATCH:
            bests.bulk_create(batch, ignore_conflicts=True)
            batch = []
    bests.bulk_create(batch, ignore_conflicts=True)


def empty(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    bests = apps.get_model("games", "Best").objects.using(schema_editor.connection.alias)
    bests.filter(ranked_by="average").delete()


class Migration(migrations.Migration):
    atomic = False

    dependencies = [("games", "0010_best_averages")]

    operations = [migrations.RunPython(fill, empty)]
