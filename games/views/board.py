"""A running game, laid out for its templates: whole, or only the slots that changed."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from accounts.models import User
from games.engine import MISS_PENALTY_MS, Cards, Fate, code_of
from games.models import Board, Game
from games.presenters import wording
from games.presenters.faces import Look, button_of, face_of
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


class Area(NamedTuple):
    """A part of the table that holds cards in play."""

    prefix: str
    keys: str

    def slot_id(self, index: int) -> str:
        return f"{self.prefix}-{index}"

    def added(self, before: Cards, after: Cards, viewer: User) -> SafeString:
        return self._buttons(after, range(len(before), len(after)), viewer, oob=False)

    def replaced(self, before: Cards, after: Cards, viewer: User) -> SafeString:
        pairs = enumerate(zip(before, after, strict=False))
        return self._buttons(after, [i for i, (old, new) in pairs if old != new], viewer, oob=True)

    def _buttons(self, cards: Cards, slots: Iterable[int], viewer: User, oob: bool) -> SafeString:
        keys = self.keys if viewer.card_keys else ""
        buttons = (
            button_of(cards[i], self.slot_id(i), keys[i : i + 1], Look.of(viewer), oob=oob)
            for i in slots
        )
        return SafeString("".join(buttons))


_BOARD, _CHAIN = Area("slot", KEYS["wide"]), Area("link", KEYS["chain"])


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
        "slots": _BOARD.added((), board.cards, viewer),
        "links": _CHAIN.added((), board.previous, viewer),
        "has_previous": bool(board.previous),
        "found": listed_finds(game),
        "extra": board.extra,
    }


def changes_context(before: Board, after: Board, viewer: User) -> dict[str, Any]:
    if after.turn == before.turn:
        return {}
    cards_stay = after.game.rules.fate is Fate.STAY
    return {
        "has_changes": True,
        "replaced": _BOARD.replaced(before.cards, after.cards, viewer)
        + _CHAIN.replaced(before.previous, after.previous, viewer),
        "added": _BOARD.added(before.cards, after.cards, viewer),
        "removed": [_BOARD.slot_id(i) for i in range(len(after.cards), len(before.cards))],
        "links": _CHAIN.added(before.previous, after.previous, viewer),
        "has_previous": bool(after.previous),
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
    context["dealt"] = ", ".join(face_of(card, Look.of(viewer)).name for card in dealt)
    return context


def hint_context(game: Game, viewer: User) -> dict[str, Any]:
    return {"hinted": ", ".join(face_of(card, Look.of(viewer)).name for card in hinted_cards(game))}
