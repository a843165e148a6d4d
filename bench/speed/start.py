"""Start-up beside a stock PyScript page: `python -m bench.speed.start [--rounds 9]`.

The two take turns, each in a fresh profile on disk, from the same plain file server on loopback.
A return visit is a new tab in the same browser. With `--beside DIR`, another built site of Joodi
takes the stock page's place.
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
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import BrowserContext, Page, Playwright, sync_playwright

from joodi import Match
from joodi.engines.core.registry import GAMES
from joodi.storage.entries import DONE
from joodi_tools.site import built
from joodi_tools.site.bytecode import imports
from joodi_tools.workspace import PACKAGE, workspace
from support import browser, stores
from support.cafe_process import JOODI
from support.policies import bot, play_out

from . import report

Figures = dict[str, list[float]]

STORED_MATCHES = 2_000
NOT_GZIPPED = (".zip", ".png", ".woff2")  # by a host that goes by file type, as GitHub Pages does
BESIDE_TARGET = 1.03
FIRST_TARGET, RETURN_TARGET, PICTURE_TARGET = 0.40, 0.35, 0.1
MOST_BYTES = {"Brotli": 4_200_000, "gzipped by type": 5_300_000}
SETTLE_MS, CHOOSING_MS = 1_500, 400
AT_REST = "#play:is([data-state=acting], [data-state=covered])"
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
# To the end of the frame that first shows a match's last picture.
WATCH_PICTURE = """window.pictureAt = new Promise((done, fail) => {
    const painted = () => setTimeout(() => done(performance.now()));
    new MutationObserver(([{ target }]) => {
        if (target.id === "last-picture" && !target.hidden) requestAnimationFrame(painted);
    }).observe(document, { subtree: true, attributeFilter: ["hidden"] });
    readyAt.then(() => fail(new Error("no picture came before Python")));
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
            DONE.at(f"{number:012}"), replace(saved[number % len(saved)], updated=number)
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


def fetched_to_ready(page: Page, host: Any) -> set[str]:
    urls = page.evaluate(FETCHED, page.evaluate("readyAt"))
    names = {url.removeprefix(host.url) for url in urls}
    return {name for name in names if (host.folder / name).is_file()}


def bytes_from_serve(names: set[str]) -> int:
    """What `joodi serve` sends for these files to a browser that takes Brotli."""
    fetch, accepted = build_opener(ProxyHandler({})).open, {"Accept-Encoding": "gzip, deflate, br"}
    with browser.served(JOODI) as url:
        return sum(len(fetch(Request(url + name, headers=accepted)).read()) for name in names)


def bytes_to_ready(page: Page, host: Any) -> dict[str, int]:
    """What was fetched before `data-ready`, as two kinds of host would send it."""
    paths = [host.folder / name for name in fetched_to_ready(page, host)]
    zipped = {path: len(gzip.compress(path.read_bytes())) for path in paths}
    by_type = [
        path.stat().st_size if path.suffix in NOT_GZIPPED else zipped[path] for path in zipped
    ]
    return {"all gzipped": sum(zipped.values()), "gzipped by type": sum(by_type)}


@contextmanager
def first_visit(context: BrowserContext, host: Any, found: Figures) -> Iterator[Page]:
    with visit(context, host, found["first visit"]) as page:
        yield page
        if len(found["first visit"]) == 1:
            for hosting, size in bytes_to_ready(page, host).items():
                found[hosting].append(size)


def returns_to_matches(context: BrowserContext, host: Any, found: Figures) -> None:
    """Rest at each game's table, and then open each one's address in a new tab."""
    with visit(context, host, []) as page:
        for game in GAMES:
            page.goto(f"{host.url}#/{game}/play")
            page.wait_for_selector(f".{game}{AT_REST}")
            page.wait_for_timeout(SETTLE_MS)
    for game in GAMES:
        with context.new_page() as page:
            page.add_init_script(WATCH_PICTURE)
            page.wait_for_timeout(SETTLE_MS)
            page.goto(f"{host.url}#/{game}/play", wait_until="commit")
            found[f"picture of {game}"].append(page.evaluate("pictureAt"))


def report_bytes(hosting: str, size: float) -> None:
    most = MOST_BYTES[hosting]
    verdict = "met" if size <= most else "missed"
    print(f"to data-ready, {hosting}: {size:,.0f} bytes; target {most:,}, {verdict}", flush=True)


def report_start(ours: Figures, peer: Figures, first: float, again: float, size: float) -> None:
    """The three numbers are the targets."""
    report("first visit", ours["first visit"], peer["first visit"], "ms", first)
    report("return visit", ours["return visit"], peer["return visit"], "ms", again)
    for hosting in ("all gzipped", "gzipped by type"):
        report(f"to data-ready, {hosting}", ours[hosting], peer[hosting], "bytes", size)


def beside_stock(playwright: Playwright, site: Any, page_of_stock: Any, rounds: int) -> None:
    ours: Figures = defaultdict(list)
    stock: Figures = defaultdict(list)
    history = full_history()
    for _ in range(rounds):
        with profile(playwright) as context:
            with first_visit(context, page_of_stock, stock):
                pass
            with visit(context, page_of_stock, stock["return visit"]):
                pass
        with profile(playwright) as context:
            with first_visit(context, site, ours) as page:
                page.wait_for_selector("[data-offline=ready]")
                fetched = fetched_to_ready(page, site)
            with visit(context, site, ours["return visit"]) as page:
                for game in GAMES:
                    page.wait_for_timeout(CHOOSING_MS)
                    ours[game].append(page.evaluate(TO_TABLE, game))
                    page.go_back()
            returns_to_matches(context, site, ours)
            with visit(context, site, []) as page:
                page.evaluate("localStorage.clear()")
            with visit(context, site, ours["empty"]) as page:
                page.evaluate("all => { Object.assign(localStorage, all) }", history)
                page.wait_for_timeout(SETTLE_MS)  # a tab closed at once drops its last writes
            with visit(context, site, ours["full"]) as page:
                assert page.evaluate("localStorage.length") >= STORED_MATCHES
    report_start(ours, stock, FIRST_TARGET, RETURN_TARGET, 0.90)
    report_bytes("gzipped by type", ours["gzipped by type"][0])
    report_bytes("Brotli", bytes_from_serve(fetched))
    for game in GAMES:
        name = f"picture of {game}"
        report(name, ours[name], stock["return visit"], "ms", PICTURE_TARGET)
    for game in GAMES:
        report(f"menu to {game}", ours[game], stock["return visit"], "ms", 0.25)
    report(f"{STORED_MATCHES} matches stored", ours["full"], ours["empty"], "ms", 1.1)


def beside_build(playwright: Playwright, site: Any, other_site: Any, rounds: int) -> None:
    ours: Figures = defaultdict(list)
    other: Figures = defaultdict(list)
    turns = [(site, ours), (other_site, other)]
    for _ in range(rounds):
        turns.reverse()  # so that neither is always the first
        for host, found in turns:
            with profile(playwright) as context:
                with first_visit(context, host, found) as page:
                    page.wait_for_selector("[data-offline=ready]")
                with visit(context, host, found["return visit"]):
                    pass
    report_start(ours, other, BESIDE_TARGET, BESIDE_TARGET, BESIDE_TARGET)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--beside", type=Path, metavar="DIR", help="a site that `joodi build` made")
    args = parser.parse_args()
    if args.beside and not (args.beside / "index.html").is_file():
        parser.error(f"{args.beside} is not a built site: it has no index.html")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        if not args.beside:
            write_stock(Path(folder))
        with browser.hosted(built()) as ours, browser.hosted(args.beside or Path(folder)) as peer:
            (beside_build if args.beside else beside_stock)(playwright, ours, peer, args.rounds)


if __name__ == "__main__":
    main()
