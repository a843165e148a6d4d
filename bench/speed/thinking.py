"""Level 5's time in Chromium's worker, with no cap: `python -m bench.speed.thinking`."""

from __future__ import annotations

import argparse
import math
from statistics import median

from playwright.sync_api import sync_playwright

from joodi import Match
from joodi.bots.budget import BotJob
from joodi.bots.jobs import encode
from joodi.engines.core import CHANCE
from joodi.engines.core.registry import GAMES
from joodi_tools.site import built
from support import browser
from support.person import Person
from support.policies import bot, play_out

SAMPLES = 12
ASK = """([game, request]) => new Promise((done, fail) => {
    window.worker ??= new Worker(joodi.url("worker.js"), { type: "module" });
    const began = performance.now(), bundles = ["core", game, `${game}-bot`];
    worker.onmessage = ({ data }) =>
        JSON.parse(data).error ? fail(data) : done(performance.now() - began);
    const message = { site: joodi.site, base: location.href, module: "joodi.bots.worker" };
    worker.postMessage(JSON.stringify({ ...message, bundles, request }));
})"""


def requests(game: str) -> list[str]:
    """Moments with a choice, spread over a match between two weak bots."""
    match = play_out(Match.new(game, seed="thinking"), [bot(2)] * 2)
    steps = enumerate(match.steps[1:])
    views = [match.view(step.seat, at) for at, step in steps if step.seat != CHANCE]
    views = [view for view in views if len(view.moves) != 1]
    sampled = views[:: max(1, len(views) // SAMPLES)]
    return [encode(BotJob(view, 5, "", time_cap=math.inf)) for view in sampled]


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with sync_playwright() as playwright, browser.hosted(built()) as host:
        chromium = playwright.chromium.launch(**browser.launch_options(playwright))
        page = Person(chromium, host.url).open().page
        for game in GAMES:
            asked = requests(game)
            page.evaluate(ASK, [game, asked[0]])  # loads the code
            times = [page.evaluate(ASK, [game, request]) / 1000 for request in asked]
            print(
                f"{game}: median {median(times):.2f} s, longest {max(times):.2f} s of {len(times)}"
            )


if __name__ == "__main__":
    main()
