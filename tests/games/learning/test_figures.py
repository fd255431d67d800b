"""The figures of docs/players/method.md, from the games that it describes."""

from pathlib import Path
from statistics import mean

from games.engine import DECK, deal, seeded, shuffled
from games.engine.method import Found, NoSet, Pair, best_split, guide, way_to_a_set

PAGE = Path(__file__).parents[3] / "docs/players/method.md"
GAMES = 100


def boards_of_twelve():
    """Each with its new cards."""
    for seed in range(GAMES):
        table, before = deal(shuffled(DECK, seeded(seed, 0))), DECK
        while not table.is_over:
            if len(table.cards) == 12:
                yield table, set(table.cards) - set(before)
            taken = table.sets[seeded(seed, table.turn + 1)(len(table.sets))]
            table, before = table.claim(taken), table.cards


def checks(steps):
    """A set that a pair has just led to takes no check of its own."""
    count, wanted = 0, set()
    for step in steps:
        if isinstance(step, Pair | NoSet) or (isinstance(step, Found) and {*step.look} != wanted):
            count += 1
        wanted = {*step.pair, step.third} if isinstance(step, Pair) else set()
    return count


def row(name, values):
    ordered = sorted(values)
    usual = ordered[len(ordered) * 19 // 20]
    return f"| {name} | {mean(ordered):.1f} | {usual} or fewer | {ordered[-1]} |"


def test_the_page_gives_the_figures_that_the_engine_does():
    boards = list(boards_of_twelve())
    tables = [table for table, _ in boards]
    groups = [set(best_split(table.cards).biggest.cards) for table in tables]
    in_group = mean(
        any(group.issuperset(one) for one in table.sets)
        for table, group in zip(tables, groups, strict=True)
    )
    with_new = mean(any(new & set(one) for one in table.sets) for table, new in boards if new)
    figures = [
        f"{GAMES} seeded games",
        f"{len(boards):,} boards",
        row("Cards in the biggest group", map(len, groups)),
        row("Checks until the first set", (checks(way_to_a_set(one.cards)) for one in tables)),
        row("Checks until every set is found", (checks(guide(one.cards)) for one in tables)),
        f"holds a set on {in_group:.0%}",
        f"{with_new:.0%} have a set with a new card",
    ]
    page = PAGE.read_text(encoding="utf-8")
    assert [figure for figure in figures if figure not in page] == []
