"""Just enough of a DOM to read a response as a browser would."""

from dataclasses import dataclass, field
from html.parser import HTMLParser

_VOID = {"br", "col", "hr", "img", "input", "link", "meta"}


@dataclass
class Element:
    tag: str
    attrs: dict
    children: list = field(default_factory=list)

    def __getitem__(self, name):
        return self.attrs[name]

    def all(self, tag=None, having=None):
        """The descendants with this tag and attribute, in document order."""
        found = []
        for child in self.children:
            if isinstance(child, Element):
                if tag in {None, child.tag} and (having is None or having in child.attrs):
                    found.append(child)
                found += child.all(tag, having)
        return found

    def by_id(self, name):
        return next((one for one in self.all(having="id") if one["id"] == name), None)

    @property
    def text(self):
        parts = (child if isinstance(child, str) else child.text for child in self.children)
        return " ".join(" ".join(parts).split())

    @property
    def codes(self):
        return [button["data-card"] for button in self.all("button", "data-card")]


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("document", {})]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self.open.pop().tag == tag, f"</{tag}> closes something else"

    def handle_data(self, data):
        self.open[-1].children.append(data)


def read(response, status=200):
    assert response.status_code == status, f"{response.status_code} instead of {status}"
    parser = _Parser()
    parser.feed(response.text)
    parser.close()
    return parser.open[0]


def has_site_look(page):
    sheets = [link["href"] for link in page.all("link")]
    return "/static/games/css/base.css" in sheets and "Leaderboards" in page.all("nav")[0].text
