"""The coach's one sentence, with cards that show it and what to do about it."""

from dataclasses import dataclass
from math import ceil

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.engine import MODES, Cards, Feature
from games.parts import StartButton, play_button
from games.presenters import wording
from games.presenters.charts import seconds_between, whole_seconds
from games.training.coach.diagnosis import FEWEST_FINDS, Diagnosis
from games.training.models import FEATURE
from games.training.selectors.evidence import COACHED_MODES, UsualGame

from .drills import drill_button, feature_key
from .examples import NOTHING_IN_COMMON, only_differing_in

_WEAKNESSES = {
    Feature.NUMBER: _("Sets whose number differs cost you about %(time)s a game."),
    Feature.SHAPE: _("Sets whose shape differs cost you about %(time)s a game."),
    Feature.SHADING: _("Sets whose shading differs cost you about %(time)s a game."),
    Feature.COLOUR: _("Sets whose colour differs cost you about %(time)s a game."),
}
_MENDED = {
    Feature.NUMBER: _("Sets whose number differs are not slowing you down now."),
    Feature.SHAPE: _("Sets whose shape differs are not slowing you down now."),
    Feature.SHADING: _("Sets whose shading differs are not slowing you down now."),
    Feature.COLOUR: _("Sets whose colour differs are not slowing you down now."),
}


@dataclass(frozen=True)
class Lead:
    sentence: str
    notes: list[str]
    cards: Cards
    drill: StartButton
    feature: str = ""
    cost_ms: str = ""
    play: StartButton | None = None
    percent_ready: int | None = None
    """How near the coach is to having enough games."""


def waiting_lead(finds: int, usual: UsualGame) -> Lead:
    games = max(1, ceil((FEWEST_FINDS - finds) / usual.finds))
    if finds:
        sentence = ngettext(
            "Play about %(count)s more game, and your coach can say what slows you down.",
            "Play about %(count)s more games, and your coach can say what slows you down.",
            games,
        )
    else:
        sentence = ngettext(
            "Play about %(count)s game, and your coach can say what slows you down.",
            "Play about %(count)s games, and your coach can say what slows you down.",
            games,
        )
    modes = ", ".join(wording.mode_name(MODES[key]) for key in COACHED_MODES)
    which = gettext("These count, if you play without hints or pauses: %(modes)s.")
    return Lead(
        sentence=sentence % {"count": games},
        notes=[which % {"modes": modes}, gettext("Until then, drills mix all four features.")],
        cards=NOTHING_IN_COMMON,
        drill=_mixed_drill(),
        play=play_button(usual.mode),
        percent_ready=100 * finds // FEWEST_FINDS if finds else None,
    )


def diagnosed_lead(diagnosis: Diagnosis, usual: UsualGame, mended: Feature | None) -> Lead:
    """`mended` is a trained feature that no longer slows the player."""
    feature = diagnosis.weakness
    if feature is None and mended is not None:
        return Lead(
            sentence=str(_MENDED[mended]),
            notes=[gettext("No other feature stands out, so drills mix all four.")],
            cards=only_differing_in(mended),
            drill=_mixed_drill(),
        )
    if feature is None:
        return Lead(
            sentence=gettext("No one feature clearly slows you down."),
            notes=[gettext("Drills mix all four features, and your coach keeps watching.")],
            cards=NOTHING_IN_COMMON,
            drill=_mixed_drill(),
        )
    ms, low_ms, high_ms = (usual.finds * one for one in diagnosis.costs[feature])
    saving = gettext("If you saw them as quickly as other sets, you would probably save %(span)s.")
    notes = [saving % {"span": seconds_between(low_ms, high_ms)}]
    if mended is not None and mended is not feature:
        notes.append(str(_MENDED[mended]))
    return Lead(
        sentence=_WEAKNESSES[feature] % {"time": whole_seconds(ms)},
        notes=notes,
        cards=only_differing_in(feature),
        drill=drill_button(FEATURE, gettext("Train this"), feature),
        feature=feature_key(feature),
        cost_ms=str(round(ms)),
    )


def _mixed_drill() -> StartButton:
    return drill_button(FEATURE, gettext("Do a mixed drill"))
