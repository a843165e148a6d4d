"""The longest matches of dominoes, judged in Chromium's worker: `python -m bench.coach.dominoes`.

Processor time is the page's and the worker's together. A busy machine hardly changes it.
"""

from __future__ import annotations

import argparse
from time import monotonic
from typing import Any

from playwright.sync_api import sync_playwright

from joodi import Match
from joodi.bots.jobs import encode
from joodi.coach.jobs import VerdictJob
from joodi.coach.reviewing import played_steps
from joodi_tools.site import built
from support import browser
from support.person import Person
from support.policies import bot, play_out

TABLES = [("standard", 151), ("partners", 151), ("aznif", 150), ("aznif_partners", 250)]
ASK = """async (requests) => {
    window.worker ??= new Worker(joodi.url("worker.js"), { type: "module" });
    const bundles = ["core", "dominoes", "dominoes-bot", "coach", "dominoes-coach"];
    const message = { site: joodi.site, base: location.href, module: "joodi.coach.worker" };
    for (const request of requests) await new Promise((done, fail) => {
        worker.onmessage = ({ data }) => JSON.parse(data).error ? fail(data) : done();
        worker.postMessage(JSON.stringify({ ...message, bundles, request }));
    });
}"""


def requests(variant: str, target: int) -> list[str]:
    match = Match.new("dominoes", 4, "review", {"variant": variant, "target": target})
    steps = play_out(match, [bot(2)] * 4).steps
    views = {at: match.view(steps[at].seat, at - 1) for at in played_steps(match)}
    chosen = (at for at, view in views.items() if len(view.moves) > 1)
    return [encode(VerdictJob(views[at], steps[at].action, at)) for at in chosen]


def timed(page: Any, system: Any, asked: list[str]) -> str:
    def processor() -> float:
        processes = system.send("SystemInfo.getProcessInfo")["processInfo"]
        return float(sum(each["cpuTime"] for each in processes if each["type"] == "renderer"))

    wall, used = monotonic(), processor()
    page.evaluate(ASK, asked)
    return f"{monotonic() - wall:.1f} s ({processor() - used:.1f} s of processor)"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with sync_playwright() as playwright, browser.hosted(built()) as host:
        chromium = playwright.chromium.launch(**browser.launch_options(playwright))
        page, system = Person(chromium, host.url).open().page, chromium.new_browser_cdp_session()
        for variant, target in TABLES:
            asked = requests(variant, target)
            first, rest = timed(page, system, asked[:1]), timed(page, system, asked[1:])
            print(
                f"{variant} to {target}: the first {first}; {len(asked) - 1} more {rest}",
                flush=True,
            )


if __name__ == "__main__":
    main()
