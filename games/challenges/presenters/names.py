"""Sentences with a player's name in them."""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from accounts.models import User
from games.challenges.selectors import name_for


def marked(name: str) -> SafeString:
    """A browser's translator leaves it alone, and its script cannot reorder the words around it."""
    return format_html('<bdi translate="no">{}</bdi>', name)


def with_name(sentence: str, player: User | None, nickname: str, **words: object) -> SafeString:
    """Fill a translated sentence that has `%(name)s`, as HTML."""
    name = marked(name_for(sentence, player, nickname))
    filling = {key: escape(word) for key, word in words.items()} | {"name": name}
    return SafeString(escape(sentence) % filling)
