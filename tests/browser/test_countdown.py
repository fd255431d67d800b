from playwright.sync_api import expect


def test_a_countdown_shows_hours_and_minutes_then_minutes_alone(page):
    page.clock.install()
    page.goto("/learn/")
    page.evaluate("""document.querySelector("main").innerHTML = '<p data-countdown="11130"></p>'""")
    countdown = page.locator("[data-countdown]")
    page.clock.fast_forward(10_000)
    expect(countdown).to_have_text("3 h 6 min")
    page.clock.fast_forward("02:07:00")
    expect(countdown).to_have_text("59 min")
    page.clock.fast_forward("02:00:00")
    expect(countdown).to_have_text("0 min")
