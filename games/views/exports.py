"""CSV downloads. No cell holds text that a user wrote, so none can run as a formula."""

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.players import current_player
from games.selectors.exports import Rows, find_rows, game_rows

_ROWS_A_CHUNK = 500


def _chunks(rows: Rows) -> Iterator[str]:
    while batch := list(islice(rows, _ROWS_A_CHUNK)):
        text = io.StringIO()
        csv.writer(text).writerows(batch)
        yield text.getvalue()


def _download(request: HttpRequest, name: str, rows: Callable[[User], Rows]) -> HttpResponseBase:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    return StreamingHttpResponse(
        _chunks(rows(player)),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


@require_safe
@never_cache
def games_csv(request: HttpRequest) -> HttpResponseBase:
    return _download(request, "games.csv", game_rows)


@require_safe
@never_cache
def finds_csv(request: HttpRequest) -> HttpResponseBase:
    return _download(request, "finds.csv", find_rows)
