"""What the admin pages of players and of games share: actions that ask why, and their log."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.admin_deletion import DeletingAdmin
from accounts.admin_lists import CheckedListAdmin
from accounts.admin_log import entries_about
from accounts.admin_selection import Selection
from accounts.models import User

M = TypeVar("M", bound=Model)


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=500)


def ruling(
    service: Callable[[QuerySet[M], User, str], int], label: str, *, outcome: Q, already: str
) -> Any:
    """An action that asks for a reason and calls `service`, which says how many it changed.

    `already` is what to call the rows that met `outcome` without it, as after a double click.
    """

    @admin.action(description=f"{label} selected %(verbose_name_plural)s", permissions=["rule"])
    def action(
        model_admin: admin.ModelAdmin[M], request: HttpRequest, chosen: QuerySet[M]
    ) -> HttpResponse | None:
        selection = Selection(model_admin, request, chosen)
        if not selection.keys:
            selection.say_none_is_left(label)
            return None
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        if not form.is_valid() or selection.has_grown:
            return selection.ask("admin/ruling.html", label, form=form)

        count, changed, settled = len(selection.keys), 0, 0
        for batch in selection.batches():
            changed += service(batch, cast(User, request.user), form.cleaned_data["reason"])
            settled += batch.filter(outcome).count()
        if max(changed, settled) < count:
            text = f"{label}: it applied to {changed} of {selection.counted(count)}."
            messages.warning(request, text)
        elif changed:
            messages.success(request, f"{label}: done for {selection.counted(changed)}.")
        if settled > changed:
            messages.info(request, f"{already}: {selection.counted(settled - changed)}.")
        if "stay" in request.POST:
            opts, following = model_admin.opts, request.POST.get("following", "")
            key = following if following.isdecimal() else selection.keys[0]
            return redirect(f"admin:{opts.app_label}_{opts.model_name}_change", key)
        return None

    action.__name__ = label.lower()
    return action


class RulingAdmin(CheckedListAdmin[M], DeletingAdmin[M]):
    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")

    def rulings_context(
        self, request: HttpRequest, subject: M, offered: list[str]
    ) -> dict[str, Any]:
        """For admin/_rulings.html: the subject's log, and the actions on offer."""
        return {
            "rulings": offered if self.has_rule_permission(request) else [],
            "log": entries_about(subject).select_related("user").order_by("-pk")[:20],
        }
