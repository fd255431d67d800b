from tests.playing import begin, claim, finish
from tests.test_translation import (  # noqa: F401
    assert_translated,
    catalogue,
    in_pseudo_language,
    player,
    visit,
)

from .factories import MembershipFactory
from .test_boards import find_sets, join
from .test_progress import WRONG_IN_SHADING


def test_the_boards_and_the_progress_page(signed_in, player, clock):  # noqa: F811
    club = MembershipFactory(player=player, is_organiser=True, club__name="1").club
    pages = [club.get_absolute_url() + page for page in ("leaderboard/?mode=sprint30", "progress/")]
    empty = visit(signed_in, *pages)
    pupil = join(club, "2")
    find_sets(pupil, clock, 29, 9000)
    finish(begin(pupil, "sprint30"), clock)
    claim(begin(player, top=WRONG_IN_SHADING), WRONG_IN_SHADING)

    assert_translated(*empty, *visit(signed_in, *pages))
