"""What today's code makes of old games, where no release showed anything to compare with."""

from tests.upgrade import pages
from tests.upgrade.visitors import Visitor


def averages_and_levels(clock, story):
    ben, stranger = Visitor(clock, story["cookies"]["Ben"]), Visitor(clock)
    averages = {
        period: stranger.look(f"/leaderboards/?mode=junior&by=average&period={period}", _averages)
        for period in ("all", "week", "day")
    }
    levels = []
    # Nobody in the story has the twelve games that earn a level, so Ben adds to his three.
    for _ in range(9):
        game = ben.begin("junior")
        ben.wait(seconds=50)
        game.finish(pace_ms=1)
        levels.append(ben.look("/stats/?mode=junior", _level)["shows"])
    return {"averages": {key: seen["shows"] for key, seen in averages.items()}, "levels": levels}


def _averages(page):
    return {
        row.all("th")[0].text: average.text
        for row in page.all("tr")
        for average in row.all("summary")
    }


def _level(page):
    level = page.by_id("level")
    return level and pages.figures(level)[0]
