"""Just enough of Playwright's page, over plain WebDriver, for the same people to play in it."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from support.person import PATIENCE, Person

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
BROWSERS = {
    "firefox": (
        ["geckodriver"],
        {"moz:firefoxOptions": {"binary": FIREFOX, "args": ["-headless"]}},
    ),
    "webkit": (["xvfb-run", "--auto-servernum", "WebKitWebDriver"], {}),
}
WATCH_ERRORS = """() => {
    window.errors = [];
    console.error = (text) => errors.push(String(text));
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
}"""


def until(look):
    deadline = time.monotonic() + PATIENCE / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.05)
    return found


class Page:
    def __init__(self, address):
        self.address, self.mouse = address, Mouse(self)

    def send(self, path, body=None, method=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(
            self.address + path, data, {"Content-Type": "application/json"}, method=method
        )
        try:
            return json.load(build_opener(ProxyHandler({})).open(request))["value"]
        except HTTPError as error:
            raise AssertionError(error.read().decode()) from None

    def goto(self, url):
        self.send("/url", {"url": url})

    def reload(self):
        self.send("/refresh", {})

    def evaluate(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self.send("/execute/sync", {"script": script, "args": arguments})

    def wait_for_function(self, function, arg=None):
        value = until(lambda: self.evaluate(function, arg))
        return SimpleNamespace(json_value=lambda: value)

    def wait_for_selector(self, selector, **_):
        until(self.locator(selector).count)

    def locator(self, selector):
        return Locator(self, selector)

    def screenshot(self):
        return base64.b64decode(self.send("/screenshot"))


class Mouse:
    """A gesture is sent whole, when the button comes up."""

    def __init__(self, page):
        self.page, self.actions = page, []

    def move(self, x, y, **_):
        self.actions.append({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 30})

    def down(self):
        self.actions.append({"type": "pointerDown", "button": 0})

    def up(self):
        actions, self.actions = [*self.actions, {"type": "pointerUp", "button": 0}], []
        self.page.send(
            "/actions", {"actions": [{"type": "pointer", "id": "m", "actions": actions}]}
        )

    def click(self, x, y):
        self.move(x, y)
        self.down()
        self.up()


class Locator:
    def __init__(self, page, selector):
        self.page, self.selector = page, selector

    def evaluate_all(self, function):
        return self.page.evaluate(
            f"s => ({function})([...document.querySelectorAll(s)])", self.selector
        )

    def _first(self, expression):
        return until(lambda: self.evaluate_all(f"all => all.map(e => [{expression}])"))[0][0]

    def count(self):
        return self.evaluate_all("all => all.length")

    def all_inner_texts(self):
        return self.evaluate_all("all => all.map(e => e.innerText)")

    def get_attribute(self, name):
        return self._first(f"e.getAttribute('{name}')")

    def bounding_box(self):
        return self._first("e.getBoundingClientRect().toJSON()")

    def click(self):
        until(lambda: self.page.evaluate("() => !document.getAnimations().length"))
        self._first("e.scrollIntoView({ block: 'center' })")
        box = self.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def select_option(self, value):
        self._first(
            f"(e.value = '{value}', e.dispatchEvent(new Event('change', {{ bubbles: true }})))"
        )


class Visitor(Person):
    def __init__(self, page, url):
        self.page, self.url, self.touch = page, url, False

    def ready(self):
        super().ready()
        self.page.evaluate(WATCH_ERRORS)
        return self

    @property
    def errors(self):
        return self.page.evaluate("() => window.errors")


@contextmanager
def opened(name):
    command, capabilities = BROWSERS[name]
    if not all(map(shutil.which, (command[0], command[-1]))):
        pytest.skip(f"{' '.join(command)} is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    driver = subprocess.Popen([*command, f"--port={port}"], start_new_session=True, **quiet)
    page = Page(f"http://127.0.0.1:{port}")

    def listening():
        with suppress(URLError):
            return page.send("/status")

    try:
        until(listening)
        session = page.send("/session", {"capabilities": {"alwaysMatch": capabilities}})
        page.address += f"/session/{session['sessionId']}"
        yield page
        page.send("", method="DELETE")
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        driver.wait()
