from allauth.account import auth_backends

from accounts.models import User
from accounts.players import active_user


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return active_user(user_id)
