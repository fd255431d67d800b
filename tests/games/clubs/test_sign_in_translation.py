from accounts.limits import LIMITS, Limit
from games.clubs.services.cards import issue_card
from tests.games.clubs.factories import MembershipFactory
from tests.playing import play
from tests.test_translation import (  # noqa: F401
    assert_translated,
    catalogue,
    in_pseudo_language,
    visit,
)


def test_signing_in_and_a_pupils_pages_are_translated(client, clock, monkeypatch):
    monkeypatch.setitem(LIMITS, "wrong_card_in_browser", Limit(2, minutes=5))
    pupil = MembershipFactory(pupil=True, pupil_name="1", club__name="2")
    card, game = issue_card(pupil), play(pupil.player, clock, "sprint10").get_absolute_url()
    wrong = "apple tiger moon frog pizza"
    seen = [*visit(client, "/card/", f"/card/{card.key}/"), client.get("/card/old/")]
    for words in ("", "apple", "tigger", "小", f"{wrong} apple", wrong, wrong):
        seen.append(client.post("/card/", {"words": words}))
    client.post("/card/", {"key": card.key})
    seen += visit(client, "/card/", "/accounts/settings/", "/leaderboards/", "/daily/")
    seen += [*visit(client, game, f"{game}review/"), client.get("/accounts/delete/")]
    issue_card(pupil)
    seen += visit(client, "/", "/card/")
    assert_translated(*seen, but=[*wrong.split(), "tigger"])
