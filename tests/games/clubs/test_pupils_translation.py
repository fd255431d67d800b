from games.clubs.models import NAME_LENGTH
from tests.games.clubs.factories import MembershipFactory
from tests.games.clubs.test_pupils import cards_on
from tests.test_translation import (  # noqa: F401
    assert_translated,
    catalogue,
    in_pseudo_language,
    visit,
)


def test_the_pupils_pages_are_translated(client):
    organiser = MembershipFactory(is_organiser=True, player__username="1001", club__name="4")
    client.force_login(organiser.player)
    url = f"{organiser.club.get_absolute_url()}pupils/"
    seen = visit(client, url, f"{url}cards/")
    sheet = client.post(url, {"names": "小明\n小红", "checked": "on"})
    lists = ("小明", "- 明\t王\t9\n明\t王\t8\n\t\t7", "王, 明", "明, 红, 小红", "", "明\n" * 201)
    seen += [client.post(url, {"names": names}) for names in (*lists, "明" * (NAME_LENGTH + 1))]
    pupil = organiser.club.memberships.get(pupil_name="小明").pk
    seen += visit(client, url, f"{url}cards/", f"{url}{pupil}/rename/", f"{url}{pupil}/delete/")
    seen += [
        client.post(f"{url}cards/", {"pupil": pupil, "drawn_at": "2000-01-01"}),
        client.post(f"{url}{pupil}/rename/", {"name": "小红"}),
        client.post(f"{url}{pupil}/rename/", {"name": "明"}, follow=True),
        client.post(f"{url}{pupil}/delete/", follow=True),
    ]
    assert_translated(*seen)
    words = [word for card in cards_on(sheet).values() for word in card]
    assert_translated(sheet, but=words)
