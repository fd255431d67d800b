import pytest

from games.clubs.services.rounds import close_round
from tests.games.challenges.attempts import browser_of
from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.rounds import begin_round, finish_round, new_round, pupil_of
from tests.playing import finish, miss
from tests.test_translation import (  # noqa: F401
    assert_translated,
    catalogue,
    in_pseudo_language,
    visit,
)


@pytest.mark.parametrize("is_relaxed", [False, True])
def test_a_round_is_translated_from_its_start_to_its_close(clock, is_relaxed):
    teacher = MembershipFactory(is_organiser=True, player__username="1001", club__name="5")
    client, listing = browser_of(teacher.player), f"{teacher.club.get_absolute_url()}rounds/"
    seen = visit(client, listing)
    round_ = new_round(teacher, is_relaxed=is_relaxed)
    url = round_.get_absolute_url()
    pages = ("/", listing, url, f"{url}projector/?times=shown", f"{url}projector/?times=hidden")
    seen += visit(client, *pages)
    finish_round(pupil_of(teacher.club, "1002"), round_, clock)
    game = begin_round(teacher, round_)
    for _ in range(3):
        miss(game)
    clock.advance(seconds=70)
    seen += visit(client, *pages, f"{listing}stuck/", game.get_absolute_url())
    finish(game, clock)
    close_round(round_)
    seen += visit(client, *pages, game.get_absolute_url(), f"{game.get_absolute_url()}review/")
    assert_translated(*seen)
