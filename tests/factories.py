import factory
from factory.django import DjangoModelFactory, Password

from accounts.models import User
from tests.password import PASSWORD


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    class Params:
        guest = factory.Trait(kind=User.Kind.GUEST, password=Password(None))
        pupil = factory.Trait(
            kind=User.Kind.PUPIL,
            username=factory.Sequence(lambda n: f"pupil.{n}"),
            password=Password(None),
            is_private=True,
        )
        admin = factory.Trait(is_staff=True, is_superuser=True)

    username = factory.Sequence(lambda n: f"player{n}")
    password = Password(PASSWORD)
