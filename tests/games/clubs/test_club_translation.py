from django.test import Client

from games.clubs.models import Club
from tests.games.clubs.organising import browser_of, founded, joined, url
from tests.test_translation import (  # noqa: F401
    assert_translated,
    catalogue,
    in_pseudo_language,
    visit,
)

CODE = "346-346-346"


def test_a_clubs_pages_are_translated_from_making_it_to_deleting_it():
    ada = founded("4", username="1001")
    Club.objects.update(join_code=CODE.replace("-", ""))
    organiser, link = browser_of(ada.player), f"/join/{CODE}/"
    seen = [*visit(organiser, "/clubs/", url(ada), "/accounts/delete/")]
    seen += [*visit(Client(), "/clubs/", "/join/", link), organiser.post(url(ada, "leave/"))]
    seen += [organiser.post("/clubs/new/"), organiser.get("/join/333-333-333/")]
    bob = joined(ada, player__username="1002")
    joined(ada, pupil=True, pupil_name="1003")
    for page in ("promote", "remove"):
        seen += visit(organiser, url(ada, f"members/{bob.pk}/{page}/"))
    seen.append(organiser.post(url(ada, f"members/{bob.pk}/promote/"), follow=True))
    seen.append(organiser.post(url(ada, "link/close/"), follow=True))
    pages = ("settings/", "standings/", "step-down/", "leave/", "delete/")
    seen += visit(organiser, *(url(ada, page) for page in pages))
    assert_translated(*seen, organiser.post(url(ada, "delete/"), follow=True))


def test_closed_sign_up_is_translated(client, settings):
    for settings.TERCET_SIGNUPS in ("invite", "off"):
        assert_translated(client.get("/accounts/signup/"), *visit(client, "/clubs/"))
