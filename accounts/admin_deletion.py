"""Deleting from the admin: any number of rows, in short transactions, with a true report."""

from collections import Counter
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.utils import unquote
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from accounts.admin_selection import Selection

M = TypeVar("M", bound=Model)


class DeletingAdmin(admin.ModelAdmin[M]):
    actions: Any = ("delete_selected",)

    def reason_to_keep(self, subject: M) -> str:
        """Why no admin may delete it, or nothing."""
        return ""

    def log_and_delete(self, request: HttpRequest, rows: QuerySet[M]) -> None:
        self.log_deletions(request, rows)
        self.delete_queryset(request, rows)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name only what was chosen. Django would list, and ask leave to delete, every find."""
        names = [f"{subject}, with all of its records" for subject in objs]
        return names, {self.opts.verbose_name_plural: len(names)}, set(), []

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        subject = self.get_object(request, unquote(object_id))
        if not self.has_delete_permission(request, subject):
            raise PermissionDenied
        pages = f"admin:{self.opts.app_label}_{self.opts.model_name}"
        if subject is None:
            messages.info(request, f"That {self.opts.verbose_name} is deleted, or never existed.")
            return redirect("admin:index")
        if reason := self.reason_to_keep(subject):
            messages.error(request, reason)
            return redirect(f"{pages}_change", subject.pk)
        if not request.POST:
            return super().delete_view(request, object_id, extra_context)
        # Django's view would delete in one transaction, which on SQLite stops every game.
        if not self._delete(request, self.get_queryset(request), [subject.pk]):
            return redirect(f"{pages}_change", subject.pk)
        return self.response_delete(request, str(subject), subject.pk)

    @admin.action(description="Delete selected %(verbose_name_plural)s", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, chosen: QuerySet[M]) -> HttpResponse | None:
        selection = Selection(self, request, chosen)
        if not selection.keys:
            selection.say_none_is_left("Delete")
            return None
        kept = self._check(request, selection)
        if kept.total() < len(selection.keys):
            if not request.POST.get("post") or selection.has_grown:
                notes = [
                    format_html("{} will be kept. {}", selection.counted(count), reason)
                    for reason, count in kept.items()
                ]
                return selection.ask("admin/deletion.html", "Delete", notes=notes)
            deleted, kept = 0, Counter()
            for batch in selection.batches():
                reasons = {one.pk: self.reason_to_keep(one) for one in batch}
                kept.update(filter(None, reasons.values()))
                keys = [key for key, reason in reasons.items() if not reason]
                deleted += self._delete(request, batch, keys)
            messages.success(request, f"Successfully deleted {selection.counted(deleted)}.")
        for reason, count in kept.items():
            messages.warning(request, format_html("Kept {}. {}", selection.counted(count), reason))
        return None

    def _delete(self, request: HttpRequest, rows: QuerySet[M], keys: list[int]) -> int:
        """How many of them went, since a reason to keep one can arise at the last moment."""
        self.log_and_delete(request, rows.filter(pk__in=keys))
        return len(keys) - rows.filter(pk__in=keys).count()

    def _check(self, request: HttpRequest, selection: Selection[M]) -> Counter[str]:
        """Refuse it all if any row is forbidden, and count the rows to keep by their reason."""
        kept: Counter[str] = Counter()
        for batch in selection.batches():
            for subject in batch:
                if not self.has_delete_permission(request, subject):
                    raise PermissionDenied(f"You may not delete {subject}, so nothing was deleted.")
                if reason := self.reason_to_keep(subject):
                    kept[reason] += 1
        return kept
