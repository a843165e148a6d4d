"""A whole match reviewed in Chromium, beside the same in CPython: `python -m bench.coach.speed`.

Each is timed from the tap on Analyse, on a fresh page, so the worker's start is part of it.
"""

from __future__ import annotations

import argparse
import time

from playwright.sync_api import sync_playwright

from joodi import Match
from joodi.bots import choose
from joodi.coach import luck, review
from joodi.engines.core.registry import GAMES, STANDARD
from joodi_tools.site import built
from support import browser
from support.person import Person
from support.stores import Device

WHOLE, FIRST = 30, 3  # s, the targets
LEVEL = 2
WATCH = """() => void (self.timed = new Promise((done) => {
    let began, first;
    addEventListener("click", () => (began = performance.now()), { once: true, capture: true });
    new MutationObserver(() => {
        const now = (performance.now() - began) / 1000;
        if (document.querySelector("#plot .plot")) first ??= now;
        if (document.querySelector("[data-sheet=findings]")) done([first, now]);
    }).observe(document.body, { childList: true, subtree: true });
}))"""


def bots_match(game: str, variant: str, actions: int, seats: int | None) -> Match:
    """With the variant's default options."""
    match = Match.new(game, seats, "speed", {"variant": variant})
    while (seat := match.turn) is not None and len(match.record.log) < actions:
        match.play(choose(game, match.view(seat), LEVEL, f"speed:{len(match.steps)}"))
    if not match.result:
        match.play("resign")
    return match


def in_chromium(person: Person, match: Match) -> list[float]:
    """Seconds to the first verdict, and to the summary."""
    device = Device()
    key = device.library.add(match).key
    person.open().page.evaluate("entries => Object.assign(localStorage, entries)", device.stored)
    person.open(f"#/history/{key}").find("analyse").wait_for()
    person.page.evaluate(WATCH)
    person.press("analyse")
    person.page.wait_for_selector("[data-sheet=findings]", timeout=600_000)
    return list(person.page.evaluate("self.timed"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append", help="by default, all")
    parser.add_argument("--variant", default=STANDARD)
    parser.add_argument("--actions", type=int, default=10_000, help="cut each match short")
    parser.add_argument("--seats", type=int, help="by default, the fewest")
    given = parser.parse_args()
    with sync_playwright() as playwright, browser.hosted(built()) as host:
        chromium = playwright.chromium.launch(**browser.launch_options(playwright))
        for game in given.game or GAMES:
            match = bots_match(game, given.variant, given.actions, given.seats)
            person = Person(chromium, host.url)
            first, whole = in_chromium(person, match)
            person.context.close()
            began = time.perf_counter()
            verdicts, rolls = len(list(review(match))), len(list(luck(match)))
            peer = time.perf_counter() - began
            print(
                f"{game}: {verdicts} verdicts and {rolls} rolls in {whole:.1f} s, against "
                f"{peer:.1f} s in CPython, {whole / peer:.1f}×; the first after {first:.1f} s; "
                f"target {WHOLE} s {'met' if whole <= WHOLE else 'missed'}, "
                f"{FIRST} s {'met' if first <= FIRST else 'missed'}",
                flush=True,
            )


if __name__ == "__main__":
    main()
