"""The site's sections, and which of them a page belongs to."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext


class SectionLink(NamedTuple):
    label: str
    url: str
    current: str
    """Its `aria-current`: "page" on the section's own page, "true" on a page within it."""


class Navigation(NamedTuple):
    sections: list[SectionLink]
    settings: SectionLink


# A page belongs to the section whose address begins its own, unless it is named here.
_SECTION_OF_ROUTE = {
    "game": "home",
    "new_game": "home",
    "challenge_from_game": "home",
    "profile": "leaderboards",
    "account_change_password": "settings",
    "account_email": "settings",
    "delete_account": "settings",
}
# The same for a route and every address under it. The first that fits counts.
_SECTION_OF_BRANCH = {
    "modes": "home",
    "challenges": "home",
    "course": "train",
    "learn": "home",
    "history": "stats",
    "join_by_code": "clubs",
}


def present_navigation(path: str, route: str) -> Navigation:
    """`route` is the name of the URL pattern that `path` matched, if it matched one."""
    branches = (name for root, name in _SECTION_OF_BRANCH.items() if path.startswith(reverse(root)))
    section = _SECTION_OF_ROUTE.get(route) or next(branches, None)

    def link(name: str, label: str) -> SectionLink:
        url = reverse(name)
        is_within = section == name if section else name != "home" and path.startswith(url)
        return SectionLink(label, url, "page" if path == url else "true" if is_within else "")

    return Navigation(
        sections=[
            link("home", gettext("Play")),
            link("daily_page", gettext("Daily")),
            link("train", gettext("Train")),
            link("stats", gettext("Stats")),
            link("leaderboards", gettext("Leaderboards")),
            link("clubs", gettext("Clubs")),
        ],
        settings=link("settings", gettext("Settings")),
    )
