"""What `cleanup` and `verify_games` do about challenges."""

from collections.abc import Iterator

from config.common.pacing import paced_batches
from games.models import Game
from games.occasions import occasion_of

from .models import Attempt, Challenge, Entry
from .occasion import Challenging


def remove_deserted_challenges() -> int:
    """Without its maker a challenge is closed, so one with no players can never have any."""
    deserted = Challenge.objects.filter(is_by_link=True, maker=None, entries=None, attempts=None)
    keys = list(deserted.values_list("pk", flat=True))
    for some in paced_batches(keys):
        Challenge.objects.filter(pk__in=some).delete()
    return len(keys)


def challenge_faults(games: list[Game]) -> Iterator[tuple[Game, str]]:
    attempts = Attempt.objects.filter(game__in=games).select_related("challenge")
    entries = Entry.objects.filter(game__in=games).select_related("challenge")
    dealt_from = {attempt.game_id: attempt.challenge for attempt in attempts}
    entered = {entry.game_id: entry for entry in entries}
    for game in games:
        for fault in _faults(game, dealt_from.get(game.pk), entered.get(game.pk)):
            yield game, fault


def _faults(game: Game, challenge: Challenge | None, entry: Entry | None) -> Iterator[str]:
    if isinstance(occasion_of(game), Challenging):
        if challenge is None:
            yield "it is a challenge game, but belongs to no challenge"
        elif challenge.is_by_link != (game.occasion == Challenging.key):
            yield "its occasion and its challenge disagree on who may play"
    elif challenge:
        yield "it belongs to a challenge, but is no challenge game"
    challenges = filter(None, (challenge, entry.challenge if entry else None))
    if any((c.mode, c.deck, c.seed) != (game.mode, game.deck, game.seed) for c in challenges):
        yield "its deal is not its challenge's"
    if entry and entry.player_id != game.player_id:
        yield "it is the entry of another player"
    if entry and not entry.had_help and (game.paused_ms or game.hints.all()):
        yield "it had a hint or a pause, but its entry is not marked"
