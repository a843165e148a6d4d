"""Memory over 50 matches in one tab: `python -m bench.speed.memory`.

Each match is started from the menu, played for two turns and resigned. The first ten load every
game's code, and give the baseline.
"""

from __future__ import annotations

import argparse

from playwright.sync_api import sync_playwright

from joodi.engines.core.registry import GAMES
from joodi_tools.site import built
from support import browser
from support.person import Person

from . import report

WARM_UP, MATCHES = 10, 50
PYTHON = """async () => {
    const python = await joodi.python;
    const objects = python.runPython("import gc; gc.collect(); len(gc.get_objects())");
    return { "Python objects": objects, "WebAssembly memory": python._module.HEAP8.length };
}"""


def play(person: Person, count: int) -> None:
    for number in range(count):
        game = GAMES[number % len(GAMES)]
        person.start(game)
        if not person.play(game, turns=2):
            if person.settle() == "covered":
                person.take_turn(game)
                person.settle()
            person.press("match-menu", "resign", "confirm")
            person.settle()
        person.press("menu")
        # wait_for_selector would give a handle, which keeps each old menu alive.
        person.page.locator("#games").wait_for()


def usage(person: Person) -> dict[str, float]:
    devtools = person.context.new_cdp_session(person.page)
    for _ in range(3):  # a proxy is freed only once the other side has let go
        found: dict[str, float] = person.page.evaluate(PYTHON)
        devtools.send("HeapProfiler.collectGarbage")
    counters = devtools.send("Memory.getDOMCounters")
    return found | {
        "JavaScript heap": devtools.send("Runtime.getHeapUsage")["usedSize"],
        "DOM nodes": counters["nodes"],
        "listeners": counters["jsEventListeners"],
    }


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with sync_playwright() as playwright, browser.hosted(built()) as host:
        chromium = playwright.chromium.launch(**browser.launch_options(playwright))
        person = Person(chromium, host.url).open()
        play(person, WARM_UP)
        before = usage(person)
        play(person, MATCHES)
        for name, after in usage(person).items():
            report(f"{name} after {MATCHES} matches", [after], [before[name]], "before", 1.1)


if __name__ == "__main__":
    main()
