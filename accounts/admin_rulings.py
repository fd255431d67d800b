"""What the admin pages of players and of games share: actions that ask why, and bulk deletion."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.models import User

M = TypeVar("M", bound=Model)

NAMED_AT_MOST = 20


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=500)


def ruling(service: Callable[[QuerySet[M], User, str], int], label: str) -> Any:
    """An action that asks for a reason and calls `service`, which says how many it changed."""

    @admin.action(description=f"{label} selected %(verbose_name_plural)s", permissions=["rule"])
    def action(
        model_admin: admin.ModelAdmin[M], request: HttpRequest, chosen: QuerySet[M]
    ) -> HttpResponse | None:
        opts, count = model_admin.opts, chosen.count()
        noun = opts.verbose_name if count == 1 else opts.verbose_name_plural
        form = ReasonForm(request.POST if "reason" in request.POST else None)
        if not form.is_valid():
            context = model_admin.admin_site.each_context(request) | {
                "title": f"{label} {count} {noun}",
                "opts": opts,
                "form": form,
                "label": label,
                "named": chosen[:NAMED_AT_MOST],
                "unnamed": max(0, count - NAMED_AT_MOST),
                "selected": request.POST.getlist(ACTION_CHECKBOX_NAME),
            }
            return render(request, "admin/ruling.html", context)

        # Read first, since a ruling can take its subjects out of the filter that chose them.
        first = chosen.first()
        changed = service(chosen, cast(User, request.user), form.cleaned_data["reason"])
        if changed == count:
            messages.success(request, f"{label}: done for {count} {noun}.")
        else:
            messages.warning(request, f"{label}: it applied to {changed} of {count} {noun}.")
        if first and "stay" in request.POST:
            return redirect(f"admin:{opts.app_label}_{opts.model_name}_change", first.pk)
        return None

    action.__name__ = label.lower()
    return action


class RulingAdmin(admin.ModelAdmin[M]):
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

    def has_rule_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")

    def rulings_context(
        self, request: HttpRequest, subject: M, offered: list[str]
    ) -> dict[str, Any]:
        """For admin/_rulings.html: the subject's log, and the actions on offer."""
        log = LogEntry.objects.filter(
            content_type=ContentType.objects.get_for_model(subject), object_id=str(subject.pk)
        )
        return {
            "rulings": offered if self.has_rule_permission(request) else [],
            "log": log.select_related("user").order_by("-pk")[:20],
        }

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Name only what was chosen. Django would list, and ask leave to delete, every find."""
        names = [f"{subject}, with all of its records" for subject in objs]
        refused = {str(one) for one in objs if not self.has_delete_permission(request, one)}
        return names, {self.opts.verbose_name_plural: len(names)}, refused, []
