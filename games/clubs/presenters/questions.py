"""What is asked, or said beforehand, about changes to a club that are hard to undo."""

from dataclasses import dataclass

from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from config.common.names import named
from games.clubs.models import Club, Membership
from games.clubs.selectors.clubs import has_organiser, heir_of


@dataclass(frozen=True)
class Question:
    title: str
    notes: list[str]
    answer: str
    is_dangerous: bool = True


def ask_to_promote(member: Membership) -> Question:
    powers = gettext(
        "An organiser sees everyone's progress, and can make sign-in cards for pupils, delete "
        "pupils, remove anyone (even you) and delete the club. Choose only someone you trust."
    )
    title = named(gettext("Make {name} an organiser?"), name=member.name)
    return Question(title, [powers], gettext("Make organiser"), is_dangerous=False)


def ask_to_remove(member: Membership) -> Question:
    kept = gettext("They keep their account and their games, but can no longer open this club.")
    title = named(gettext("Remove {name} from the club?"), name=member.name)
    return Question(title, [kept], gettext("Remove"))


def ask_to_step_down() -> Question:
    note = gettext("You stay in the club. Only another organiser can make you one again.")
    return Question(gettext("Stop being an organiser?"), [note], gettext("Step down"))


def ask_to_leave() -> Question:
    note = gettext("You keep your games. To come back, you will need the club's link or code.")
    return Question(gettext("Leave this club?"), [note], gettext("Leave the club"))


def ask_to_delete(club: Club) -> Question:
    notes = [
        gettext("The club, its boards and its rounds are deleted for good."),
        _pupils_go(club),
        gettext("Members with accounts of their own keep them, and all their games."),
    ]
    return Question(
        gettext("Delete this club?"), list(filter(None, notes)), gettext("Delete the club")
    )


def fates_of_clubs(player_id: int) -> list[str]:
    """What deleting this account would do to each club that it organises."""
    organised = Club.objects.filter(memberships__player=player_id, memberships__is_organiser=True)
    return [_fate(club, player_id) for club in organised.order_by("name", "pk")]


def _fate(club: Club, player_id: int) -> str:
    if has_organiser(club, besides=player_id):
        return named(gettext("{club} carries on with its other organisers."), club=club.name)
    if heir := heir_of(club, besides=player_id):
        passes = gettext("{club} carries on, and {name} becomes its organiser.")
        return named(passes, club=club.name, name=heir.name)
    goes = gettext("{club} is deleted too, unless it is given another organiser first.")
    return format_html("{} <strong>{}</strong>", named(goes, club=club.name), _pupils_go(club))


def _pupils_go(club: Club) -> str:
    pupils = club.memberships.pupils().count()
    sentence = ngettext(
        "Its %(count)d pupil is deleted, with their name, sign-in card and games.",
        "Its %(count)d pupils are deleted, with their names, sign-in cards and games.",
        pupils,
    )
    return sentence % {"count": pupils} if pupils else ""
