"""Plays through Selenium, by reading the cards on the screen."""

from contextlib import contextmanager
from itertools import combinations

from django.conf import settings
from django.test import Client
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from games.engine import parse_code
from tests.browser.helpers import LAPTOP, PATIENCE_MS, is_set
from tests.playing import deal_game

CARDS = "#board button[data-card]"
# A press before the scripts have run is lost, and leaving a page cuts short what it is loading.
MATCH_ONCE_LOADED = """
const styles = [...document.querySelectorAll("link[rel=stylesheet]")];
const isLoaded = document.readyState === "complete" && styles.every((link) => link.sheet);
return isLoaded && document.querySelector(arguments[0]);
"""


class Window:
    def __init__(self, driver, site, player):
        self.driver, self.site, self.player = driver, site, player
        self.run = driver.execute_script
        driver.set_window_size(**LAPTOP)
        client = Client()
        client.force_login(player)
        name = settings.SESSION_COOKIE_NAME
        # A cookie can be set only for the site on show.
        self.open("/healthz")
        driver.add_cookie({"name": name, "value": client.cookies[name].value, "path": "/"})
        # The last test's page may have left claims here, and errors from being closed.
        self.run("localStorage.clear(); sessionStorage.clear()")

    def open(self, path):
        self.driver.get(self.site + path)

    def deal(self, mode="classic", top=()):
        game = deal_game(self.player, mode, top=tuple(map(parse_code, top)))
        self.open(game.get_absolute_url())
        self.wait_for(CARDS)
        return game

    def take_errors(self):
        """This fails if no page has been noting them."""
        script = "const { errors } = sessionStorage; sessionStorage.errors = ''; return errors"
        return self.run(script).splitlines()

    def until(self, condition, message=""):
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, poll_frequency=0.03)
        return wait.until(lambda _: condition(), message)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def wait_for(self, selector):
        """The first match, once its page has finished loading."""
        message = f"Nothing matches {selector}"
        return self.until(lambda: self.run(MATCH_ONCE_LOADED, selector), message)

    def read(self, selector, expression):
        """The value of `expression` for each match, which it knows as `one`."""
        script = f"return [...document.querySelectorAll(arguments[0])].map(one => {expression})"
        return self.run(script, selector)

    def boxes(self, selector):
        return self.read(selector, "one.getBoundingClientRect().toJSON()")

    def card(self, code):
        return self.wait_for(f'#play button[data-card="{code}"]')

    def codes(self):
        return self.read(CARDS, "one.dataset.card")

    def picked_codes(self):
        return set(self.read(f"{CARDS}[aria-pressed=true]", "one.dataset.card"))

    def actions(self):
        return ActionChains(self.driver, duration=0)

    def click(self, codes):
        actions = self.actions()
        for code in codes:
            actions.click(self.card(code))
        actions.perform()

    def press(self, *keys):
        self.actions().send_keys(*keys).perform()

    def type(self, codes):
        self.press(*(self.card(code).get_dom_attribute("aria-keyshortcuts") for code in codes))

    def miss(self, using):
        using(next(codes for codes in combinations(self.codes(), 3) if not is_set(codes)))
        self.wait_for("#state[data-outcome=miss]")

    def find(self, using):
        turn = int(self.read("#state", "one.dataset.turn")[0]) + 1
        using(next(filter(is_set, combinations(self.codes(), 3))))
        self.wait_for(f'#state[data-turn="{turn}"], #result[data-finds="{turn}"]')

    def finish(self, using):
        while not self.all("#result"):
            self.find(using)
        # Leaving before the result's details have come would make htmx log an error.
        self.wait_for("#add-ons")

    @contextmanager
    def firefox_itself(self):
        """Scripts run in Firefox's own window, not in the page."""
        with self.driver.context(self.driver.CONTEXT_CHROME):
            yield
