import factory
from factory.django import DjangoModelFactory

from games.clubs.models import Club, Membership
from tests.factories import UserFactory


class ClubFactory(DjangoModelFactory):
    class Meta:
        model = Club

    name = factory.Sequence(lambda n: f"Class {n}")


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    class Params:
        pupil = factory.Trait(
            player=factory.SubFactory(UserFactory, pupil=True),
            pupil_name=factory.Sequence(lambda n: f"Pupil {n}"),
        )

    club = factory.SubFactory(ClubFactory)
    player = factory.SubFactory(UserFactory)
