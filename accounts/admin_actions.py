"""What an admin does to the chosen rows of a list, and the one page that asks first."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User
from config.common.pacing import paced_batches

M = TypeVar("M", bound=Model)

NAMED_AT_MOST = 20


class Selection(Generic[M]):
    """The rows that an action is for, newest first.

    A request can hold only 1,000 fields, so "Select all" comes back from the question as the list's
    filter, whose rows can change meanwhile. With it come the `newest` key and the `count` that the
    admin was shown.
    """

    def __init__(self, page: admin.ModelAdmin[M], request: HttpRequest, rows: QuerySet[M]) -> None:
        self.page, self.request = page, request
        if newest := request.POST.get("newest"):
            rows = rows.filter(pk__lte=newest)
        self.keys: list[int] = list(rows.order_by("-pk").values_list("pk", flat=True))

    def batches(self, keys: list[int]) -> Iterator[QuerySet[M]]:
        """Few enough rows at a time that no write keeps players waiting."""
        rows = self.page.get_queryset(self.request).order_by("-pk")
        return (rows.filter(pk__in=some) for some in paced_batches(keys))

    def counted(self, count: int) -> str:
        opts = self.page.opts
        return f"{count} {opts.verbose_name if count == 1 else opts.verbose_name_plural}"

    def question(self, label: str, *, is_answered: bool, **extra: object) -> HttpResponse | None:
        """The page that asks, or nothing if the action may go ahead."""
        request, count = self.request, len(self.keys)
        if not count:
            messages.info(request, f"{label}: nothing is left to do. It may be done already.")
            return None
        if count > int(request.POST.get("count", count)):
            messages.warning(request, "More rows match than before. Check them again.")
        elif is_answered:
            return None
        context = self.page.admin_site.each_context(request) | {
            "title": f"{label} {self.counted(count)}",
            "opts": self.page.opts,
            "label": label,
            "keys": self.keys,
            "named": next(self.batches(self.keys[:NAMED_AT_MOST])),
            "unnamed": max(0, count - NAMED_AT_MOST),
            "ticked": request.POST.getlist(ACTION_CHECKBOX_NAME),
        }
        return render(request, "admin/confirmation.html", context | extra)


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=500)


def ruling(service: Callable[[QuerySet[M], User, str], int], label: str) -> Any:
    """An action that asks for a reason and calls `service`, which says how many it changed."""

    @admin.action(description=f"{label} selected %(verbose_name_plural)s", permissions=["act"])
    def action(
        page: admin.ModelAdmin[M], request: HttpRequest, chosen: QuerySet[M]
    ) -> HttpResponse | None:
        selection = Selection(page, request, chosen)
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        question = selection.question(label, is_answered=form.is_valid(), form=form)
        if question or not selection.keys:
            return question
        judge, reason = cast(User, request.user), form.cleaned_data["reason"]
        changed = sum(service(rows, judge, reason) for rows in selection.batches(selection.keys))
        total = selection.counted(len(selection.keys))
        if changed == len(selection.keys):
            messages.success(request, f"{label}: done for {total}.")
        else:
            rest = "For the rest it is done already, or not allowed."
            messages.warning(request, f"{label}: it applied to {changed} of {total}. {rest}")
        if key := request.POST.get("then_show"):
            return redirect(f"admin:{page.opts.app_label}_{page.opts.model_name}_change", key)
        return None

    action.__name__ = label.lower()
    return action
