from games.engine import get_mode
from games.parts import Pace
from games.presenters.pace_chart import pace_chart


def test_any_number_of_games_of_any_length_share_the_axes():
    paces = [Pace("Ada", [1000, 4000]), Pace("Bo", [2000]), Pace("Cy", [])]

    chart = pace_chart(paces, get_mode("classic"))

    assert [line.points for line in chart.lines] == [
        "0.0,100.0 25.0,50.0 100.0,0.0",
        "0.0,100.0 50.0,50.0",
        "0.0,100.0",
    ]
    assert chart.splits[1] == (2, ["0:04.00", "\N{EN DASH}", "\N{EN DASH}"])


def test_blitz_is_drawn_over_its_whole_time():
    chart = pace_chart([Pace("Ada", [18_000])], get_mode("blitz"))

    assert chart.lines[0].end_x == "10.0"
    assert chart.time_ticks[-1] == ("100.0", "3:00")
