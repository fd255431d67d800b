"""What every page of the admin shares: checked parameters, permissions and deleting."""

import re
from collections import Counter
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.utils import prepare_lookup_value, unquote
from django.contrib.admin.views.main import ERROR_FLAG, IGNORED_PARAMS, PAGE_VAR, ChangeList
from django.core.exceptions import BadRequest, FieldError, PermissionDenied, ValidationError
from django.db import DataError
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from accounts.admin_actions import Selection
from accounts.admin_log import entries_about

M = TypeVar("M", bound=Model)

# Each word searched for nests the SQL one deeper, and SQLite stops at a depth of 1,000.
LONGEST_QUERY = 1500
# A key with more digits than this could overflow SQLite's integers.
DIGITS_OF_A_KEY = 18
_NOT_FILTERS = {*IGNORED_PARAMS, PAGE_VAR, ERROR_FLAG}
# A regular expression can run for hours, and a URL has no way to give a range's two ends.
_REFUSED_TESTS = {"regex", "iregex", "range"}
# These reach a query with no form to check them.
_KEYS = ("_selected_action", "groups", "permissions", "user_permissions", "player")
_PATTERNS = {
    **dict.fromkeys((*_KEYS, "newest", "count", "then_show"), rf"[0-9]{{1,{DIGITS_OF_A_KEY}}}"),
    "_to_field": "id",
}


def _check_parameters(request: HttpRequest) -> None:
    for name, pattern in _PATTERNS.items():
        values = request.GET.getlist(name) + request.POST.getlist(name)
        if not all(re.fullmatch(pattern, value) for value in values):
            raise BadRequest(f"The value of {name} is malformed.")


class BaseAdmin(admin.ModelAdmin[M]):
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    actions: Any = ("delete_selected",)
    deletion_note = ""

    def has_act_permission(self, request: HttpRequest) -> bool:
        """The right to change allows a list's actions, even where its rows cannot be edited."""
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")

    def rulings_context(
        self, request: HttpRequest, subject: M, offered: list[str]
    ) -> dict[str, Any]:
        """For admin/_rulings.html: the subject's log, and the actions on offer."""
        return {
            "rulings": offered if self.has_act_permission(request) else [],
            "log": entries_about(subject).select_related("user").order_by("-pk")[:20],
        }

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        _check_parameters(request)
        return super().changeform_view(request, *args, **kwargs)

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        _check_parameters(request)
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

    def reason_to_keep(self, subject: M) -> str:
        """Why no admin may delete it, or nothing."""
        return ""

    def log_and_delete(self, request: HttpRequest, rows: QuerySet[M]) -> None:
        self.log_deletions(request, rows)
        self.delete_queryset(request, rows)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """A selection of one.

        Django's view would list every find, and its one transaction would stop all games on SQLite.
        """
        _check_parameters(request)
        if not self.has_delete_permission(request):
            raise PermissionDenied
        subject = self.get_object(request, unquote(object_id))
        chosen = self.get_queryset(request).filter(pk=subject.pk if subject else None)
        its_list = f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist"
        following = its_list if self.has_view_permission(request) else "admin:index"
        return self.delete_selected(request, chosen) or redirect(following)

    @admin.action(description="Delete selected %(verbose_name_plural)s", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, chosen: QuerySet[M]) -> HttpResponse | None:
        selection = Selection(self, request, chosen)
        deletable, kept = [], Counter[str]()
        for rows in selection.batches(selection.keys):
            for subject in rows:
                if not self.has_delete_permission(request, subject):
                    raise PermissionDenied(f"You may not delete {subject}, so nothing was deleted.")
                if reason := self.reason_to_keep(subject):
                    kept[reason] += 1
                else:
                    deletable.append(subject.pk)
        reasons = [(selection.counted(count), reason) for reason, count in kept.items()]
        is_answered = "post" in request.POST or not deletable
        if question := selection.question(
            "Delete", is_answered=is_answered, note=self.deletion_note, kept=reasons
        ):
            return question
        deleted = len(deletable)
        for rows in selection.batches(deletable):
            self.log_and_delete(request, rows)
            # A reason to keep a row can arise at the last moment.
            deleted -= rows.all().count()
        if deleted:
            messages.success(request, f"Successfully deleted {selection.counted(deleted)}.")
        for counted, reason in reasons:
            messages.warning(request, format_html("Kept {}. {}", counted, reason))
        return None


class RecordAdmin(BaseAdmin[M]):
    """Rows that play makes, which nobody adds or edits by hand."""

    search_help_text = "Part of a player's name."
    ordering = ("-pk",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django allows a filter on any column, and one on a deck would spell it out."""
        field, _, test = lookup.partition("__")
        return field in self.list_filter and test in {"exact", "isnull", "gte", "lt"}
