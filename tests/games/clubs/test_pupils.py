import re
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.clubs.models import NAME_LENGTH, Membership
from games.clubs.services import members
from games.clubs.services.cards import MOST_CARDS, card_with_words, end_cards, issue_card
from games.clubs.services.pupils import enrol
from games.models import Game
from tests.games.clubs.factories import MembershipFactory
from tests.games.views.markup import read
from tests.playing import play

FORM = "application/x-www-form-urlencoded"


@pytest.fixture
def club(player):
    return MembershipFactory(player=player, is_organiser=True).club


@pytest.fixture
def url(club):
    return f"{club.get_absolute_url()}pupils/"


def names_in(club):
    return list(club.memberships.pupils().order_by("pk").values_list("pupil_name", flat=True))


def cards_on(response):
    """Each name on a sheet, with its words."""
    cards = read(response).all("li", "data-link")
    return {card.all("h3")[0].text: card.all("p")[-2].text.split() for card in cards}


def owner_of(words):
    card = card_with_words(words)
    return card and card.membership.name


def typed(form):
    return "".join(form.all("textarea")[0].children).strip().splitlines()


def hidden_fields(form):
    fields = {}
    for field in form.all("input"):
        if field["type"] == "hidden":
            fields.setdefault(field["name"], []).append(field["value"])
    return fields


def confirm(client, url, review, **changes):
    form = read(review).by_id("checked-names")
    return client.post(url, hidden_fields(form) | {"names": "\n".join(typed(form))} | changes)


def add(client, url, names):
    return client.post(url, {"names": names, "checked": "on"})


def test_checked_names_get_working_cards(signed_in, club, url):
    response = add(signed_in, url, "Zoë\r\n\r\n 小明 \r\n<b>=1+1</b>")
    cards = cards_on(response)
    assert list(cards) == names_in(club) == ["Zoë", "小明", "<b>=1+1</b>"]
    assert [owner_of(words) for words in cards.values()] == list(cards)
    assert "no-store" in response["Cache-Control"]
    card = read(response).all("li", "data-link")[0]
    assert club.name in card.text
    assert "http://testserver/card/" in card.text
    assert card.all("svg")


def test_a_pupils_account_holds_nothing_about_them(signed_in, url):
    add(signed_in, url, "Zoë")
    pupil = User.objects.get(kind=User.Kind.PUPIL)
    assert re.fullmatch(r"pupil\.[0-9a-f]{16}", pupil.username)
    assert (pupil.is_private, pupil.email, pupil.has_usable_password()) == (True, "", False)


def test_even_a_plain_list_is_shown_first(signed_in, club, url):
    review = read(signed_in.post(url, {"names": "Ann\nBo"})).by_id("review")
    assert [row.text for row in review.by_id("pasted").all("tr")[1:]] == ["Ann", "Bo"]
    assert (typed(review), names_in(club)) == (["Ann", "Bo"], [])


def test_the_names_as_understood_can_be_corrected(signed_in, club, url):
    review = signed_in.post(url, {"names": "Last,First,Mail\nLee,Ann,a@example.org\nChan,Bo,"})
    assert typed(read(review)) == ["Ann Lee", "Bo Chan"]
    sheet = confirm(signed_in, url, review, names="Ann Lee\nChan, Bo")
    assert list(cards_on(sheet)) == names_in(club) == ["Ann Lee", "Chan, Bo"]


def choose(client, url, review, **choices):
    fields = hidden_fields(read(review).by_id("table-choices")) | choices
    return client.post(url, urlencode(fields, doseq=True), FORM, headers={"HX-Request": "true"})


@pytest.mark.parametrize(
    ("choices", "names"),
    [
        ({"column": [0, 1, ""], "row": [1, 2]}, ["Lee Ann", "Chan Bo"]),
        ({"column": ["", 1, 1], "row": [0, 2]}, ["First", "Bo"]),
        ({"column": [1, 2, 99], "row": [1, 99]}, ["Ann 7"]),
        ({"column": [1, 0]}, []),
        ({"column": ["", "", ""], "row": [1, 2]}, []),
        ({"layout": "whole_lines"}, ["Last;First;No", "Lee;Ann;7", "Chan;Bo;8"]),
    ],
)
def test_a_choice_wins_over_the_heading(signed_in, club, url, choices, names):
    review = signed_in.post(url, {"names": "Last;First;No\nLee;Ann;7\nChan;Bo;8"})
    assert typed(read(choose(signed_in, url, review, **choices))) == names
    assert names_in(club) == []


