import pytest

from games.engine import Feature, is_set, parse_code, third_card
from games.engine.faults import set_faults
from tests.games.views.markup import read
from tests.games.views.tab import HTMX

pytestmark = pytest.mark.django_db


@pytest.fixture
def lesson(client):
    return client.get("/learn/").context["lesson"]


def test_the_examples_are_sets_with_one_and_with_four_differing_features(lesson):
    assert all(is_set(*cards) for cards, _ in lesson.sets)
    differing = [why.partition("All different:")[2] for _, why in lesson.sets]
    assert [sum(f.name.lower() in text for f in Feature) for text in differing] == [1, 4]


def test_each_near_miss_fails_by_one_feature_and_says_which(client, lesson):
    page = read(client.get("/learn/")).text
    assert len(lesson.near_misses) == 2
    for cards, why in lesson.near_misses:
        assert len(set_faults(cards)) == 1
        assert why.startswith("Two ")
        assert why in page


@pytest.mark.parametrize(
    ("asked", "way_back"),
    [("/c/abc/", ["/c/abc/"]), ("", []), ("https://other.example.org/", []), ("javascript:x", [])],
)
def test_the_lesson_leads_back_to_a_page_of_this_site_and_on_to_the_course(client, asked, way_back):
    [end] = read(client.get("/learn/", {"next": asked})).all("section")
    assert [link["href"] for link in end.all("a")] == [*way_back, "/learn/method/"]
    assert len(end.all("button")) == (0 if way_back else 1)


def test_each_exercise_accepts_exactly_the_third_card(client, lesson):
    assert len(lesson.exercises) == 2
    for exercise in lesson.exercises:
        accepted = []
        for option in exercise.options:
            answer = {"exercise": exercise.number, "card": option.code}
            feedback = read(client.get("/learn/", answer, headers=HTMX)).text
            if feedback.startswith("Yes"):
                accepted.append(parse_code(option.code))
            else:
                assert feedback.startswith(f"Not with {option.name}: two ")
        assert accepted == [third_card(*exercise.pair)]


def test_an_exercise_works_without_scripts(client):
    response = client.get("/learn/", {"exercise": 1, "card": "2001"})
    page = read(response)
    assert page.by_id("feedback-1").text.startswith("Yes")
    assert page.by_id("feedback-2").text == ""
    assert "HX-Request" in response["Vary"]


def test_the_lesson_uses_the_players_colour_words(signed_in, player):
    player.colours = "colour-blind"
    player.save()
    response = signed_in.get("/learn/")
    assert "orange, blue, black" in response.text
    assert "purple" not in response.text


@pytest.mark.parametrize("query", ["exercise=0", "exercise=99", "exercise=1&card=3333"])
def test_a_malformed_answer_is_refused(client, query):
    assert client.get(f"/learn/?{query}").status_code == 400
