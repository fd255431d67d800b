"""The method's steps, each as the cards to look at and what to say of them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import apnumber
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.palettes import Palette
from games.engine import Cards, Feature
from games.engine.faults import set_faults
from games.engine.method import Across, Found, Group, NewCards, NoSet, Pair, Step, Within

from .card_words import card_name, clash, colour_of_cards
from .faces import Face, Look, face_of, names_of

# A group that is worth a look has three cards or more, so these need no singular.
_GROUPS = {
    Feature.NUMBER: (
        _("%(count)s cards have one symbol."),
        _("%(count)s cards have two symbols."),
        _("%(count)s cards have three symbols."),
    ),
    Feature.SHAPE: (
        _("%(count)s cards have ovals."),
        _("%(count)s cards have diamonds."),
        _("%(count)s cards have squiggles."),
    ),
    Feature.SHADING: (
        _("%(count)s cards are solid."),
        _("%(count)s cards are striped."),
        _("%(count)s cards are open."),
    ),
}
_INNER_GROUPS = {
    Feature.NUMBER: (
        _("%(count)s cards in this group have one symbol."),
        _("%(count)s cards in this group have two symbols."),
        _("%(count)s cards in this group have three symbols."),
    ),
    Feature.SHAPE: (
        _("%(count)s cards in this group have ovals."),
        _("%(count)s cards in this group have diamonds."),
        _("%(count)s cards in this group have squiggles."),
    ),
    Feature.SHADING: (
        _("%(count)s cards in this group are solid."),
        _("%(count)s cards in this group are striped."),
        _("%(count)s cards in this group are open."),
    ),
}
_ACROSS = {
    Feature.NUMBER: _("Now look across the groups: take one card of each number."),
    Feature.SHAPE: _("Now look across the groups: take one card of each shape."),
    Feature.SHADING: _("Now look across the groups: take one card of each shading."),
    Feature.COLOUR: _("Now look across the groups: take one card of each colour."),
}


@dataclass(frozen=True)
class GuideStep:
    text: str
    look: Cards
    """The page dims every other card."""

    spoken: str
    """Names those cards, for whoever cannot see which are dimmed."""

    marked: Cards = ()
    """A pair to start from, or a set."""

    wanted: Face | None = None
    """The third card that the pair needs."""

    is_set: bool = False


def present_steps(steps: Iterable[Step], look: Look) -> list[GuideStep]:
    return [present_step(step, look) for step in steps]


def present_step(step: Step, look: Look) -> GuideStep:
    palette, cards = look.palette, step.look
    spoken = gettext("Look at: %(cards)s.") % {"cards": names_of(cards, look)}
    match step:
        case NewCards():
            text = gettext("Glance at what is new first. Most boards have a set with a new card.")
            return GuideStep(text, cards, spoken)
        case Within(group=group, outer=outer):
            text = f"{group_sentence(group, palette, is_inner=bool(outer))} {_what_to_do(step)}"
            return GuideStep(text, cards, spoken)
        case Across(split=split):
            text = str(_ACROSS[split.biggest.feature])
            return GuideStep(text, cards, spoken)
        case Pair(pair=pair, third=third):
            spoken = gettext("The pair: %(cards)s.") % {"cards": names_of(pair, look)}
            return GuideStep(_need(step, palette), cards, spoken, pair, face_of(third, look))
        case NoSet():
            reason = {"reason": clash(set_faults(cards)[0], palette)}
            return GuideStep(gettext("These three are no set: %(reason)s.") % reason, cards, spoken)
        case Found():
            return GuideStep(gettext("These three are a set."), cards, spoken, cards, is_set=True)


def group_sentence(group: Group, palette: Palette, *, is_inner: bool = False) -> str:
    """How many cards it has, and what they share: "Seven cards are red."."""
    words = {"count": apnumber(len(group.cards))}
    if group.feature is not Feature.COLOUR:
        sentences = _INNER_GROUPS if is_inner else _GROUPS
        return capfirst(sentences[group.feature][group.value] % words)
    words["colour"] = colour_of_cards(group.value, len(group.cards), palette)
    if is_inner:
        # Translators: The colour is a "colour of cards", in the plural.
        return capfirst(gettext("%(count)s cards in this group are %(colour)s.") % words)
    # Translators: The colour is a "colour of cards", in the plural.
    return capfirst(gettext("%(count)s cards are %(colour)s.") % words)


def _what_to_do(step: Within) -> str:
    if step.is_biggest:
        return gettext("Look among them first.")
    return gettext("Look among them next.")


def _need(step: Pair, palette: Palette) -> str:
    card = {"card": card_name(step.third, palette)}
    if step.third in step.among.cards:
        # Translators: It is a card's name, in the nominative.
        return gettext("This pair needs %(card)s. Can you see it?") % card
    # Translators: It is a card's name, in the nominative.
    return gettext("This pair needs %(card)s. That card is not here.") % card
