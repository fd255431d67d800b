"""A table of a club's, as a download that a spreadsheet opens."""

import codecs
import csv
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from games import days
from games.clubs.models import Club


def spreadsheet(club: Club, title: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    parts = (slugify(club.name, allow_unicode=True), title, days.today().isoformat())
    file_name = f"{'-'.join(filter(None, parts))}.csv"
    # Without the byte order mark, Excel garbles every name that is not ASCII.
    response = HttpResponse(
        codecs.BOM_UTF8,
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, file_name)},
    )
    # Where the comma is the decimal mark, a spreadsheet expects a semicolon between cells.
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    csv.writer(response, delimiter=delimiter).writerows(rows)
    return response