@pytest.mark.parametrize("field", ["packed", "layout", "column", "row"])
def test_a_malformed_choice_is_named(signed_in, url, field):
    assert f"{field} is malformed" in read(signed_in.post(url, {field: "-1"}), 400).text


def test_a_wrong_suggestion_that_is_refused_can_be_changed_in_the_table(signed_in, url):
    page = read(signed_in.post(url, {"names": f"Name\tCalled\n{'x' * 61}\tAnn"}), 400)
    assert "is too long" in page.by_id("summary").text
    assert page.by_id("pasted")


def test_the_longest_list_of_thirty_columns_can_be_chosen_from(signed_in, url):
    random = Random(1)
    rows = [["".join(random.choices("abcdeñü", k=7)) for _ in range(30)] for _ in range(MOST_CARDS)]
    review = signed_in.post(url, {"names": "\r\n".join(map("\t".join, rows))})
    chosen = choose(signed_in, url, review, column=[29, 3], row=range(MOST_CARDS))
    assert typed(read(chosen)) == [f"{row[29]} {row[3]}" for row in rows]


def test_two_children_with_one_name_are_told_apart_and_not_doubled(signed_in, club, url):
    review = signed_in.post(url, {"names": "Sam\nSam"})
    assert "Sam (2)" in read(review).by_id("repeats").text
    assert list(cards_on(confirm(signed_in, url, review))) == ["Sam", "Sam (2)"]
    for again in (confirm(signed_in, url, review), signed_in.post(url, {"names": "sam\nSAM"})):
        assert "in the club already" in read(again).text
    assert names_in(club) == ["Sam", "Sam (2)"]


def test_a_longer_list_adds_the_newcomers_and_a_namesake_only_if_ticked(signed_in, club, url):
    enrol(club, ["Ann", "Sam"])
    review = signed_in.post(url, {"names": "Ann\nBo\nSam"})
    boxes = [box["value"] for box in read(review).by_id("known").all("input")]
    assert boxes == ["Ann (2)", "Sam (2)"]
    assert list(cards_on(confirm(signed_in, url, review, namesake="Sam (2)"))) == ["Bo", "Sam (2)"]
    confirm(signed_in, url, review, namesake="Sam (2)")
    assert names_in(club) == ["Ann", "Sam", "Bo", "Sam (2)"]


def test_reloading_a_first_sheet_keeps_its_cards_and_offers_new_ones(signed_in, url):
    old = cards_on(add(signed_in, url, "Ann"))["Ann"]
    offer = read(add(signed_in, url, "Ann")).by_id("lost-sheet")
    assert owner_of(old) == "Ann"
    new = cards_on(signed_in.post(offer["action"], hidden_fields(offer)))["Ann"]
    assert (owner_of(old), owner_of(new)) == (None, "Ann")


@pytest.mark.parametrize("step", [{}, {"checked": "on"}])
@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("", "No names were found"),
        ("Ann\n" + "x" * (NAME_LENGTH + 1), "The most characters in a name is 60"),
        ("\n".join(["Ann"] * (MOST_CARDS + 1)), "is 200, and this one has 201"),
    ],
    ids=["empty", "long", "many"],
)
def test_a_refusal_names_its_cause_and_keeps_the_text(signed_in, club, url, names, cause, step):
    page = read(signed_in.post(url, {"names": names} | step), 400)
    assert cause in page.text
    assert typed(page) == names.splitlines()
    assert names_in(club) == []


def test_an_address_is_never_stored_as_a_name(signed_in, club, url):
    page = read(signed_in.post(url, {"names": "Ann a@example.org", "checked": "on"}), 400)
    assert "has an email address in it" in page.text
    assert names_in(club) == []


