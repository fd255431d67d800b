"""Each catalogue has every sentence and no other, and is compiled as it stands."""

import re

import pytest

from tests.catalogues import (
    TRANSLATED,
    Message,
    compiled,
    messages_in,
    path_of,
    refresh_in_copy,
)

REFRESH = "Run `make translations`."
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z]|\{\w*\}")
# "One set" may be said without its figure.
COUNT = re.compile(r"%\((count|counter|number)\)[sd]|\{count\}")

pytestmark = pytest.mark.xdist_group("catalogues")
in_each_language = pytest.mark.parametrize("language", TRANSLATED)


@pytest.fixture(scope="module")
def refreshed(tmp_path_factory):
    return refresh_in_copy(tmp_path_factory.mktemp("checkout"), *TRANSLATED)


def placeholders(text):
    return set(PLACEHOLDER.findall(text.replace("%%", "")))


def tags(text):
    return sorted(re.findall("<.*?>", text))


def keeps_its_parts(message):
    allowed = placeholders(" ".join(message.sources))
    for form, text in enumerate(message.translations):
        source = message.sources[min(form, len(message.sources) - 1)]
        is_singular = form == 0 and len(message.sources) > 1
        needed = placeholders(COUNT.sub("", source) if is_singular else source)
        if not needed <= placeholders(text) <= allowed or tags(text) != tags(source):
            return False
    return True


@in_each_language
def test_a_catalogue_has_the_sentences_of_the_source_and_no_others(refreshed, language):
    stored, wanted = (
        {(message.context, message.sources) for message in messages_in(path)}
        for path in (path_of(language), path_of(language, refreshed))
    )
    assert wanted
    assert stored == wanted, REFRESH
    assert "\n#~" not in path_of(language).read_text(encoding="utf-8"), REFRESH


@in_each_language
def test_every_sentence_is_translated_and_none_is_a_guess(language):
    messages = messages_in(path_of(language))
    assert messages
    assert [one.name for one in messages if one.is_fuzzy or not all(one.translations)] == []


@in_each_language
def test_translations_keep_their_placeholders_and_tags(language):
    translated = [one for one in messages_in(path_of(language)) if any(one.translations)]
    assert [one for one in translated if not keeps_its_parts(one)] == []


@in_each_language
def test_the_compiled_file_matches_its_source(refreshed, language):
    assert compiled(path_of(language)) == compiled(path_of(language, refreshed)), REFRESH


def test_the_admin_and_the_commands_stay_out_of_the_catalogues(refreshed):
    names = {message.name for message in messages_in(path_of(TRANSLATED[0], refreshed))}
    assert "Leaderboards" in names
    assert not names & {"Overview", "Tercet admin", "open to join"}


@pytest.mark.parametrize(
    ("sources", "translations", "is_kept"),
    [
        (["<b>{name}</b> won"], ["<b>{name}</b> gewinnt"], True),
        (["<b>{name}</b> won"], ["{name} gewinnt"], False),
        (["{name} won"], ["{Name} gewinnt"], False),
        (["%(name)s won"], ["Gewonnen"], False),
        (["%(count)s set", "%(count)s sets"], ["ein Set", "%(count)s Sets"], True),
        (["%(count)s set", "%(count)s sets"], ["ein Set", "Sets"], False),
    ],
)
def test_a_lost_placeholder_or_tag_is_caught(sources, translations, is_kept):
    assert keeps_its_parts(Message(None, sources, translations, is_fuzzy=False)) is is_kept
