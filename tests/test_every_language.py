"""Every page in every real language: its words change, and nothing that a program reads does."""

import re

from django.test import Client

from tests.catalogues import TRANSLATED, messages_in, path_of
from tests.every_page import MISSING, every_page
from tests.games.clubs.organising import browser_of
from tests.games.views.markup import read
from tests.test_translation import texts_in

# People read these. Scripts take their sentences from the `data-` ones.
WORDS = {
    *("alt", "aria-description", "aria-label", "content", "label", "lang", "placeholder", "title"),
    *("data-copied", "data-selected", "data-minutes-left", "data-hours-left", "data-unreachable"),
    *("data-picks-kept", "data-day-pattern", "data-months", "data-usual", "data-value"),
    *("data-time", "data-cost", "data-features", "data-chain", "data-unsaved", "data-finished"),
    *("data-part-missing", "data-try-again", "data-clock-runs", "data-picks-at-risk", "data-rule"),
    *("data-solved", "data-time-up", "data-many", "data-one", "data-words", "data-too-large"),
}
# Each language has a service worker of its own.
BY_LANGUAGE = {"data-worker"}
# These are digests of what is drawn, by which an open page knows to draw itself again.
DIGESTS = {"data-seen", "data-stamp"}
EXPORTS = ("/stats/games.csv", "/stats/finds.csv")


def markup_of(page):
    """Each attribute that is for a program. The CSRF token is masked afresh for each page."""
    return [
        (element.tag, name, value)
        for element in page.all()
        for name, value in element.attrs.items()
        if name not in WORDS | DIGESTS | BY_LANGUAGE
        and element.attrs.get("name") != "csrfmiddlewaretoken"
    ]


def phrases_of(page):
    """Runs of three words or more, which no two languages share by chance."""
    texts = (" ".join(text.split()) for text in texts_in(page))
    return {text for text in texts if re.search(r"[A-Za-z]+ [a-z]+ [a-z]+", text)}


def english_words(language):
    """Short messages, such as labels, that must not show in this language."""
    messages = messages_in(path_of(language))
    sources = {text for message in messages for text in message.sources}
    return sources - {text for message in messages for text in message.translations}


def test_every_page_changes_its_words_and_nothing_else(db, clock):
    english_only = {language: english_words(language) for language in TRANSLATED}
    faults = []
    for player, paths in every_page(clock):
        client = browser_of(player) if player else Client()
        for path in paths:
            status = 404 if path == MISSING else 200
            english = read(client.get(path), status)
            for language in TRANSLATED:
                response = client.get(path, headers={"Accept-Language": language})
                page = read(response, status)
                assert response["Content-Language"] == page.all("html")[0]["lang"] == language
                changed = set(markup_of(page)) ^ set(markup_of(english))
                shown = {text.strip() for text in texts_in(page)}
                left = phrases_of(page) & phrases_of(english) | shown & english_only[language]
                faults += [f"{language} {path} changes {one}" for one in sorted(changed, key=str)]
                faults += [f"{language} {path} leaves {one!r}" for one in sorted(left)]
        for path in EXPORTS if player else ():
            files = {
                client.get(path, headers={"Accept-Language": language}).getvalue()
                for language in ("en", *TRANSLATED)
            }
            assert len(files) == 1
    assert not faults, "\n".join(faults)