def test_a_full_club_takes_nobody_from_the_list(signed_in, club, url, monkeypatch):
    monkeypatch.setattr(members, "MOST_MEMBERS", 2)
    page = read(add(signed_in, url, "Ann\nBo"), 400)
    assert "2 members at most" in page.text
    assert (typed(page), names_in(club)) == (["Ann", "Bo"], [])


def test_the_most_names_of_the_greatest_length_fit_in_a_request_in_any_script(signed_in, url):
    names = [chr(0x20000 + number) * NAME_LENGTH for number in range(MOST_CARDS)]
    review = signed_in.post(url, {"names": "\r\n".join(names)})
    assert typed(read(review).by_id("checked-names")) == names


def question_behind(client, page, label):
    link = next(link for link in read(page).all("a") if link.text == label)
    return read(client.get(link["href"]))


def test_new_card_asks_first_then_replaces_one_card_and_a_reload_does_not(signed_in, club, url):
    old = cards_on(add(signed_in, url, "Ann\nBo"))
    question = question_behind(signed_in, signed_in.get(url), "New card")
    assert "The old card stops working at once" in question.text
    assert owner_of(old["Ann"]) == "Ann"
    form = question.all("form")[-1]
    press = hidden_fields(form)
    new = cards_on(signed_in.post(form["action"], press))
    reloaded = read(signed_in.post(form["action"], press))
    assert list(new) == ["Ann"]
    assert reloaded.by_id("already-issued")
    assert [owner_of(words) for words in (old["Ann"], new["Ann"], old["Bo"])] == [None, "Ann", "Bo"]
    again = signed_in.post(form["action"], hidden_fields(reloaded.all("form")[-1]))
    assert owner_of(cards_on(again)["Ann"]) == "Ann"


def test_new_cards_for_everyone_are_asked_about_first(signed_in, url):
    old = cards_on(add(signed_in, url, "Bo\nAnn"))
    question = read(signed_in.get(f"{url}cards/")).all("form")[-1]
    assert owner_of(old["Bo"]) == "Bo"
    new = cards_on(signed_in.post(f"{url}cards/", hidden_fields(question)))
    assert [owner_of(words) for words in (*old.values(), *new.values())] == [
        None,
        None,
        "Ann",
        "Bo",
    ]


def test_pupils_without_a_card_are_marked_and_get_theirs_at_no_cost_to_others(signed_in, club, url):
    add(signed_in, url, "Ann\nBo\nCy")
    assert "working card" not in signed_in.get(url).text
    end_cards(club)
    bos = issue_card(club.memberships.get(pupil_name="Bo"))
    page = signed_in.get(url)
    assert "2 pupils have no working card" in read(page).by_id("without-cards").text
    marked = ["No working card" in row.text for row in read(page).by_id("pupils").all("li")]
    assert marked == [True, False, True]
    question = question_behind(signed_in, page, "Make the missing cards")
    assert "stop working" not in question.text
    form = question.all("form")[-1]
    assert list(cards_on(signed_in.post(form["action"], hidden_fields(form)))) == ["Ann", "Cy"]
    assert owner_of(bos.words) == "Bo"
    assert "Nobody needs a card" in question_behind(signed_in, page, "Make the missing cards").text


def test_an_organiser_who_is_removed_while_cards_are_issued_never_sees_them(
    signed_in, player, club, url, monkeypatch
):
    def removed_meanwhile(pupil, language):
        club.memberships.filter(player=player).delete()
        return issue_card(pupil, language)

    monkeypatch.setattr("games.clubs.services.cards.issue_card", removed_meanwhile)
    assert "data-link" not in (reply := add(signed_in, url, "Ann")).text
    assert reply.status_code == 403


def test_a_club_too_large_for_one_sheet_gets_several(signed_in, club, url):
    pupils = enrol(club, [f"Pupil {number}" for number in range(MOST_CARDS + 1)])
    forms = read(signed_in.get(f"{url}cards/")).all("form", "data-one-press")
    assert [len(hidden_fields(form)["pupil"]) for form in forms] == [MOST_CARDS, 1]
    at_once = signed_in.post(f"{url}cards/", {"pupil": [pupil.pk for pupil in pupils]})
    assert "The most cards on one sheet is 200" in read(at_once, 400).text


