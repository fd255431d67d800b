import pytest
from playwright.sync_api import expect


@pytest.mark.sample
def test_a_countdown_shows_hours_and_minutes_then_minutes_alone(clock, page):
    clock.advance(hours=8, minutes=54, seconds=30)
    page.clock.install()
    page.goto("/daily/")
    countdown = page.locator("[data-countdown]")
    page.clock.fast_forward(10_000)
    expect(countdown).to_have_text("3 h 6 min")
    page.clock.fast_forward("02:07:00")
    expect(countdown).to_have_text("59 min")
