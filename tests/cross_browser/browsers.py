"""Starts Firefox and WebKit. Selenium drives them, as Playwright takes only builds of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

FIREFOX_PREFERENCES = {
    # These two are off by default on Linux, and each can take input away from the board.
    "accessibility.typeaheadfind": True,
    "general.autoScroll": True,
}


def _program(*names, hint):
    for name in names:
        if path := shutil.which(name):
            return path
    message = f"These tests need {names[0]}. Get it with `{hint}`."
    if os.environ.get("CI"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox", hint="apt install firefox-esr")
    options.add_argument("-headless")
    for name, value in FIREFOX_PREFERENCES.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(
        _program("geckodriver", hint="micromamba install -c conda-forge geckodriver"),
        # This lets a test reach the interface that screen readers use.
        service_args=["--allow-system-access"],
    )
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _display():
    """WebKit has no headless mode, so it gets a screen that nobody sees."""
    xvfb = _program("Xvfb", hint="apt install xvfb")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    path = _program("WebKitWebDriver", hint="apt install webkit2gtk-driver")
    with _display() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver
