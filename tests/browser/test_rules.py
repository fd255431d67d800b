"""The page's rules against the engine's, on seeded claims of every pattern."""

import json
from random import Random

import pytest

from games.engine import (
    DECK,
    DRILLS,
    MODES,
    Clash,
    ClashingThirds,
    NoPairing,
    NotASet,
    RuleError,
    cards_ahead,
    code_of,
    deal_script,
    differing_features,
    find_sets,
    third_card,
)
from tests.engine.test_whole_games import play

GAMES = 6
FORECAST = """async ([mode, cases]) => {
  const { forecast } = await import("/static/games/js/forecast.js");
  return JSON.stringify(JSON.parse(cases).map((each) => forecast(...each, mode)));
}"""


def codes(cards):
    return [code_of(card) for card in cards]


def tables_of(mode, random):
    if mode.key in MODES:
        return play(random.sample(DECK, 81), mode.key, random.randrange(2**32))[0][:-1]
    script = []
    for size in (8, 6, 12, 8):
        a, b = random.sample(DECK, 2)
        others = [card for card in random.sample(DECK, 81) if card not in {a, b, third_card(a, b)}]
        script.append((a, b, third_card(a, b), *others[: size - 3]))
    return [deal_script(tuple(script), mode, turn) for turn in range(len(script))]


def layout(table):
    given, links = (table.previous, ()) if table.script else ((), table.previous)
    cards = {"cards": codes(table.cards), "links": codes(links), "given": codes(given)}
    return {"turn": table.turn, **cards}


def position(table):
    known = layout(table) | {
        "found": [",".join(codes(cards)) for cards in table.found],
        "firstTurn": table.first_turn,
    }
    if ahead := cards_ahead(table):
        cards = {"cards": codes(ahead.cards), "given": codes(ahead.given), "least": ahead.least}
        cards["order"] = ahead.order
        next_find = "replaces-board" if ahead.replaces_board else "keeps-board"
        return known | {"ahead": cards, "nextFind": next_find}
    return known | {"nextFind": "ends-game"}


def claims_on(table, random):
    """Legal claims, wrong ones, sets that the mode refuses, and cards from off the board."""
    size, in_play = table.mode.pattern.size, table.cards + table.previous
    if table.script and table.previous:
        return [(*table.previous, card) for card in table.cards]
    plain_sets = find_sets(in_play) if size == 3 else ()
    wrong = [random.sample(in_play, size) for _ in range(3)]
    return [*table.sets[:3], *table.found[:1], *plain_sets[:3], *wrong, random.sample(DECK, size)]


def features_at_fault(table, cards):
    match faults := table.mode.pattern.faults(table.previous, tuple(sorted(cards))):
        case [NoPairing(thirds)]:
            return sorted(differing_features(thirds))
        case [ClashingThirds(features)]:
            return list(features)
        case _:
            return [fault.feature for fault in faults if isinstance(fault, Clash)]


def judge(table, cards):
    """The table after a claim, and the verdict in the page's terms."""
    try:
        after = table.claim(cards)
    except NotASet:
        detail = {"codes": codes(cards), "faults": features_at_fault(table, cards)}
        return table, {"type": "miss", "detail": detail}
    except RuleError:
        return table, None
    return after, {"type": "find", "detail": {"codes": codes(cards), "turn": after.turn}}


def forecasts(page, mode, cases):
    rules = {"size": mode.pattern.size, "foundCards": mode.found_cards.value}
    asked = [
        (position(table), [{"card": codes(cards), "turn": table.turn} for cards in claims])
        for table, claims in cases
    ]
    return json.loads(page.evaluate(FORECAST, [rules, json.dumps(asked)]))


def check_one_claim(table, cards, forecast):
    after, verdict = judge(table, cards)
    assert forecast["outcomes"] == [verdict]
    expected = layout(table if forecast["waiting"] else after)
    shown = {name: forecast["shown"][name] for name in expected}
    has_gaps = "" in shown["cards"]
    if has_gaps:
        expected["cards"] = ["" if card in cards else code_of(card) for card in table.cards]
    # A board that must grow does so when the reply comes, and no card on show moves for it.
    elif after.extra and len(shown["cards"]) >= len(table.cards):
        expected["cards"] = expected["cards"][: len(shown["cards"])]
    assert shown == expected
    if forecast["waiting"] or has_gaps:
        ahead = cards_ahead(table)
        is_unknown = ahead is None or len(ahead.cards) < len(set(after.cards) - set(table.cards))
        assert after.is_over or is_unknown


@pytest.mark.sample("classic", "chain", "ultra")
@pytest.mark.parametrize("mode", [*MODES.values(), DRILLS["workout"]], ids=lambda mode: mode.key)
def test_the_page_and_the_engine_agree_on_every_claim(page, mode):
    page.goto("/learn/")
    random = Random(mode.key)
    tables = [table for _ in range(GAMES) for table in tables_of(mode, random)]
    cases = [(table, [cards]) for table in tables for cards in claims_on(table, random)]
    for (table, [cards]), forecast in zip(cases, forecasts(page, mode, cases), strict=True):
        check_one_claim(table, cards, forecast)


@pytest.mark.parametrize("key", ["classic", "chain", "daily", "shuffle", "ultrachain", "puzzle"])
def test_they_agree_on_a_second_claim_made_before_the_first_is_answered(page, key):
    page.goto("/learn/")
    random, cases, verdicts = Random(key), [], []
    for table in (table for _ in range(3) for table in tables_of(MODES[key], random)):
        after, first = judge(table, table.sets[0])
        is_in_play = not after.is_over and after.is_same_board(table.turn)
        for cards in claims_on(after, random) if is_in_play else ():
            # Only the cards that were on show before are sure to be there without a reply.
            if set(cards) <= {*table.cards, *table.previous}:
                cases.append((table, [table.sets[0], cards]))
                verdicts.append([first, judge(after, cards)[1]])
    assert [one["outcomes"] for one in forecasts(page, MODES[key], cases)] == verdicts
    assert {second["type"] for _, second in verdicts if second} == {"find", "miss"}
