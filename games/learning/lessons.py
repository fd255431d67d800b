"""The four lessons. Each has a worked board, and then boards that start with less and less help."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.palettes import Palette
from games.engine import Card, Cards, Feature, Table, differing_features, values_of
from games.engine.method import Group, Pair, best_split, way_to_a_set
from games.presenters.card_words import card_name, feature_name, value_names
from games.presenters.guide import group_sentence

from . import boards
from .boards import Completion, Refill
from .tasks import Choice, Prompt, Task

Tasks: TypeAlias = list[Task]
"""All that is asked on one board, in order."""

_ONE_OF_EACH = (
    _("Take one card of each number."),
    _("Take one card of each shape."),
    _("Take one card of each shading."),
    _("Take one card of each colour."),
)


def _third_card(palette: Palette) -> list[Tasks]:
    worked, reminded, *alone = boards.THIRD_CARD
    opening = Prompt(gettext("Any two cards make a set with just one other card. Let's build it!"))
    rule = gettext("Where the two match, match them. Where they differ, take what is left.")
    ask = gettext("Which card makes a set with these two?")
    return [
        [
            Task(worked.offered, (opening,), given=worked.pair),
            *(_choose_value(worked, feature, palette) for feature in Feature),
            _complete(worked, palette),
        ],
        [_complete(reminded, palette, f"{ask} {rule}")],
        *([_complete(board, palette, ask, rule)] for board in alone),
    ]


def _choose_value(board: Completion, feature: Feature, palette: Palette) -> Task:
    if feature in differing_features(board.pair):
        rule = gettext("The two cards differ, so the third takes what is left. Which is it?")
        objection = gettext("One of the two has that already. Take what neither has.")
    else:
        rule = gettext("The two cards match, so the third matches too. Which is it?")
        objection = gettext("Look at the two cards again. Take what both have.")
    needed = values_of(board.third)
    still_fit = tuple(
        card for card in board.offered if values_of(card)[:feature] == needed[:feature]
    )
    text = f"{capfirst(feature_name(feature))}. {rule}"
    choices = tuple(
        Choice(_label(feature, value, palette), "" if value == needed[feature] else objection)
        for value in range(3)
    )
    return _choose(board.offered, Prompt(text, still_fit), choices, given=board.pair)


def _complete(board: Completion, palette: Palette, *texts: str) -> Task:
    prompts = (*map(Prompt, texts), *_name_the_third(board.third, palette))
    return Task(board.offered, prompts, given=board.pair, is_to_pick=True)


def _biggest_group(palette: Palette) -> list[Tasks]:
    worked, dimmed, alone = boards.BIGGEST_GROUP
    split = best_split(worked.cards)
    inner = best_split(split.biggest.cards)
    opening = gettext("Twelve cards are a lot! Sort them into groups. Which group is biggest?")
    again = gettext("Split them again. Which group is biggest now?")
    count = group_sentence(split.biggest, palette)
    ask = gettext("Find the set. Start with the biggest group.")
    return [
        [
            _choose_group(worked, Prompt(opening), split, max, palette),
            _choose_group(
                worked, Prompt(f"{count} {again}", split.biggest.cards), inner, max, palette
            ),
            _find(worked, _look_within(inner.biggest, palette, is_inner=True)),
        ],
        [
            _choose_group(
                dimmed,
                Prompt(gettext("Any feature can make a group. Which group is biggest here?")),
                tuple(max(_groups(dimmed.cards, one), key=_size) for one in Feature),
                max,
                palette,
            ),
            _find(dimmed, _look_within(best_split(dimmed.cards).biggest, palette)),
        ],
        [_find(alone, Prompt(ask), _look_within(best_split(alone.cards).biggest, palette))],
    ]


def _look_within(group: Group, palette: Palette, *, is_inner: bool = False) -> Prompt:
    count = group_sentence(group, palette, is_inner=is_inner)
    ask = gettext("Pick the three that make a set.")
    return Prompt(f"{count} {ask}", group.cards)


def _across(palette: Palette) -> list[Tasks]:
    worked, marked, alone = boards.ACROSS
    split = best_split(worked.cards)
    *fruitless, last = (
        step
        for step in way_to_a_set(worked.cards)
        if isinstance(step, Pair) and step.among == split.biggest
    )
    none_here = gettext("But this time, there is no set among them.")
    opening = Prompt(f"{group_sentence(split.biggest, palette)} {none_here}", split.biggest.cards)
    smallest = Prompt(gettext("So try one card from each group. Which group is smallest?"))
    next_pair = Prompt(
        gettext("Try the next pair. Pick the card that it needs from the biggest group."),
        last.look,
        last.pair,
    )
    named = (
        prompt._replace(look=last.look, marked=last.pair + prompt.marked)
        for prompt in _name_the_third(last.third, palette)
    )
    again = Prompt(gettext("This set lies across the groups too. Which group is smallest?"))
    ask = Prompt(gettext("This set lies across the groups. Start from the smallest group."))
    return [
        [
            Task(worked.cards, (opening,)),
            _choose_group(worked, smallest, split, min, palette),
            *(Task(worked.cards, (_fruitless(pair, palette),)) for pair in fruitless),
            Task(worked.cards, (next_pair, *named), given=last.pair, is_to_pick=True),
        ],
        [
            _choose_group(marked, again, best_split(marked.cards), min, palette),
            _find(marked, _look_across(marked)),
        ],
        [_find(alone, ask, _look_across(alone))],
    ]


def _fruitless(step: Pair, palette: Palette) -> Prompt:
    how = gettext("Pair it with a card of the middle group.")
    card = {"card": card_name(step.third, palette)}
    need = gettext("This pair needs %(card)s. That card is not here.") % card
    return Prompt(f"{how} {need}", step.look, step.pair, wanted=(step.third,))


def _look_across(table: Table) -> Prompt:
    smallest = best_split(table.cards).smallest
    start = gettext("Find the set that has the marked card.")
    return Prompt(f"{start} {_ONE_OF_EACH[smallest.feature]}", marked=smallest.cards)


def _new_cards(palette: Palette) -> list[Tasks]:
    worked, marked, alone = boards.NEW_CARDS
    why = gettext("Glance at what is new first. Most boards have a set with a new card.")
    with_new = gettext("The marked cards are new. Find a set with one of them.")
    unmarked = Prompt(gettext("Did you see where the new cards landed? Start from them."))
    claim = worked.after.sets[0]
    fresh = next(card for card in claim if card in worked.new)
    partner, third = (card for card in claim if card != fresh)
    pair = (fresh, partner)
    pair_up = gettext("Pair a new card with another. Which card do the marked two need?")
    named = (one._replace(marked=pair + one.marked) for one in _name_the_third(third, palette))
    return [
        [
            _take(worked),
            Task(worked.after.cards, (Prompt(why, worked.new),)),
            Task(
                worked.after.cards,
                (Prompt(pair_up, marked=pair), *named),
                given=pair,
                is_to_pick=True,
            ),
        ],
        [_take(marked), _find(marked.after, Prompt(with_new, marked=marked.new))],
        [_take(alone), _find(alone.after, unmarked, Prompt(with_new, marked=alone.new))],
    ]


def _take(board: Refill) -> Task:
    text = gettext("Pick the marked set, and watch where the new cards land.")
    prompt = Prompt(text, marked=board.taken)
    return Task(board.before.cards, (prompt,), is_to_pick=True, must_take=board.taken)


def _find(table: Table, *prompts: Prompt) -> Task:
    claim, look = table.sets[0], prompts[-1].look
    two = Prompt(gettext("Try the two marked cards, and one more."), look, claim[:2])
    three = Prompt(gettext("The marked cards are a set. Pick them."), claim, claim)
    return Task(table.cards, (*prompts, two, three), is_to_pick=True)


def _name_the_third(third: Card, palette: Palette) -> tuple[Prompt, Prompt]:
    text = gettext("This pair needs %(card)s. Can you see it?")
    text %= {"card": card_name(third, palette)}
    return Prompt(text), Prompt(gettext("Here it is. Pick it."), (third,), (third,))


def _choose(cards: Cards, prompt: Prompt, choices: tuple[Choice, ...], given: Cards = ()) -> Task:
    right = next(choice for choice in choices if not choice.objection)
    answer = gettext("Choose “%(answer)s”.") % {"answer": right.label}
    return Task(cards, (prompt, Prompt(answer, right.look or prompt.look)), choices, given)


def _choose_group(
    table: Table,
    prompt: Prompt,
    groups: tuple[Group, ...],
    best: Callable[..., int],
    palette: Palette,
) -> Task:
    size = best(map(_size, groups))
    # In the order of the cards' features, so that a button's place says nothing.
    choices = tuple(
        Choice(_label(group.feature, group.value, palette), _wrong_size(group, size), group.cards)
        for group in sorted(groups)
    )
    return _choose(table.cards, prompt, choices)


def _wrong_size(group: Group, wanted: int) -> str:
    size = _size(group)
    if size == wanted:
        return ""
    count = ngettext("That group has %(count)s card.", "That group has %(count)s cards.", size)
    other = gettext("Another is bigger.") if size < wanted else gettext("Another is smaller.")
    return f"{count % {'count': size}} {other}"


def _size(group: Group) -> int:
    return len(group.cards)


def _groups(cards: Cards, feature: Feature) -> list[Group]:
    return [
        Group(feature, value, tuple(card for card in cards if values_of(card)[feature] == value))
        for value in range(3)
    ]


def _label(feature: Feature, value: int, palette: Palette) -> str:
    if feature is not Feature.NUMBER:
        return value_names(feature, palette)[value]
    return ngettext("%(count)s symbol", "%(count)s symbols", value + 1) % {"count": value + 1}


class Lesson(NamedTuple):
    key: str
    title: StrOrPromise
    point: StrOrPromise
    picture: Cards
    boards: Callable[[Palette], list[Tasks]]
    drill: str = ""
    """The key of the drill that practises it."""


LESSONS = {
    lesson.key: lesson
    for lesson in (
        Lesson(
            "third-card",
            _("The third card"),
            _("Two cards tell you exactly which card to look for."),
            (*boards.THIRD_CARD[0].pair, boards.THIRD_CARD[0].third),
            _third_card,
            drill="third",
        ),
        Lesson(
            "biggest-group",
            _("The biggest group"),
            _("Look first where the most cards are alike."),
            boards.BIGGEST_GROUP[0].sets[0],
            _biggest_group,
            drill="group",
        ),
        Lesson(
            "across",
            _("Across the groups"),
            _("No set in the biggest group? Take a card from each."),
            boards.ACROSS[0].sets[0],
            _across,
            drill="unlike",
        ),
        Lesson(
            "new-cards",
            _("New cards first"),
            _("After a find, start with the cards that just came."),
            boards.NEW_CARDS[0].after.sets[0],
            _new_cards,
        ),
    )
}
