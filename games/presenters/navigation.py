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
    main: list[SectionLink]
    more: list[SectionLink]
    """The sections that a narrow screen folds into a menu."""

    settings: SectionLink

    @property
    def is_in_more(self) -> bool:
        return any(link.current for link in self.more)


# A page belongs to the section whose address begins its own, unless its route is named here.
_SECTION_OF_ROUTE = {
    "game": "home",
    "new_game": "home",
    "profile": "leaderboards",
    "challenge_from_game": "challenges",
    "join": "clubs",
    "join_by_code": "clubs",
    "account_change_password": "settings",
    "account_email": "settings",
    "delete_account": "settings",
}


def present_navigation(path: str, route: str) -> Navigation:
    """`route` is the name of the URL pattern that `path` matched, if it matched one."""

    def link(name: str, label: str) -> SectionLink:
        url = reverse(name)
        if route in _SECTION_OF_ROUTE:
            is_within = _SECTION_OF_ROUTE[route] == name
        else:
            is_within = name != "home" and path.startswith(url)
        return SectionLink(label, url, "page" if path == url else "true" if is_within else "")

    return Navigation(
        main=[
            link("home", gettext("Play")),
            link("daily_page", gettext("Daily")),
            link("train", gettext("Train")),
        ],
        more=[
            link("challenges", gettext("Challenges")),
            link("clubs", gettext("Clubs")),
            link("learn", gettext("Learn")),
            link("stats", gettext("Stats")),
            link("history", gettext("History")),
            link("leaderboards", gettext("Leaderboards")),
        ],
        settings=link("settings", gettext("Settings")),
    )
