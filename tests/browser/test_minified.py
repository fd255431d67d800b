"""The scripts and styles as a real site serves them: minified, then hashed."""

import re

import pytest
from django.core.management import call_command
from django.test import override_settings
from playwright.sync_api import expect

from config.settings import STORAGES
from tests.browser.helpers import Screen
from tests.hosting.servers import ROOT

SCRIPTS = ROOT / "games/static/games/js"


@pytest.fixture(scope="module")
def collected_static(tmp_path_factory):
    folder = tmp_path_factory.mktemp("minified")
    with override_settings(STATIC_ROOT=folder, STORAGES=STORAGES):
        call_command("collectstatic", interactive=False, verbosity=0)
        yield folder


def test_a_whole_game_is_played_on_minified_scripts(page):
    page.goto("/")
    with page.expect_response(re.compile(r"/outbox\.\w{12}\.js$")) as outbox:
        page.get_by_role("button", name="Play now").click()
    screen = Screen(page).ready()
    assert len(outbox.value.body()) < (SCRIPTS / "outbox.js").stat().st_size * 0.8

    finds = screen.finish()

    expect(screen.result).to_have_attribute("data-finds", str(len(finds)))


def test_no_template_literal_is_inside_another_where_the_minifier_would_drop_its_spaces(
    collected_static,
):
    literals = [
        (literal, script)
        for script in ROOT.glob("[ag]*/**/static/*/js/*.js")
        for literal in re.findall(
            r"`[^`]*`", (collected_static.joinpath(*script.parts[-3:])).read_text()
        )
    ]
    assert literals
    for literal, script in literals:
        assert literal.count("{") == literal.count("}"), script.name
        assert literal in script.read_text()


def test_a_browser_reads_the_same_rules_from_each_minified_stylesheet(page, collected_static):
    rules_in = """(text) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(text);
      return [...sheet.cssRules].map((rule) => rule.cssText);
    }"""

    def rules(path):
        # A value with a variable in it is kept as it was written, with its spaces.
        read = page.evaluate(rules_in, path.read_text())
        return [re.sub(r"(?<=[,(/]) | (?=[)/])", "", " ".join(rule.split())) for rule in read]

    sources = list(ROOT.glob("[ag]*/**/static/*/css/*.css"))
    assert sources
    for source in sources:
        assert rules(collected_static.joinpath(*source.parts[-3:])) == rules(source), source.name
