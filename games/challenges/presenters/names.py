"""Sentences with a player's name in them."""

from django.utils.html import escape
from django.utils.safestring import SafeString

from accounts.models import User
from config.common.names import named
from games.challenges.selectors import name_for


def with_name(sentence: str, player: User | None, nickname: str, **words: object) -> SafeString:
    """Fill a translated sentence that has `%(name)s`, as HTML."""
    name = named("{name}", name=name_for(sentence, player, nickname))
    filling = {key: escape(word) for key, word in words.items()} | {"name": name}
    return SafeString(escape(sentence) % filling)
