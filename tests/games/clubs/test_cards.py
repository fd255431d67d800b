import math
import re
from string import ascii_lowercase

import pytest
from django.contrib.auth import get_user
from django.core import serializers
from django.utils import translation

from games.clubs.card_words import WORDS_ON_A_CARD, draw_words, read_words, word_lists
from games.clubs.models import SignInCard
from games.clubs.services.cards import card_with_link, card_with_words, end_cards, issue_card
from games.errors import Refused
from tests.games.challenges.attempts import browser_of
from tests.games.clubs.factories import MembershipFactory

WORDS = ("apple", "tiger", "moon", "frog", "pizza")


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_a_list_gives_42_bits_in_plain_words_that_need_no_spaces(language):
    words = word_lists()[language]
    assert math.log2(math.perm(len(set(words)), WORDS_ON_A_CARD)) >= 42
    assert [word for word in words if not re.fullmatch("[a-z]{3,9}", word)] == []
    assert [
        b for a, b in zip(sorted(words), sorted(words)[1:], strict=False) if b.startswith(a)
    ] == []


@pytest.mark.parametrize("language", ["en", "de", "es"])
def test_no_word_is_one_letter_away_from_another(language):
    words = set(word_lists()[language])
    for word in words:
        slips = {
            word[:at] + letter + word[at + 1 :]
            for at in range(len(word))
            for letter in ("", *ascii_lowercase)
        }
        assert slips & words == {word}


@pytest.mark.parametrize(
    ("language", "listed"), [("de", "de"), ("es-mx", "es"), ("en-gb", "en"), ("fr", "en")]
)
def test_words_are_drawn_in_the_language_asked_for_or_the_active_one(language, listed):
    with translation.override(language):
        by_default = draw_words()
    for words in (by_default, draw_words(language)):
        assert len(set(words)) == WORDS_ON_A_CARD
        assert set(words) <= set(word_lists()[listed])


@pytest.mark.parametrize(
    "typed",
    [
        "  APPLE   Tiger\tmoon frog pizza.\n",
        "apple-tiger\N{EN DASH}moon,frog, pizza",
        "appletigermoonfrogpizza",
        "apple tiger moonfrog piz za",
        "1. apple 2. tiger 3. moon 4. frog 5. pizza",
        "ápple tíger möon frog pizza",
        "".join(chr(ord(letter) + 0xFEE0) for letter in "Apple,tiger,moon,frog,pizza"),
    ],
)
def test_words_are_read_however_they_are_typed(typed):
    assert read_words(typed) == WORDS


@pytest.mark.parametrize("language", ["en", "de", "es"])
@pytest.mark.parametrize("page", ["en-gb", "de", "es"])
def test_every_word_is_read_on_a_page_in_any_language(language, page):
    words = word_lists()[language]
    with translation.override(page):
        for end in range(WORDS_ON_A_CARD, len(words) + 1, 4):
            letters = "".join(words[end - WORDS_ON_A_CARD : end])
            assert "".join(read_words(letters)) == letters


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("apple tigger moon frog pizza", "“tigger”. Does your card say “tiger”?"),
        ("apfel wolke kuchn igel zebra", "“kuchn”. Does your card say “kuchen”?"),
        ("apple tiger qqqq frog pizza", "“qqqq”. It is not on your card."),
        ("appletigermoonfrogpiza", "“piza”. Does your card say “pizza”?"),
        ("apple tiger 小明 frog pizza", "“小明”"),
        ("apple tiger moon frog", "all five words"),
        ("?!", "all five words"),
        ("apple tiger moon frog pizza zoo", "too many words"),
    ],
)
def test_a_slip_is_named(typed, advice):
    with pytest.raises(Refused, match=re.escape(advice)):
        read_words(typed)


def test_neither_secret_is_stored(db):
    card = issue_card(MembershipFactory(pupil=True))
    stored = serializers.serialize("python", SignInCard.objects.all())[0]["fields"]
    assert set(stored) == {"membership", "words_digest", "link_digest", "issued_at"}
    assert re.fullmatch("[0-9a-f]{128}", stored["words_digest"] + stored["link_digest"])
    assert card.key not in str(stored)


def test_a_stored_card_works_under_another_secret_key_and_in_later_releases(db, settings):
    settings.SECRET_KEY = "another key"
    card = SignInCard.objects.create(
        membership=MembershipFactory(pupil=True),
        words_digest="f27e6236a19eb6ac9622709dc3fe5c0fc3af9dbfba3d311e7e769468529a2647",
        link_digest="2c70e12b7a0646f92279f427c7b38e7334d8e5389cff167a1dc30e73f826b683",
    )
    assert card_with_words(WORDS) == card_with_link("key") == card
    assert card_with_words(WORDS[::-1]) is None


def test_a_new_card_ends_the_old_one(db):
    pupil = MembershipFactory(pupil=True)
    old, new = issue_card(pupil), issue_card(pupil)
    assert card_with_words(old.words) is card_with_link(old.key) is None
    assert card_with_words(new.words).membership == card_with_link(new.key).membership == pupil


def test_two_pupils_never_get_the_same_words(db, monkeypatch):
    draws = iter([WORDS, WORDS, WORDS[::-1]])
    monkeypatch.setattr("games.clubs.services.cards.draw_words", lambda language: next(draws))
    cards = [issue_card(MembershipFactory(pupil=True)) for _ in range(2)]
    assert [card.words for card in cards] == [WORDS, WORDS[::-1]]


def test_only_a_pupil_gets_a_card(db):
    with pytest.raises(Refused):
        issue_card(MembershipFactory())


def test_ending_a_clubs_cards_signs_out_its_pupils_and_nobody_else(db):
    pupil, outsider = MembershipFactory(pupil=True), MembershipFactory(pupil=True)
    people = [pupil, outsider, MembershipFactory(club=pupil.club)]
    ended, kept = issue_card(pupil), issue_card(outsider)
    for one in people:
        one.player.refresh_from_db()
    browsers = [browser_of(one.player) for one in people]
    end_cards(pupil.club)
    assert card_with_words(ended.words) is None
    assert card_with_words(kept.words).membership == outsider
    assert [get_user(browser).is_authenticated for browser in browsers] == [False, True, True]
