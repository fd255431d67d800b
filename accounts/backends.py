from typing import Any

from allauth.account import auth_backends
from django.http import HttpRequest

from accounts import emails
from accounts.models import User
from accounts.players import active_user


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User | None:
        # Given an email, allauth would try every account that has ever typed it in.
        named = emails.account_for(emails.login_in(credentials))
        user: User | None = super().authenticate(
            request, username=named and named.username, password=credentials.get("password")
        )
        return user

    def get_user(self, user_id: int) -> User | None:
        return active_user(user_id)
