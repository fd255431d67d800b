"""The rows that an admin's action is for, and the page that asks before it acts."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from config.common.pacing import paced_batches as batches_in_turns

M = TypeVar("M", bound=Model)

NAMED_AT_MOST = 20


class ShownForm(forms.Form):
    """What the asking page showed. "Select all" is a filter, whose rows can change meanwhile."""

    select_across = forms.BooleanField(required=False, widget=forms.HiddenInput)
    newest = forms.IntegerField(required=False)
    count = forms.IntegerField(required=False)


class Selection(Generic[M]):
    def __init__(
        self, model_admin: admin.ModelAdmin[M], request: HttpRequest, chosen: QuerySet[M]
    ) -> None:
        self._admin, self._request = model_admin, request
        self._rows = model_admin.get_queryset(request).order_by("-pk")
        self._ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        shown = ShownForm(request.POST)
        if not shown.is_valid():
            raise BadRequest(f"The value of {next(iter(shown.errors))} is malformed.")
        self._is_all = shown.cleaned_data["select_across"]
        if not self._is_all:
            # A ticked row stays chosen when a ruling has taken it out of the list's filter.
            chosen = self._rows.filter(pk__in=self._ticked)
        if newest := shown.cleaned_data["newest"]:
            chosen = chosen.filter(pk__lte=newest)
        self.keys: list[int] = list(chosen.order_by("-pk").values_list("pk", flat=True))
        self.has_grown = 0 < (shown.cleaned_data["count"] or 0) < len(self.keys)

    def batches(self) -> Iterator[QuerySet[M]]:
        """Few enough rows at a time that no write keeps players waiting."""
        return (self._rows.filter(pk__in=keys) for keys in batches_in_turns(self.keys))

    def counted(self, count: int) -> str:
        opts = self._admin.opts
        return f"{count} {opts.verbose_name if count == 1 else opts.verbose_name_plural}"

    def say_none_is_left(self, label: str) -> None:
        gone = "match the list any more" if self._is_all else "exist any more"
        messages.info(
            self._request,
            f"{label}: nothing is left to do. "
            f"None of the chosen {self._admin.opts.verbose_name_plural} {gone}.",
        )

    def ask(self, template: str, label: str, **extra: object) -> HttpResponse:
        """The page sends back "all", not every key: a request can hold only 1,000 fields."""
        count = len(self.keys)
        if self.has_grown:
            messages.warning(self._request, "More rows match than before. Check them again.")
        context = self._admin.admin_site.each_context(self._request) | {
            "title": f"{label} {self.counted(count)}",
            "opts": self._admin.opts,
            "label": label,
            "named": self._rows.filter(pk__in=self.keys[:NAMED_AT_MOST]),
            "unnamed": max(0, count - NAMED_AT_MOST),
            "ticked": self._ticked,
            "shown": {"select_across": int(self._is_all), "newest": self.keys[0], "count": count},
        }
        return render(self._request, template, context | extra)
