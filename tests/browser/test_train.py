import pytest
from playwright.sync_api import expect

from games.engine import Feature
from games.training.models import Drill
from tests import playing
from tests.browser.helpers import SMALL_PHONE, sign_in
from tests.browser.test_accessibility import faults_in_either_theme
from tests.games.training.drilling import begin_drill
from tests.games.training.racers import add_races


def test_a_visitor_on_a_small_phone_picks_a_feature_to_drill(new_page):
    page = new_page(viewport=SMALL_PHONE)
    page.goto("/train/")
    assert faults_in_either_theme(page) == []
    links = page.locator(".site-nav a:visible").all()
    assert len({link.bounding_box()["y"] for link in links}) == 1
    page.get_by_text("Train one feature").click()
    page.get_by_role("button", name="Colour").click()
    expect(page.locator("#board button[data-card]")).to_have_count(6)
    assert Drill.objects.get().feature == Feature.COLOUR


@pytest.mark.sample
def test_a_full_page_passes_axe_and_its_chart_can_be_read_by_keys(page, player, clock):
    add_races(player, 16, Feature.SHADING)
    for feature in (Feature.NUMBER, Feature.SHADING):
        playing.finish(begin_drill(player, feature=feature), clock)
    add_races(player, 16, Feature.SHADING, clock=clock, seed=1)
    sign_in(page, player)
    page.goto("/train/")
    page.locator("#progress").get_by_text("Show as a table").click()
    assert faults_in_either_theme(page) == []
    page.locator("#progress .plot").press("Home")
    expect(page.locator("#progress .readout")).to_contain_text("11 Mar 2026: about")
    page.get_by_role("button", name="Train this").click()
    expect(page.locator("#board button[data-card]").first).to_be_visible()
    assert Drill.objects.get(game__ended_at=None).feature == Feature.SHADING
