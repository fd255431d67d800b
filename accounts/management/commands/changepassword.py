"""Django's command saves the whole row as it was before the prompt, which would undo a ban."""

import getpass
from typing import Any

from django.contrib.auth.forms import SetPasswordForm
from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from accounts.models import PUPILS_HAVE_CARDS, User
from accounts.passwords import reset_password

_TRIES = 3


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> str:
        name = options["username"] or getpass.getuser()
        try:
            user = User.objects.get_by_natural_key(name)
        except User.DoesNotExist:
            raise CommandError(f"user '{name}' does not exist") from None
        if user.is_pupil:
            raise CommandError(PUPILS_HAVE_CARDS)
        if user.kind != User.Kind.MEMBER:
            raise CommandError("Guests and simulated players cannot sign in.")

        self.stdout.write(f"Changing password for user '{user}'")
        for _ in range(_TRIES):
            first, second = getpass.getpass("Password: "), getpass.getpass("Password (again): ")
            form = SetPasswordForm(user, {"new_password1": first, "new_password2": second})
            if form.is_valid():
                reset_password(user, first)
                return f"Password changed successfully for user '{user}'"
            for errors in form.errors.values():
                self.stderr.write("\n".join(map(str, errors)))
        raise CommandError(f"Aborting password change for user '{user}' after {_TRIES} attempts")
