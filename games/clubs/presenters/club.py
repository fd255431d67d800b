"""A player's list of clubs, and a club's own page."""

from dataclasses import dataclass
from datetime import datetime

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext

from accounts import signups
from accounts.models import User
from config.common.addresses import public_url
from games.clubs import join_codes
from games.clubs.invitations import link_invites
from games.clubs.models import Club, Membership
from games.clubs.presenters.sheets import qr_code
from games.clubs.selectors import clubs as selectors
from games.clubs.selectors.kept import kept
from games.clubs.services.clubs import may_make_clubs
from games.presenters.lists import Paging, present_paging


@dataclass(frozen=True)
class ClubRow:
    club: Club
    size: str
    role: str


@dataclass(frozen=True)
class ClubList:
    rows: list[ClubRow]
    paging: Paging
    # It is empty for someone who can make a club.
    why_not_make: str


@dataclass(frozen=True)
class Invitation:
    link: str
    code: str
    code_page: str
    qr: SafeString
    needs_an_account: bool


@dataclass(frozen=True)
class MemberRow:
    pk: int
    name: str
    role: str
    joined_at: datetime
    is_own: bool
    can_promote: bool
    can_remove: bool


@dataclass(frozen=True)
class ClubPage:
    size: str
    members: list[MemberRow]
    paging: Paging
    is_new: bool
    needs_cards: bool
    can_step_down: bool


def present_list(player: User | None, number: int) -> ClubList:
    own = selectors.memberships_of(player.pk) if player else []
    page = Paginator(own, selectors.PAGE_SIZE).get_page(number)
    sizes = selectors.sizes_of([one.club for one in page])
    rows = [ClubRow(one.club, _size(sizes.get(one.club_id, 0)), _role(one)) for one in page]
    return ClubList(rows, present_paging(page, number), _why_not_make(player))


def _why_not_make(player: User | None) -> str:
    if player and may_make_clubs(player):
        return ""
    if player and player.is_pupil:
        return gettext("A pupil is in one club, and cannot make or join another.")
    if signups.are_open():
        return gettext("It takes a minute. You need an account, and your games come with you.")
    return gettext("On this site, only staff can make a club.")


def present_club(viewer: Membership, number: int) -> ClubPage:
    active = viewer.club.memberships.active()
    organisers = selectors.by_name(active.filter(is_organiser=True))
    others = active.filter(is_organiser=False)
    name = "members", get_language()
    members = organisers + kept(viewer.club, name, lambda: selectors.by_name(others))
    page = selectors.page_of(members, number)
    has_pupils = viewer.is_organiser and viewer.club.has_pupils()
    return ClubPage(
        size=_size(len(members)),
        members=[
            _row(member, viewer) for member in selectors.members_among(viewer.club, page).values()
        ],
        paging=present_paging(page, number),
        is_new=viewer.is_organiser and len(members) == 1,
        needs_cards=not selectors.has_cards(viewer.club) and has_pupils,
        can_step_down=viewer.is_organiser and len(organisers) > 1,
    )


def present_invitation(request: HttpRequest, club: Club) -> Invitation | None:
    if not club.join_code:
        return None
    code = join_codes.grouped(club.join_code)
    link = public_url(request, reverse("join", args=[code]))
    return Invitation(
        link=link,
        code=code,
        code_page=public_url(request, reverse("join_by_code")),
        qr=qr_code(link, gettext("QR code of the link to join")),
        needs_an_account=not (signups.are_open() or link_invites(club)),
    )


def _row(member: Membership, viewer: Membership) -> MemberRow:
    can_manage = viewer.is_organiser and member != viewer and not member.is_pupil
    return MemberRow(
        pk=member.pk,
        name=member.name,
        role="" if member.is_pupil else _role(member),
        joined_at=member.joined_at,
        is_own=member == viewer,
        can_promote=can_manage and not member.is_organiser,
        can_remove=can_manage,
    )


def _size(members: int) -> str:
    return ngettext("%(count)d member", "%(count)d members", members) % {"count": members}


def _role(member: Membership) -> str:
    if member.is_organiser:
        return gettext("Organiser")
    return gettext("Pupil") if member.is_pupil else ""
