"""One small site that has every kind of page. A new page joins the audits with a line here."""

from typing import NamedTuple

from accounts.models import User
from games.challenges.models import Challenge
from games.clubs.services.cards import issue_card
from games.models import Game
from tests import playing
from tests.factories import UserFactory
from tests.games.clubs.organising import browser_of, founded, joined, link, url
from tests.games.clubs.rounds import finish_round, new_round, pupil_of
from tests.games.training.drilling import play_with_slow_boards

MISSING = "/no-such-page/"


class Visit(NamedTuple):
    player: User | None
    paths: list[str]


def _play(client, address, clock, find_ms=2340, **fields):
    """Post to an address that starts a game, and play that game out."""
    path = client.post(address, fields).url
    client.post(f"{path}start/")
    playing.finish(Game.objects.get(uuid=path.split("/")[2]), clock, find_ms)
    return path


def every_page(clock):
    """Who opens which pages. Times have fractions, so that decimals show."""
    teacher = founded("Ajedrez", username="ada")
    ada, client = teacher.player, browser_of(teacher.player)
    for find_ms in (3130, 2270, 2510):
        game = playing.begin(ada, "sprint10")
        playing.miss(game)
        result = playing.finish(game, clock, find_ms).get_absolute_url()
    play_with_slow_boards(ada, clock, slow_turns=(2, 4, 6))
    daily = playing.play(ada, clock, "daily", 4170).get_absolute_url()
    drill = _play(client, "/train/new/", clock, drill="third")

    challenge = client.post(f"{result}challenge/").url
    rival = UserFactory(username="bob")
    attempt = _play(browser_of(rival), f"{challenge}play/", clock)
    entry = Challenge.objects.get().entries.get(player=rival)

    pupil, member = pupil_of(teacher.club, "Ming"), joined(teacher, player=rival)
    round_ = new_round(teacher)
    finish_round(pupil, round_, clock, 2730)
    card = issue_card(pupil)
    pupil.player.refresh_from_db()
    running = playing.deal_game(ada, "sprint10").get_absolute_url()

    club_pages = (
        *("", "leaderboard/?mode=sprint10", "progress/", "rounds/", "delete/"),
        *("standings/", "settings/", "pupils/move/"),
        *("pupils/", "pupils/cards/", f"pupils/{pupil.pk}/rename/", f"pupils/{pupil.pk}/delete/"),
        *(f"members/{pupil.pk}/", f"members/{member.pk}/", f"members/{member.pk}/remove/"),
    )
    for_visitors = [
        *("/", "/learn/?exercise=1&card=2101", "/games/", "/stats/", "/daily/", "/train/"),
        *("/learn/method/", "/learn/method/third-card/2/", "/learn/method/biggest-group/1/"),
        *("/modes/", "/learn/modes/memory/", "/learn/modes/ghost/"),
        *("/print/?kind=third&seed=1", "/print/?kind=six&level=junior&ink=black&seed=1"),
        *("/accounts/signup/", "/accounts/login/", "/accounts/password/reset/"),
        *("/accounts/password/reset/key/1-used/", "/accounts/password/reset/key/done/"),
        *("/accounts/settings/", "/accounts/language/", "/card/", "/join/", "/privacy/"),
        *(challenge, link(teacher), f"/card/{card.key}/", MISSING),
    ]
    for_members = [
        *("/", "/games/", "/stats/?mode=sprint10", "/daily/", "/train/", "/players/ada/"),
        "/modes/",
        "/games/?occasion=free&from=2020-01-01",
        *(running, result, f"{result}review/", daily, drill),
        *("/leaderboards/?mode=sprint10", "/leaderboards/?mode=daily"),
        "/leaderboards/?mode=sprint10&by=average",
        *("/challenges/", challenge, f"{challenge}against/{entry.pk}/"),
        *("/clubs/", *(url(teacher, page) for page in club_pages)),
        *(round_.get_absolute_url(), f"{round_.get_absolute_url()}projector/"),
        *("/accounts/settings/", "/accounts/password/change/", "/accounts/delete/"),
        "/accounts/logout/",
    ]
    return [
        Visit(None, for_visitors),
        Visit(ada, for_members),
        Visit(rival, [attempt]),
        Visit(pupil.player, ["/", url(pupil)]),
    ]
