"""Start-up beside a stock PyScript page: `python -m bench.speed.start [--rounds 9]`.

The two take turns, each in a fresh profile on disk, from the same plain file server on loopback.
A return visit is a new tab in the same browser.
"""

from __future__ import annotations

import argparse
import ast
import gzip
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from joodi import Match
from joodi.engines.core.registry import GAMES
from joodi_tools.site import built
from joodi_tools.site.bytecode import imports
from joodi_tools.workspace import PACKAGE, workspace
from support import browser, stores
from support.policies import bot, play_out

from . import report

STORED_MATCHES = 2_000
NOT_GZIPPED = (".zip", ".png", ".woff2")  # by a host that goes by file type, as GitHub Pages does
SETTLE_MS, CHOOSING_MS = 1_500, 400
STOCK = """<!doctype html><link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{{"interpreter": "./pyodide/pyodide.mjs"}}'>
import {modules}
from pyscript import document
document.documentElement.setAttribute("data-ready", "")
</script>"""
WATCH = """window.readyAt = new Promise((done, fail) => {
    new MutationObserver(() => done(performance.now()))
        .observe(document, { subtree: true, attributeFilter: ["data-ready"] });
    setTimeout(fail, 60_000, new Error("the page never became ready"));
})"""
FETCHED = """(until) => [location.href + "index.html", ...performance.getEntriesByType("resource")
    .filter((entry) => entry.startTime < until).map((entry) => entry.name)]"""
# Both taps, and then the frame that shows the table at rest.
TO_TABLE = """async (game) => {
    const shown = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go));
        return document.querySelector(selector);
    };
    const card = await shown(`.game[data-key=${game}]`), began = performance.now();
    card.click();
    (await shown("[data-key=start]")).click();
    await shown("#play:is([data-state=acting], [data-state=waiting], [data-state=covered])");
    await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
    return performance.now() - began;
}"""


def write_stock(folder: Path) -> None:
    for name, source in (("pyodide", "pyodide"), ("pyscript", "@pyscript/core/dist")):
        shutil.copytree(
            workspace() / "node_modules" / source, folder / name, copy_function=shutil.copy2
        )
    used = {
        name for path in PACKAGE.rglob("*.py") for name in imports(ast.parse(path.read_bytes()))
    }
    modules = sorted(used & sys.stdlib_module_names - {"__future__"})
    (folder / "index.html").write_text(STOCK.format(modules=", ".join(modules)))


def full_history() -> dict[str, str]:
    """Real matches of every game, each kept many times."""
    device = stores.Device()
    matches = [play_out(Match.new(game, seed="a"), [bot(1)] * 2) for game in GAMES]
    saved = [device.library.add(match) for match in matches]
    for number in range(STORED_MATCHES - len(saved)):
        device.store.write(
            f"done.{number:012}", replace(saved[number % len(saved)], updated=number).fields()
        )
    return dict(device.stored)


@contextmanager
def profile(playwright: Playwright) -> Iterator[BrowserContext]:
    options = {**browser.launch_options(playwright), **browser.PHONE, "reduced_motion": "reduce"}
    with (
        tempfile.TemporaryDirectory() as folder,
        playwright.chromium.launch_persistent_context(folder, **options) as context,
    ):
        context.set_default_timeout(120_000)
        context.add_init_script(WATCH)
        yield context


@contextmanager
def visit(context: BrowserContext, host: Any, times: list[float]) -> Iterator[Page]:
    """In a new tab, once the browser has finished what it was doing."""
    page = context.new_page()
    page.wait_for_timeout(SETTLE_MS)
    page.goto(host.url)
    times.append(page.evaluate("readyAt"))
    yield page
    page.close()


def gzipped(page: Page, host: Any) -> int:
    fetched = page.evaluate(FETCHED, page.evaluate("readyAt"))
    paths = {host.folder / url.removeprefix(host.url) for url in fetched}
    return sum(sent_size(path) for path in paths if path.is_file())


def sent_size(path: Path) -> int:
    data = path.read_bytes()
    return len(data if path.suffix in NOT_GZIPPED else gzip.compress(data))


def measure(playwright: Playwright, ours: Any, stock: Any, rounds: int) -> dict[str, list[float]]:
    found: dict[str, list[float]] = defaultdict(list)
    history = full_history()
    for _ in range(rounds):
        with profile(playwright) as context:
            with visit(context, stock, found["stock first"]) as page:
                found["stock bytes"] = found["stock bytes"] or [gzipped(page, stock)]
            with visit(context, stock, found["stock return"]):
                pass
        with profile(playwright) as context:
            with visit(context, ours, found["ours first"]) as page:
                found["ours bytes"] = found["ours bytes"] or [gzipped(page, ours)]
                page.wait_for_selector("[data-offline=ready]")
            with visit(context, ours, found["ours return"]) as page:
                for game in GAMES:
                    page.wait_for_timeout(CHOOSING_MS)
                    found[game].append(page.evaluate(TO_TABLE, game))
                    page.go_back()
                page.evaluate("localStorage.clear()")
            with visit(context, ours, found["ours empty"]) as page:
                page.evaluate("all => { Object.assign(localStorage, all) }", history)
                page.wait_for_timeout(SETTLE_MS)  # a tab closed at once drops its last writes
            with visit(context, ours, found["ours full"]) as page:
                assert page.evaluate("localStorage.length") >= STORED_MATCHES
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_stock(Path(folder))
        with browser.hosted(built()) as ours, browser.hosted(Path(folder)) as stock:
            found = measure(playwright, ours, stock, rounds)
    report("first visit", found["ours first"], found["stock first"], "ms", 0.45)
    report("return visit", found["ours return"], found["stock return"], "ms", 0.40)
    report(
        "to data-ready, gzipped by type", found["ours bytes"], found["stock bytes"], "bytes", 0.90
    )
    for game in GAMES:
        report(f"menu to {game}", found[game], found["stock return"], "ms", 0.25)
    report(f"{STORED_MATCHES} matches stored", found["ours full"], found["ours empty"], "ms", 1.1)


if __name__ == "__main__":
    main()
