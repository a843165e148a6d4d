"""Somebody at a device. They see the page, and tap, drag and type; they never call the engine."""

import json
from importlib import import_module

from .browser import PHONE

PATIENCE = 60_000  # ms
SETTLED = """() => {
    if (document.querySelector("#screen[aria-busy=true]")) return false;
    const sheet = document.querySelector("#sheet[open] [data-sheet]");
    const state = document.querySelector("#play")?.dataset.state;
    return sheet ? sheet.dataset.sheet : ["acting", "covered", "over"].includes(state) && state;
}"""

# A control that has just appeared where the finger last was ignores that finger for a moment.
NOTE_TAPS = 'addEventListener("pointerdown", (e) => self.lastTap = [e.clientX, e.clientY], true)'
READY_FOR_TAP = """([x, y]) => !self.lastTap || Math.hypot(x - lastTap[0], y - lastTap[1]) > 40
    || !document.querySelector("[data-guarded]")"""
# A pointer that moves away ends that moment at once.
MOVE_AWAY = 'void dispatchEvent(new PointerEvent("pointermove", { clientX: -99, clientY: -99 }))'


class Person:
    # False moves the pointer away before each deliberate tap, which saves half a second a tap.
    waits_for_guard = True

    def __init__(self, browser, url, device=PHONE, settings=None, context=None, **options):
        """By default without a service worker and with reduced motion, which is much quicker."""
        options = {"service_workers": "block", "reduced_motion": "reduce", **device, **options}
        self.url, self.touch, self.errors = url, device.get("has_touch", False), []
        self.context = context or browser.new_context(**options)
        self.context.set_default_timeout(PATIENCE)
        if not context:
            stored = json.dumps({"format": 1, "pace": "fast", "sound": False, **(settings or {})})
            self.context.add_init_script(
                f"try {{ localStorage['joodi.settings'] ??= {json.dumps(stored)} }} catch {{}}"
            )
        self.page = self.context.new_page()
        self.page.add_init_script(NOTE_TAPS)
        self.page.on("console", self._hear)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def _hear(self, message):
        # The page looks in the browser's own cache first, and Chromium reports a miss there.
        if message.type == "error" and not message.text.endswith("net::ERR_CACHE_MISS"):
            self.errors.append(message.text)

    def open(self, route="#/"):
        self.page.goto(route if "://" in route else self.url + route)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        self.page.wait_for_selector("html[data-ready]", state="attached")
        return self

    def find(self, key):
        """The control drawn with this `key`; in the sheet, if one is open."""
        scope = ":is(#sheet[open], body:not(:has(#sheet[open])) #screen:not([aria-busy=true]))"
        return self.page.locator(f'{scope} [data-key="{key}"]')

    def press(self, *keys):
        for key in keys:
            self._skip_guard()
            (self.find(key).tap if self.touch else self.find(key).click)()

    def _skip_guard(self):
        if not self.waits_for_guard:
            self.page.evaluate(MOVE_AWAY)

    def text(self, selector):
        """What it says, without the marks that set the direction of names and notation."""
        said = self.page.locator(selector).first.inner_text()
        return said.translate(dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))

    def start(self, game, *choices, levels=(0, 0), names=()):
        """From the menu to the table. `choices` are set-up buttons; level 0 is a person."""
        self.set_up(game, *choices, levels=levels, names=names)
        self.press("start")
        return self.settle()

    def set_up(self, game, *choices, levels=(0, 0), names=()):
        self.press(game, *choices)
        for seat, level in enumerate(levels):
            self.find(f"level:{seat}").select_option(str(level))
        for seat, name in enumerate(names):
            self.find(f"name:{seat}").fill(name)

    # At a table.

    def settle(self):
        """Wait to be needed: "acting", "covered", "over", or the open sheet's name."""
        return self.page.wait_for_function(SETTLED).json_value()

    @property
    def step(self):
        return int(self.page.locator("#play").get_attribute("data-step"))

    def spots(self, prefix="", live=False):
        """The keys of what is on the canvas, as a screen reader finds them."""
        selector = f'[data-spot^="{prefix}"]' if prefix else "[data-spot]"
        found = self.page.locator(selector + "[data-live]" * live)
        return found.evaluate_all("spots => spots.map(spot => spot.dataset.spot)")

    def centre(self, spot):
        box = self.page.locator(f'[data-spot="{spot}"]').bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, *spots):
        for spot in spots:
            self.tap_at(*self.centre(spot))

    def tap_at(self, x, y):
        self._skip_guard()
        self.page.wait_for_function(READY_FOR_TAP, arg=[x, y])
        self.tap_blindly(x, y)

    def tap_blindly(self, x, y):
        """Without looking at what is there now, as the second tap of a double tap."""
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def drag(self, start, end, steps=4):
        """Each is a spot's key or a point of the window."""
        (x, y), (to_x, to_y) = (self.centre(p) if isinstance(p, str) else p for p in (start, end))
        self._skip_guard()
        self.page.wait_for_function(READY_FOR_TAP, arg=[x, y])
        if not self.touch:
            self.page.mouse.move(x, y)
            self.page.mouse.down()
            self.page.mouse.move(to_x, to_y, steps=steps)
            self.page.mouse.up()
            return
        finger = self.context.new_cdp_session(self.page)
        for n in range(steps + 1):
            point = {"x": x + (to_x - x) * n / steps, "y": y + (to_y - y) * n / steps}
            kind = "touchMove" if n else "touchStart"
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        finger.detach()

    def take_turn(self, game):
        """Do the one thing that is asked for now. False once the match is over."""
        state = self.settle()
        assert not self.errors, self.errors
        if state in ("over", "result"):
            return False
        if state == "acting":
            driver(game).act(self)
        else:
            self.press({"covered": "lift", "round": "next-round"}[state])
        return True

    def play(self, game, turns=2000):
        """Play for so many turns, or to the end. True if it ended."""
        return not all(self.take_turn(game) for _ in range(turns))

    def shared_link(self):
        self.press("match-menu", "share")
        link = self.page.locator("#link").input_value()
        self.press("close")
        return link


def driver(game):
    """`drivers/<game>.py` has `SHORT`, the set-up buttons for a short match, and `act(person)`,
    which acts once for the seat to act by what the page shows, well enough to end a match."""
    return import_module(f"support.drivers.{game}")


class KeyboardPerson(Person):
    """The same person with no pointer: Tab is taken as read, Enter is real."""

    def press(self, *keys):
        for key in keys:
            self.find(key).press("Enter")

    def tap(self, *spots):
        for spot in spots:
            self.page.locator(f'[data-spot="{spot}"]').press("Enter")

    def tap_at(self, *_):
        raise AssertionError("this person has no pointer")

    drag = tap_blindly = tap_at