def test_renaming_keeps_the_card_and_refuses_anothers_name(signed_in, club, url):
    words = cards_on(add(signed_in, url, "Ann\nBo"))["Ann"]
    rename = f"{url}{club.memberships.get(pupil_name='Ann').pk}/rename/"
    assert "as in bo (2)" in read(signed_in.post(rename, {"name": "bo"}), 400).text
    assert signed_in.post(rename, {"name": "\u200b"}).status_code == 400
    assert signed_in.post(rename, {"name": " ANN "}).url == url
    assert owner_of(words) == "ANN"


def test_deleting_asks_first_and_takes_the_games_too(signed_in, club, url, clock):
    ann, _ = enrol(club, ["Ann", "Bo"])
    play(ann.player, clock, "junior")
    assert "Delete Ann" in read(signed_in.get(f"{url}{ann.pk}/delete/")).text
    assert Game.objects.exists()
    assert [signed_in.post(f"{url}{ann.pk}/delete/").url for _ in range(2)] == [url, url]
    assert names_in(club) == ["Bo"]
    assert not Game.objects.exists()
    assert not User.objects.filter(pk=ann.player_id).exists()


@pytest.mark.parametrize("who", ["a member", "a pupil of the organiser's other club"])
def test_an_organiser_has_power_over_this_clubs_pupils_alone(signed_in, player, club, url, who):
    if who == "a member":
        other = MembershipFactory(club=club)
    else:
        elsewhere = MembershipFactory(player=player, is_organiser=True).club
        other = MembershipFactory(club=elsewhere, pupil=True)
    assert signed_in.post(f"{url}{other.pk}/rename/", {"name": "X"}).status_code == 404
    assert signed_in.post(f"{url}cards/", {"pupil": other.pk}).status_code == 404
    assert signed_in.get(f"{url}cards/", {"pupil": other.pk}).status_code == 404
    assert signed_in.get(f"{url}{other.pk}/delete/").status_code == 404
    signed_in.post(f"{url}{other.pk}/delete/")
    assert Membership.objects.get(pk=other.pk, card=None).name == other.name


@pytest.mark.parametrize(
    ("who", "status"), [("guest", 302), ("outsider", 404), ("member", 403), ("pupil", 403)]
)
def test_only_organisers_get_in(client, club, url, who, status):
    (ann,) = enrol(club, ["Ann"])
    if who == "guest":
        client.post("/games/new/")
    elif who == "outsider":
        client.force_login(MembershipFactory(is_organiser=True).player)
    else:
        client.force_login(ann.player if who == "pupil" else MembershipFactory(club=club).player)
    paths = [url, f"{url}cards/", f"{url}{ann.pk}/rename/", f"{url}{ann.pk}/delete/"]
    replies = [client.get(path) for path in (*paths, f"{url}cards/working/")]
    fields = {"names": "X", "checked": "on", "name": "X", "pupil": ann.pk}
    replies += [client.post(path, fields) for path in paths]
    assert {reply.status_code for reply in replies} == {status}
    assert names_in(club) == ["Ann"]


def test_the_list_takes_the_same_queries_for_any_class(signed_in, club, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            read(signed_in.get(url))
        return len(captured)

    enrol(club, ["Ann"])
    queries()
    few = queries()
    enrol(club, [f"Pupil {number}" for number in range(30)])
    assert queries() == few


@pytest.mark.django_db(transaction=True)
def test_two_presses_at_once_make_one_sheet_whose_cards_all_work(player, club, url):
    clients, together = [Client(), Client()], Barrier(2)
    for client in clients:
        client.force_login(player)

    def assert_one_sheet(path, fields):
        def press(client):
            together.wait()
            try:
                return client.post(path, fields)
            finally:
                connection.close()

        with ThreadPoolExecutor(2) as pool:
            none, cards = sorted(map(cards_on, pool.map(press, clients)), key=len)
        assert none == {}
        assert [owner_of(words) for words in cards.values()] == names_in(club) == ["Ann", "Bo"]

    assert_one_sheet(url, {"names": "Ann\nBo", "checked": "on"})
    question = read(clients[0].get(f"{url}cards/")).all("form")[-1]
    assert_one_sheet(f"{url}cards/", hidden_fields(question))
