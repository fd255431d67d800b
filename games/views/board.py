"""A running game, laid out for its templates: whole, or only the slots that changed."""

from typing import Any, NamedTuple

from django.utils import timezone

from accounts.models import User
from games import wording
from games.engine import MISS_PENALTY_MS, Cards, Fate, code_of
from games.faces import Face, face_of
from games.models import Board, Game
from games.selectors.play import hinted_cards, listed_finds
from games.services.claims import Outcome, Verdict

# By slot, as on a US keyboard. keys.js reads them as positions, so they suit any layout.
KEYS = {
    "wide": "qazwsxedcrfvtgbyhnujmik,ol.",
    "tall": "123qweasdzxcrtyfghvbnuiojkl",
    "chain": "890",
}
# More reasons than this do not fit under the board on a small phone.
_REASONS_SHOWN = 2


class Slot(NamedTuple):
    id: str
    key: str
    face: Face


class Changes(NamedTuple):
    replaced: list[Slot]
    added: list[Slot]
    removed: list[str]
    first_links: list[Slot]


def _slots(prefix: str, keys: str, cards: Cards, viewer: User) -> list[Slot]:
    keys = keys if viewer.card_keys else ""
    return [
        Slot(f"{prefix}-{index}", keys[index : index + 1], face_of(card, viewer))
        for index, card in enumerate(cards)
    ]


def _board_slots(board: Board, viewer: User) -> list[Slot]:
    return _slots("slot", KEYS["wide"], board.cards, viewer)


def _chain_slots(board: Board, viewer: User) -> list[Slot]:
    return _slots("link", KEYS["chain"], board.previous, viewer)


def _shown_clock_ms(game: Game) -> int:
    played_ms = game.clock_at(timezone.now())
    if game.deadline_ms is None:
        return played_ms + game.penalty_ms
    return max(0, game.deadline_ms - played_ms)


def state_context(board: Board, viewer: User, *, is_fresh: bool = False) -> dict[str, Any]:
    """A fresh board was dealt in this request, so it has no hints to look up."""
    game = board.game
    return {
        "viewer": viewer,
        "game": game,
        "mode": game.rules,
        "clock_ms": _shown_clock_ms(game),
        "cards_left": board.stock_size + len(board.cards),
        "hints": "" if is_fresh else " ".join(map(code_of, hinted_cards(game))),
    }


def whole_context(board: Board, viewer: User) -> dict[str, Any]:
    game = board.game
    if not game.is_live:
        return {"is_whole": True, "face_down": range(game.rules.board_size)}
    return {
        "is_whole": True,
        "slots": _board_slots(board, viewer),
        "chain": _chain_slots(board, viewer),
        "found": listed_finds(game),
        "extra": board.extra,
    }


def _replaced(slots: list[Slot], before: Cards, after: Cards) -> list[Slot]:
    return [slot for slot, old, new in zip(slots, before, after, strict=False) if old != new]


def changes_context(before: Board, after: Board, viewer: User) -> dict[str, Any]:
    if after.turn == before.turn:
        return {}
    slots, chain = _board_slots(after, viewer), _chain_slots(after, viewer)
    cards_stay = after.game.rules.fate is Fate.STAY
    return {
        "changes": Changes(
            replaced=_replaced(slots, before.cards, after.cards)
            + _replaced(chain, before.previous, after.previous),
            added=slots[len(before.cards) :],
            removed=[f"slot-{index}" for index in range(len(after.cards), len(before.cards))],
            first_links=chain[len(before.previous) :],
        ),
        "chain": chain,
        "found": [cards for cards in before.sets if cards_stay and cards not in after.sets],
        "extra": after.extra,
    }


def verdict_context(verdict: Verdict, viewer: User) -> dict[str, Any]:
    before, after = verdict.before, verdict.after
    context: dict[str, Any] = {"outcome": verdict.outcome}
    if verdict.outcome is Outcome.MISS:
        context["penalty_s"] = MISS_PENALTY_MS // 1000
        # A miss that is sent again after a find may name cards that have gone.
        if set(verdict.cards) <= {*after.cards, *after.previous}:
            faults = after.game.rules.pattern.faults(after.previous, verdict.cards)
            context["reason"] = wording.explain(faults[:_REASONS_SHOWN], viewer.palette)
    dealt = (card for card in after.cards if card not in before.cards)
    context["dealt"] = ", ".join(face_of(card, viewer).name for card in dealt)
    return context


def hint_context(game: Game, viewer: User) -> dict[str, Any]:
    return {"hinted": ", ".join(face_of(card, viewer).name for card in hinted_cards(game))}
