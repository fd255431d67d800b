"""Django's sessions in the database, read with a prepared query."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from config.common.claim_sql import Given, Prepared
from config.common.pacing import paced_batches

# Signing in changes a session's key but keeps its data, so the guest can be found afterwards.
GUEST_KEY = "guest_id"

_DATA = Prepared(
    Session.objects.filter(
        session_key=Given("key", CharField()), expire_date__gt=Given("now", DateTimeField())
    ).values_list("session_data")
)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for (data,) in _DATA.rows(key=self.session_key, now=timezone.now()):
            return self.decode(data)
        # As every session engine must, forget a key that is unknown or has expired.
        self._session_key = None
        return {}

    def flush(self) -> None:
        """Django empties a session whose sign-in has lapsed, but a guest may have played since."""
        guest_id = self.get(GUEST_KEY)
        super().flush()
        if guest_id:
            self[GUEST_KEY] = guest_id

    @classmethod
    def clear_expired(cls) -> None:
        """Django deletes them all in one statement, for which every claim would wait."""
        expired = Session.objects.filter(expire_date__lt=timezone.now())
        for keys in paced_batches(list(expired.values_list("pk", flat=True))):
            expired.filter(pk__in=keys).delete()
