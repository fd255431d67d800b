"""Clubs and their members. Staff act through the services, so each club keeps an organiser."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from accounts.admin_base import RecordAdmin
from config.common.pacing import paced
from games.admin import act_on_each

from .models import Club, Membership, Round, SignInCard
from .services import clubs, members, rounds


@admin.register(Club)
class ClubAdmin(RecordAdmin[Club]):
    list_display = ("name", "members", "is_open", "created_at")
    # Not by name, which a database would sort by code point.
    sortable_by = ("created_at",)
    list_filter = ("created_at",)
    search_fields = ("name",)
    search_help_text = "Part of a club's name."
    # The code is left out, since whoever reads it can join.
    fields = ("uuid", "name", "language", "members", "is_open", "created_at")
    # A club's pages are closed to staff who are not in it.
    view_on_site = False
    actions = ("close_link", "delete_selected")
    deletion_note = "A club's pupils are deleted with it, and so are their games."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return super().get_queryset(request).annotate(members=Count("memberships"))

    def members(self, club: Club) -> int:
        return int(vars(club)["members"])

    @admin.display(description="open to join", boolean=True)
    def is_open(self, club: Club) -> bool:
        return bool(club.join_code)

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        """Its pupils go with it, and they are players."""
        return request.user.has_perms(["clubs.delete_club", "accounts.delete_user"])

    @admin.action(description="Close joining", permissions=["act"])
    def close_link(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        act_on_each(self, request, chosen.exclude(join_code=""), clubs.close_link, "Closed joining")

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for club in paced(queryset):
            clubs.delete_club(club)


@admin.register(Membership)
class MembershipAdmin(RecordAdmin[Membership]):
    list_display = ("__str__", "player", "pupil_name", "is_organiser", "joined_at")
    sortable_by = ("is_organiser", "joined_at")
    list_filter = ("is_organiser", "joined_at")
    list_select_related = ("club", "player")
    search_fields = ("player__username", "pupil_name", "club__name")
    search_help_text = "Part of a player's, a pupil's or a club's name."
    fields = ("club", "player", "pupil_name", "is_organiser", "joined_at")
    actions = ("promote", "remove", "remove_keeping_cards")

    @admin.action(description="Make an organiser", permissions=["act"])
    def promote(self, request: HttpRequest, chosen: QuerySet[Membership]) -> None:
        act_on_each(self, request, chosen, members.appoint, "Made an organiser")

    @admin.action(
        description="Remove from the club (an organiser's removal ends its sign-in cards)",
        permissions=["act"],
    )
    def remove(self, request: HttpRequest, chosen: QuerySet[Membership]) -> None:
        act_on_each(self, request, chosen, members.leave, "Removed from the club")

    @admin.action(
        description="Remove from the club, and keep its sign-in cards", permissions=["act"]
    )
    def remove_keeping_cards(self, request: HttpRequest, chosen: QuerySet[Membership]) -> None:
        leave = partial(members.leave, keep_cards=True)
        act_on_each(self, request, chosen, leave, "Removed from the club, which kept its cards")


@admin.register(SignInCard)
class SignInCardAdmin(RecordAdmin[SignInCard]):
    """The digests are left out, so that staff have nothing to test guesses against."""

    list_display = ("__str__", "membership", "issued_at")
    list_filter = ("issued_at",)
    list_select_related = ("membership__club",)
    search_fields = ("membership__pupil_name", "membership__club__name")
    search_help_text = "Part of a pupil's or a club's name."
    fields = ("membership", "issued_at")


@admin.register(Round)
class RoundAdmin(RecordAdmin[Round]):
    list_display = ("__str__", "name", "challenge", "is_relaxed", "challenge__closed_at")
    list_filter = ("is_relaxed",)
    list_select_related = ("club", "challenge")
    search_fields = ("name", "club__name")
    search_help_text = "Part of a round's or a club's name."
    view_on_site = False
    actions = ("close",)

    @admin.action(description="Close", permissions=["act"])
    def close(self, request: HttpRequest, chosen: QuerySet[Round]) -> None:
        still_open = Round.objects.open().filter(pk__in=chosen)
        act_on_each(self, request, still_open, rounds.close_round, "Closed")
