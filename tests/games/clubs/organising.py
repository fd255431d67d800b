"""A club and the browsers of the people in it."""

from django.test import Client

from games.clubs.services import clubs
from tests.factories import UserFactory
from tests.games.clubs.factories import MembershipFactory


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def founded(name="Chess club", **founder):
    """The membership of a new club's organiser."""
    return clubs.make_club(UserFactory(**founder), name).memberships.get()


def joined(organiser, **membership):
    return MembershipFactory(club=organiser.club, **membership)


def url(member, page=""):
    return f"{member.club.get_absolute_url()}{page}"


def link(member):
    return f"/join/{member.club.join_code}/"


def organisers(club):
    return {one.player for one in club.memberships.active().filter(is_organiser=True)}
