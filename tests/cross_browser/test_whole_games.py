import pytest
from selenium.webdriver import Keys

from games.models import Game


def play_through(window, *, pick, activate):
    """Start Junior from its tile, and play it with a miss and a pause. Opens its review."""
    window.open("/modes/")
    activate(window.wait_for("form:has([name=mode][value=junior]) button"))
    window.wait_for("#board button[data-card]")
    window.find(pick)
    window.miss(pick)
    before = window.codes()

    activate(window.wait_for("[data-move=pause]"))
    activate(window.wait_for("dialog[open] [value=yes]"))
    resume = window.wait_for("#resume")
    assert window.codes() == []
    activate(resume)
    window.until(lambda: window.codes() == before)
    window.finish(pick)

    game = Game.objects.get()
    assert (game.is_finished, game.practice, game.miss_count) == (True, True, 1)
    shown = window.read("#result", "[one.dataset.ms, one.dataset.finds, one.dataset.misses]")
    assert shown == [[str(game.time_ms), str(game.turn), "1"]]
    window.wait_for("#game:not(.just-ended)")
    activate(window.wait_for("#result a[href$='/review/']"))
    window.wait_for("#step[data-turn='0']")


@pytest.mark.sample
def test_a_whole_game_by_mouse(window):
    play_through(window, pick=window.click, activate=lambda control: control.click())
    window.wait_for("#next").click()
    window.wait_for("#step[data-turn='1'] .missed")


def test_a_whole_game_by_key(window):
    play_through(window, pick=window.type, activate=lambda control: control.send_keys(Keys.ENTER))
    window.press(Keys.ARROW_RIGHT)
    window.wait_for("#step[data-turn='1'] .missed")


def test_a_script_error_is_noticed(window):
    window.open("/learn/")
    # The board's script throws on a page with no board, and the other one does not exist.
    for path in ("/static/games/js/play.js", "/static/missing.js"):
        window.run(
            """const script = document.createElement("script");
            document.head.append(Object.assign(script, { type: "module", src: arguments[0] }));""",
            path,
        )
        assert len(window.until(window.take_errors)) == 1
