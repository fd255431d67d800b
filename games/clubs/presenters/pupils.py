"""The step that shows an organiser what was understood of their list."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.clubs.models import Club, Membership
from games.clubs.names.lists import Assumption, Reading
from games.clubs.names.spelling import key, numbered, told_apart
from games.clubs.selectors.clubs import pupils_by_key

_ASSUMPTIONS = {
    Assumption.JOINED: _("Columns were joined, taking the first name and then the last name."),
    Assumption.TURNED: _("A name such as “Lee, Ann” was taken to mean Ann Lee."),
    Assumption.SPLIT: _("Names that shared a line were taken to be different children."),
    Assumption.COLUMNS_IGNORED: _("Columns that did not look like names were left out."),
    Assumption.TRIMMED: _("Numbers, addresses and punctuation around the names were left out."),
}


@dataclass(frozen=True)
class Known:
    """A name in the list that a pupil already has, and what a second such child would be called."""

    pupil: Membership
    namesake: str


@dataclass(frozen=True)
class Review:
    new_names: Sequence[str]
    # The names that were given a number, because the list repeats them.
    repeats: Sequence[str]
    known: Sequence[Known]
    left_out: Sequence[str]
    assumptions: Sequence[str]

    @property
    def is_needed(self) -> bool:
        return bool(self.repeats or self.known or self.left_out or self.assumptions)

    @property
    def summary(self) -> str:
        if not self.new_names:
            return gettext("Everyone in this list is in the club already. Nothing was changed.")
        return ngettext(
            "The list has %(count)d new pupil. Nobody is added until you say so.",
            "The list has %(count)d new pupils. Nobody is added until you say so.",
            len(self.new_names),
        ) % {"count": len(self.new_names)}


def review_of(club: Club, reading: Reading) -> Review:
    pupils, names = pupils_by_key(club), told_apart(reading.names)
    taken, known = {*pupils, *map(key, names)}, []
    for name in names:
        if pupil := pupils.get(key(name)):
            known.append(Known(pupil, numbered(name, taken)))
            taken.add(key(known[-1].namesake))
    new_names = [name for name in names if key(name) not in pupils]
    return Review(
        new_names=new_names,
        repeats=[name for name in new_names if name not in reading.names],
        known=known,
        left_out=reading.left_out,
        assumptions=[str(text) for one, text in _ASSUMPTIONS.items() if one in reading.assumptions],
    )
