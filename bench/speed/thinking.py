"""A level's time in Chromium's worker, with no cap: `python -m bench.speed.thinking`."""

from __future__ import annotations

import argparse
import math
from statistics import median

from playwright.sync_api import sync_playwright

from joodi import Match
from joodi.bots.budget import BotJob
from joodi.bots.jobs import encode
from joodi.engines.core import CHANCE
from joodi.engines.core.registry import GAMES, STANDARD, variants
from joodi_tools.site import built
from support import browser
from support.person import Person
from support.policies import bot, play_out

ASK = """([game, request]) => new Promise((done, fail) => {
    window.worker ??= new Worker(joodi.url("worker.js"), { type: "module" });
    const began = performance.now(), parts = ["core", game, `${game}-bot`, `${game}-deep`];
    const bundles = parts.filter((name) => joodi.site.files[`${name}.bin`]);
    worker.onmessage = ({ data }) =>
        JSON.parse(data).error ? fail(data) : done(performance.now() - began);
    const message = { site: joodi.site, base: location.href, module: "joodi.bots.worker" };
    worker.postMessage(JSON.stringify({ ...message, bundles, request }));
})"""


def requests(game: str, level: int, variant: str, seats: int, samples: int) -> list[str]:
    """Moments with a choice, spread over a match between weak bots."""
    match = play_out(Match.new(game, seats, "thinking", {"variant": variant}), [bot(2)] * seats)
    steps = enumerate(match.steps[1:])
    views = [match.view(step.seat, at) for at, step in steps if step.seat != CHANCE]
    views = [view for view in views if len(view.moves) != 1]
    sampled = views[:: max(1, len(views) // samples)]
    return [encode(BotJob(view, level, "", time_cap=math.inf)) for view in sampled]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="all of them, if none is named")
    parser.add_argument("--level", type=int, default=5)
    parser.add_argument("--variant", default=STANDARD)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--samples", type=int, default=12)
    parser.add_argument("--every", action="store_true", help="each variant, with its most seats")
    args = parser.parse_args()
    games = [args.game] if args.game else GAMES
    tables = [(game, args.variant, args.seats) for game in games]
    if args.every:
        kinds = [(game, *kind) for game in games for kind in variants(game).items()]
        tables = [(game, name, max(kind.seat_counts)) for game, name, kind in kinds]
    with sync_playwright() as playwright, browser.hosted(built()) as host:
        chromium = playwright.chromium.launch(**browser.launch_options(playwright))
        page = Person(chromium, host.url).open().page
        for game, variant, seats in tables:
            asked = requests(game, args.level, variant, seats, args.samples)
            page.evaluate(ASK, [game, asked[0]])  # loads the code
            times = [page.evaluate(ASK, [game, request]) / 1000 for request in asked]
            spread = f"median {median(times):.2f} s, longest {max(times):.2f} s of {len(times)}"
            print(f"{game}, {variant}, {seats} seats: {spread}", flush=True)


if __name__ == "__main__":
    main()
