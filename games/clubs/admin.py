"""Clubs and their members. Staff act through the services, so each club keeps an organiser."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from accounts.admin_deletion import DeletingAdmin
from accounts.admin_lists import RecordAdmin
from config.common.pacing import paced as in_turns
from games.errors import Refused

from .models import Club, Membership, Round, SignInCard
from .services import clubs, members, rounds


@admin.register(Club)
class ClubAdmin(RecordAdmin[Club], DeletingAdmin[Club]):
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

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return super().get_queryset(request).annotate(members=Count("memberships"))

    def members(self, club: Club) -> int:
        return int(vars(club)["members"])

    @admin.display(description="open to join", boolean=True)
    def is_open(self, club: Club) -> bool:
        return bool(club.join_code)

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("clubs.change_club")

    def has_delete_permission(self, request: HttpRequest, obj: Club | None = None) -> bool:
        """Its pupils go with it, and they are players."""
        return request.user.has_perms(["clubs.delete_club", "accounts.delete_user"])

    @admin.action(description="Close joining", permissions=["close"])
    def close_link(self, request: HttpRequest, chosen: QuerySet[Club]) -> None:
        still_open = list(chosen.exclude(join_code=""))
        for club in in_turns(still_open):
            clubs.close_link(club)
            self.log_change(request, club, "Closed joining.")
        self.message_user(request, f"Clubs closed to joining: {len(still_open)}.")

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        for club in in_turns(queryset):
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

    def has_manage_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("clubs.change_membership")

    @admin.action(description="Make an organiser", permissions=["manage"])
    def promote(self, request: HttpRequest, chosen: QuerySet[Membership]) -> None:
        self._apply(request, chosen, members.appoint, "Made an organiser")

    @admin.action(
        description="Remove from the club (an organiser's removal ends its sign-in cards)",
        permissions=["manage"],
    )
    def remove(self, request: HttpRequest, chosen: QuerySet[Membership]) -> None:
        self._apply(request, chosen, members.leave, "Removed from the club")

    @admin.action(
        description="Remove from the club, and keep its sign-in cards", permissions=["manage"]
    )
    def remove_keeping_cards(self, request: HttpRequest, chosen: QuerySet[Membership]) -> None:
        leave = partial(members.leave, keep_cards=True)
        self._apply(request, chosen, leave, "Removed from the club, which kept its cards")

    def _apply(
        self,
        request: HttpRequest,
        chosen: QuerySet[Membership],
        service: Callable[[Membership], None],
        done: str,
    ) -> None:
        changed, reasons = 0, set()
        for member in in_turns(chosen):
            try:
                service(member)
            except Refused as refusal:
                reasons.add(str(refusal))
            else:
                self.log_change(request, member, f"{done}.")
                changed += 1
        self.message_user(request, f"{done}: {changed}.")
        for reason in sorted(reasons):
            self.message_user(request, f"Some were left as they were. {reason}", messages.WARNING)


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
    list_display = ("__str__", "challenge", "is_relaxed", "challenge__closed_at")
    list_filter = ("is_relaxed",)
    list_select_related = ("club", "challenge")
    search_fields = ("club__name",)
    search_help_text = "Part of a club's name."
    view_on_site = False
    actions = ("close",)

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("clubs.change_round")

    @admin.action(description="Close", permissions=["close"])
    def close(self, request: HttpRequest, chosen: QuerySet[Round]) -> None:
        still_open = list(chosen.filter(challenge__closed_at=None))
        for round_ in in_turns(still_open):
            rounds.close_round(round_)
            self.log_change(request, round_, "Closed.")
        self.message_user(request, f"Rounds closed: {len(still_open)}.")
