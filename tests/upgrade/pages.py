"""Reads the facts off a page, and leaves its wording and layout behind.

If a redesign moves a fact to other markup, change its reader here. The recorded facts stay.
"""

import re
from urllib.parse import urlsplit

from tests.games.views.markup import read

_FIGURE = re.compile(r"\d+(?:[:.]\d+)*")
_SUBJECT = re.compile(r"/games/([0-9a-f-]{36})/|/players/([\w-]+)/")


def figures(*elements):
    return [figure for element in elements for figure in _FIGURE.findall(element.text)]


def _subjects(element):
    """The games and players that are linked to."""
    matches = (_SUBJECT.match(link["href"]) for link in element.all("a", "href"))
    return list(dict.fromkeys(match[1] or match[2] for match in matches if match))


def _of_class(element, name):
    return [one for one in element.all(having="class") if name in one["class"].split()]


def _codes(page, name):
    element = page.by_id(name)
    return element.codes if element else []


def game(page):
    result = page.by_id("result")
    return {
        "board": _codes(page, "board"),
        "chain": _codes(page, "chain"),
        "given": [card["data-given"] for card in page.all(having="data-given")],
        "result": result and {key: int(result[f"data-{key}"]) for key in ("ms", "finds", "misses")},
    }


def review(page):
    if not (step := page.by_id("step")):
        return None
    cards = step.all(having="data-code")
    return {
        "turn": int(step["data-turn"]),
        "boards": int(step["data-boards"]),
        "cards": " ".join(card["data-code"] for card in cards),
        "taken": [card["data-code"] for card in _of_class(step, "taken")],
        "hinted": [card["data-code"] for card in _of_class(step, "hinted")],
        "other_sets": sorted(one["data-show"] for one in step.all(having="data-show")),
        "misses": len(_of_class(step, "missed")),
    }


def rows(page):
    """The games or players in a table, in order, with each one's rank, result and counts."""
    found = []
    for row in page.all("tr"):
        if subjects := _subjects(row):
            cells = [cell for cell in row.all("td") if _FIGURE.fullmatch(cell.text)]
            shown = sorted(set(figures(*row.all("a"), *cells)))
            found.append({"about": sorted(subjects), "figures": shown})
    return found


def entries(page):
    """The table of a challenge or a round: each player's name, rank and result."""
    return [
        {"name": row.all("bdi")[0].text, "figures": figures(*row.all("td"))}
        for row in page.by_id("entries").all("tr")
    ]


def cards(page):
    """What is printed on each card of a sheet, by its pupil's name."""
    return {
        card.all("h3")[0].text: {
            "link": urlsplit(card["data-link"])._replace(scheme="", netloc="").geturl(),
            "words": _of_class(card, "card-words")[0].text,
        }
        for card in page.all("li", "data-link")
    }


def stats(page):
    """A note under a figure is wording, even if it holds a number."""
    notes = _of_class(page, "help")
    return {"figures": figures(*(one for one in page.all("dd") if one not in notes))}


def settings(page):
    """Whose settings they are, and what the form would send."""
    fields = {}
    for field in page.all("input", "name"):
        if field.attrs.get("type") == "checkbox":
            fields[field["name"]] = "checked" in field.attrs
        elif field.attrs.get("type") == "color" or "checked" in field.attrs:
            fields[field["name"]] = field["value"]
    return {"signed_in_as": _subjects(page.all("header")[0]), "fields": fields}


def admin_list(page):
    links = (link["href"].partition("?")[0] for link in page.by_id("result_list").all("a", "href"))
    return [link for link in links if link.endswith("/change/")]


def facts(response, reader):
    if response.status_code == 200:
        return {"status": 200, "shows": reader(read(response))}
    return {"status": response.status_code, "leads_to": response.headers.get("Location")}
