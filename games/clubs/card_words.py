"""The words on a sign-in card: drawing them, and reading them as a child types them.

`word_lists` has a file for each language, of plain a-z words. No word starts another in its list,
so a card's letters spell its words in one way only, and the spaces between them carry nothing.
No two differ by one letter, so a slip is named and never taken for a guess. A word that a release
has printed must stay in its list, or the cards that have it could not be read.
"""

import re
import secrets
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from django.utils.translation import get_language, gettext

from games.errors import Refused

WORDS_ON_A_CARD = 5


@cache
def word_lists() -> dict[str, tuple[str, ...]]:
    return {
        file.name.removesuffix(".txt"): tuple(file.read_text("ascii").split())
        for file in (files("games.clubs") / "word_lists").iterdir()
        if file.name.endswith(".txt")
    }


def _word_list(language: str | None = None) -> tuple[str, ...]:
    lists = word_lists()
    return lists.get((language or get_language() or "").partition("-")[0].lower(), lists["en"])


def draw_words(language: str | None = None) -> tuple[str, ...]:
    """In that language or the active one, or in English if it has no list."""
    return tuple(secrets.SystemRandom().sample(_word_list(language), WORDS_ON_A_CARD))


def read_words(typed: str) -> tuple[str, ...]:
    """The words of a card in any language, or `Refused` with what to put right."""
    pieces = _pieces(typed)
    # The page's own language comes first, and so wins a tie.
    lists = [_word_list(), *word_lists().values()]
    for known in lists:
        words, rest = _spelt("".join(pieces), known)
        if len(words) == WORDS_ON_A_CARD and not rest:
            return tuple(words)
    likeliest = min(lists, key=lambda known: len("".join(_misspelt(pieces, known))))
    raise Refused(_advice(pieces, likeliest))


def _pieces(typed: str) -> list[str]:
    """The runs of letters, in lower case, at their usual width and without accents."""
    letters = unicodedata.normalize("NFKD", typed).casefold()
    return re.findall(r"[^\W\d_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _spelt(letters: str, known: Sequence[str]) -> tuple[list[str], str]:
    """The words that the letters start with, and the letters that are left."""
    words = []
    while word := next(filter(letters.startswith, known), None):
        words.append(word)
        letters = letters.removeprefix(word)
    return words, letters


def _misspelt(pieces: list[str], known: Sequence[str]) -> list[str]:
    """Where words were typed with no spaces, the fault starts after the last good one."""
    has_spaces = len(pieces) > 1
    rests = ((piece, _spelt(piece, known)[1]) for piece in pieces)
    return [piece if has_spaces else rest for piece, rest in rests if rest]


def _advice(pieces: list[str], known: Sequence[str]) -> str:
    if misspelt := _misspelt(pieces, known):
        word = misspelt[0]
        if guesses := get_close_matches(word, known, n=1, cutoff=0.75):
            advice = gettext("Check the word “%(word)s”. Does your card say “%(guess)s”?")
            return advice % {"word": word, "guess": guesses[0]}
        return gettext("Check the word “%(word)s”. It is not on your card.") % {"word": word}
    count = len(_spelt("".join(pieces), known)[0])
    if count > WORDS_ON_A_CARD:
        return gettext("That is too many words. Type only the five words on your card.")
    return gettext("Type all five words from your card.")
