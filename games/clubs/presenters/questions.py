"""What is asked, or said beforehand, about changes to a club that are hard to undo."""

from dataclasses import dataclass

from django.utils.translation import gettext, ngettext

from config.common.names import named
from games.clubs.models import Club, Membership
from games.clubs.selectors.clubs import may_know_cards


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
    cards_end = gettext(
        "An organiser can sign in with any card that they have seen. So every pupil is signed "
        "out, and needs a new card."
    )
    notes = [kept, cards_end] if may_know_cards(member) else [kept]
    return Question(title, notes, gettext("Remove"))


def ask_to_step_down(organiser: Membership) -> Question:
    note = gettext("You stay in the club. Only another organiser can make you one again.")
    return Question(
        gettext("Stop being an organiser?"), [note, *_cards_end(organiser)], gettext("Step down")
    )


def ask_to_leave(member: Membership) -> Question:
    note = gettext("You keep your games. To come back, you will need the club's link or code.")
    return Question(
        gettext("Leave this club?"), [note, *_cards_end(member)], gettext("Leave the club")
    )


def ask_to_delete(club: Club) -> Question:
    notes = [
        gettext("The club, its boards and its rounds are deleted for good."),
        _pupils_go(club),
        gettext("Members with accounts of their own keep them, and all their games."),
    ]
    return Question(
        gettext("Delete this club?"), list(filter(None, notes)), gettext("Delete the club")
    )


def _cards_end(leaver: Membership) -> list[str]:
    note = gettext(
        "Every pupil's sign-in card will stop working, because you may have seen it. To keep the "
        "cards, ask another organiser to remove you from the club instead."
    )
    return [note] if may_know_cards(leaver) else []


def _pupils_go(club: Club) -> str:
    pupils = club.memberships.pupils().count()
    sentence = ngettext(
        "Its %(count)d pupil is deleted, with their name, sign-in card and games.",
        "Its %(count)d pupils are deleted, with their names, sign-in cards and games.",
        pupils,
    )
    return sentence % {"count": pupils} if pupils else ""
