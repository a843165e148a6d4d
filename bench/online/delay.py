"""From a tap to the painted frame, online and locally: `python -m bench.online.delay`.

The same chess game is played on one phone, and between two over Mosquitto, move by move in turn.
Motion is reduced, so the first frame after a step shows the piece on its square. The time runs
from the finger's lifting to the end of that frame: online, on the host's screen.
"""

from __future__ import annotations

import argparse
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from joodi import Match
from joodi.engines.core import Chance
from joodi_tools.site import build
from support.brokers import mosquitto, program
from support.browser import hosted, launch_options
from support.players import Friend

TARGET = 3.0
REST_MS = 150
STOPWATCH = """
    const now = () => performance.timeOrigin + performance.now();
    const lift = (event) => (self.lifted = performance.timeOrigin + event.timeStamp);
    addEventListener("pointerup", lift, true);
    self.painted = {};
    new MutationObserver(([{ target }]) => {
        const step = target.dataset.step, afterFrame = new MessageChannel();
        const paint = () => (self.painted[step] ??= now());
        afterFrame.port1.onmessage = paint;
        requestAnimationFrame(() => {
            afterFrame.port2.postMessage(0);
            requestAnimationFrame(paint);  // after a touch, Chromium lets tasks wait
        });
    }).observe(document, { subtree: true, attributeFilter: ["data-step"] });
"""


def some_game(length: int) -> list[str]:
    match, chance = Match.new("chess"), Chance("delay")
    while match.turn is not None and len(match.record.log) < length:
        match.play(chance.pick([move for move in match.view(match.turn).moves if len(move) == 4]))
    return [entry.action for entry in match.record.log]


def timed(mover: Friend, watcher: Friend, move: str, step: int) -> float:
    mover.page.wait_for_selector('#play[data-state="acting"]')
    mover.tap(move[:2])
    target = mover.centre(move[2:])
    mover.page.wait_for_timeout(REST_MS)
    mover.tap_at(*target)
    # Asking the page sooner would compete with it.
    mover.page.wait_for_timeout(2 * REST_MS)
    painted = watcher.page.wait_for_function(f"self.painted[{step}]").json_value()
    return float(painted - mover.page.evaluate("self.lifted"))


def measure_at(site: str, moves: list[str]) -> tuple[list[float], list[float]]:
    """Black's moves, in milliseconds: locally, and as the guest."""
    local: list[float] = []
    online: list[float] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options(playwright))
        alone, host, guest = people = [Friend(browser, site) for _ in range(3)]
        for person in people:
            person.context.add_init_script(STOPWATCH)
        alone.open().start("chess")
        guest.join(host.open().open_table("chess"), "Guest")
        host.begin_with(guest)
        for step, move in enumerate(moves, 1):
            white = step % 2
            here = timed(alone, alone, move, step)
            there = timed(*((host, guest) if white else (guest, host)), move, step)
            if not white:
                local.append(here)
                online.append(there)
    return local, online


def measure(moves: list[str]) -> tuple[list[float], list[float]]:
    with mosquitto() as broker, TemporaryDirectory() as folder:
        build(Path(folder, "site"), broker.url)
        with hosted(Path(folder, "site")) as server:
            return measure_at(server.url, moves)


def report(local: list[float], online: list[float], target: float) -> int:
    for name, times in (("local", local), ("guest to host", online)):
        median, high = statistics.median(times), statistics.quantiles(times, n=10)[-1]
        print(f"{name}: median {median:.1f} ms, p90 {high:.1f} ms, over {len(times)} moves")
    ratio = statistics.median(online) / statistics.median(local)
    print(f"ratio of the medians: {ratio:.2f} (target: at most {target:g})")
    return 0 if ratio <= target else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=30, help="of each side")
    moves = parser.parse_args().moves
    if not program("mosquitto"):
        parser.error("mosquitto is not installed")
    return report(*measure(some_game(2 * moves)), TARGET)


if __name__ == "__main__":
    sys.exit(main())
