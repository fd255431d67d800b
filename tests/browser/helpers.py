"""Plays as a person does: by reading the cards on the screen, with no help from the engine."""

from itertools import combinations, product

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect

from games.engine import parse_code
from tests.factories import PASSWORD
from tests.playing import deal_game


def size(width, height):
    return {"width": width, "height": height}


# Generous, because only a failing test waits this long.
PATIENCE_MS = 20_000

LAPTOP = size(1280, 720)
PHONE = size(390, 844)
SMALL_PHONE = size(320, 568)
TOUCH = {"viewport": PHONE, "has_touch": True, "is_mobile": True}

_OUTBOX = """async () => {
  const { outbox } = await import(document.querySelector("script[src*='/play.']").src);
  return outbox;
}"""
_AXE_OPTIONS = {
    "resultTypes": ["violations"],
    "preload": False,
    "rules": {"target-size": {"enabled": True}, "duplicate-id": {"enabled": True}},
}


def sign_in(page, user):
    """Hand the browser a session, which is quicker than the form."""
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    cookie = {"name": name, "value": client.cookies[name].value, "domain": "localhost", "path": "/"}
    page.context.add_cookies([cookie])


def fill_sign_in(page, user):
    page.locator("[name=login]").fill(user.username)
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()


def fill_sign_up(page, username):
    page.locator("[name=username]").fill(username)
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()


def prefer(user, **preferences):
    for name, value in preferences.items():
        setattr(user, name, value)
    user.save()


def stop_timers(page):
    """What the page shows only briefly then stays until `page.clock.run_for`."""
    page.clock.install()
    page.clock.pause_at((page.evaluate("Date.now()") + PATIENCE_MS) / 1000)


def boxes(locator):
    return locator.evaluate_all("all => all.map(one => one.getBoundingClientRect().toJSON())")


def style_of(locator, name, pseudo=None):
    script = "(one, [name, pseudo]) => getComputedStyle(one, pseudo).getPropertyValue(name)"
    return locator.evaluate(script, [name, pseudo])


def axe_violations(page):
    """What axe finds on the page as it is now, a line for each element."""
    page.wait_for_load_state()
    # `Axe.run` would load its script again for each audit of a page, and send back every pass.
    if page.evaluate("window.axe === undefined"):
        page.evaluate(Axe().axe_script)
    violations = page.evaluate("async all => (await axe.run(all)).violations", _AXE_OPTIONS)
    return [f"{rule['id']}: {node['html'][:160]}" for rule in violations for node in rule["nodes"]]


def set_text_size(page, text_px):
    """Unlike a style on the page, the browser's setting also moves the media queries."""
    session = page.context.new_cdp_session(page)
    session.send("Page.enable")
    session.send("Page.setFontSizes", {"fontSizes": {"standard": text_px}})


def is_set(codes):
    return all(len(set(values)) != 2 for values in zip(*codes, strict=True))


def is_ultra(codes):
    """Two pairs need the same third card when their features have the same sums, modulo 3."""

    def sums(first, second):
        return [(int(x) + int(y)) % 3 for x, y in zip(first, second, strict=True)]

    a, b, c, d = codes
    return sums(a, b) == sums(c, d) or sums(a, c) == sums(b, d) or sums(a, d) == sums(b, c)


def is_ghost(codes):
    return all(sum(map(int, values)) % 3 == 0 for values in zip(*codes, strict=True))


class Screen:
    """The game on one page."""

    def __init__(self, page):
        self.page = page
        self.cards = page.locator("#board button[data-card]")
        self.picked = page.locator("#play [aria-pressed=true]")
        self.message = page.locator("#message")
        self.notice = page.locator("#notice")
        self.clock = page.locator("#clock")
        self.result = page.locator("#result")

    @classmethod
    def deal(cls, page, player, mode="classic", top=()):
        """Open a new game on a page that is signed in as `player`."""
        return cls.open(page, deal_game(player, mode, top=tuple(map(parse_code, top))))

    @classmethod
    def open(cls, page, game):
        """The page's opening request has its answer, so it cannot race what the test does next."""
        page.goto(game.get_absolute_url())
        return cls(page).ready().await_replies()

    def ready(self):
        expect(self.cards.first).to_be_visible()
        self.page.wait_for_load_state()
        return self

    def await_replies(self):
        """Wait until the page has shown the answer to each move, its own catching up included."""
        outbox = self.page.evaluate_handle(_OUTBOX)
        self.page.wait_for_function("outbox => outbox.isIdle", arg=outbox)
        return self

    def codes(self, group="#board"):
        cards = self.page.locator(f"{group} button[data-card]")
        return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def card(self, code):
        return self.page.locator(f'#play button[data-card="{code}"]')

    def centre(self, code):
        return self.page.evaluate(
            """code => {
              const box = document.querySelector(`[data-card="${code}"]`).getBoundingClientRect();
              return [box.x + box.width / 2, box.y + box.height / 2];
            }""",
            code,
        )

    def claims(self):
        """Every claim that the cards on show allow."""
        board, previous = self.codes(), self.codes("#chain")
        size = int(self.page.locator("#play").get_attribute("data-claim-size"))
        picks = combinations(board, size)
        if previous:
            links = combinations(previous, size - 2)
            picks = (some + pair for some, pair in product(links, combinations(board, 2)))
        return list(filter({3: is_set, 4: is_ultra, 6: is_ghost}[size], picks))

    def picked_codes(self):
        return set(self.picked.evaluate_all("cards => cards.map(card => card.dataset.card)"))

    def non_set(self):
        return next(codes for codes in combinations(self.codes(), 3) if not is_set(codes))

    def pick(self, codes):
        for code in codes:
            self.page.mouse.click(*self.centre(code))

    def tap(self, codes):
        for code in codes:
            self.page.touchscreen.tap(*self.centre(code))

    def type(self, codes):
        for code in codes:
            self.page.keyboard.press(self.card(code).get_attribute("aria-keyshortcuts"))

    def turn(self):
        return int(self.page.locator("#state").get_attribute("data-turn"))

    def await_turn(self, turn):
        """Wait until that many finds are on show, in the game or in its result."""
        self.page.wait_for_selector(f'#state[data-turn="{turn}"], #result[data-finds="{turn}"]')

    def find(self, codes=None, *, using=None):
        turn, codes = self.turn(), codes or self.claims()[0]
        (using or self.pick)(codes)
        self.await_turn(turn + 1)
        return codes

    def finish(self, *, using=None):
        """Play to the result, and return the finds made on the way."""
        finds = []
        while not self.result.count():
            cards_stay = self.page.locator("#found").count()
            fresh = (codes for codes in self.claims() if not (cards_stay and codes in finds))
            finds.append(self.find(next(fresh), using=using))
        return finds

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
