"""Firefox and WebKit under Selenium, with the drivers that are on PATH."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

from joodi_tools.site import built
from support.browser import hosted

from .selenium_page import Visitor


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # it reaches only loopback, by number
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a display of its own."""
    path, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            environment = {**os.environ, "DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=environment)
            with webdriver.WebKitGTK(
                options=webdriver.WebKitGTKOptions(), service=service
            ) as driver:
                yield driver
        finally:
            display.terminate()


@pytest.fixture(params=[firefox, webkit], ids=["firefox", "webkit"])
def driver(request, monkeypatch):
    # Selenium Manager is not run for a driver whose path is given. If it were, it would stay quiet.
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with request.param() as driver:
        yield driver


@pytest.fixture
def host():
    with hosted(built()) as server:
        yield server


@pytest.fixture
def person(driver, host):
    return Visitor(driver, host.url)
