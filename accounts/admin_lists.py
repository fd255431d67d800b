"""The address of an admin's list is a query, so it is checked before the list is made."""

from typing import TypeVar

from django.contrib import admin
from django.contrib.admin.utils import prepare_lookup_value
from django.contrib.admin.views.main import ERROR_FLAG, IGNORED_PARAMS, PAGE_VAR, ChangeList
from django.core.exceptions import BadRequest, FieldError, ValidationError
from django.db import DataError
from django.db.models import Model, Q
from django.http import HttpRequest

M = TypeVar("M", bound=Model)

# Each word searched for nests the SQL one deeper, and SQLite stops at a depth of 1,000.
LONGEST_QUERY = 1500
_NOT_FILTERS = {*IGNORED_PARAMS, PAGE_VAR, ERROR_FLAG}
# A regular expression can run for hours, and an address has no way to give a range's two ends.
_REFUSED_TESTS = {"regex", "iregex", "range"}


class CheckedListAdmin(admin.ModelAdmin[M]):
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        if len(request.GET.urlencode()) > LONGEST_QUERY:
            raise BadRequest(f"A search and its filters can be {LONGEST_QUERY} characters at most.")
        for lookup, values in request.GET.lists():
            if lookup not in _NOT_FILTERS:
                for value in values:
                    self._check_filter(request, lookup, value)
        return super().get_changelist_instance(request)

    def _check_filter(self, request: HttpRequest, lookup: str, value: str) -> None:
        unknown = BadRequest(f"This list has no filter called “{lookup[:40]}”.")
        is_refused = not _REFUSED_TESTS.isdisjoint(lookup.split("__"))
        if is_refused or not self.lookup_allowed(lookup, value, request):
            raise unknown
        try:
            # Some values fail only as the query runs. Asking about one key makes the trial cheap.
            wanted = Q((lookup, prepare_lookup_value(lookup, value)))
            self.get_queryset(request).filter(wanted, pk=1).exists()
        except FieldError as error:
            raise unknown from error
        except (DataError, OverflowError, TypeError, ValidationError, ValueError) as error:
            raise BadRequest(f"The value of {lookup[:40]} is malformed.") from error


class RecordAdmin(CheckedListAdmin[M]):
    """Rows that play makes, which nobody adds, edits or deletes by hand."""

    search_help_text = "Part of a player's name."
    ordering = ("-pk",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only what the list's own filters ask."""
        field, _, test = lookup.partition("__")
        return field in self.list_filter and test in {"exact", "isnull", "gte", "lt"}
