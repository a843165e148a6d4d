"""Restoring a backup of 2,000 matches in Chromium: `python -m bench.speed.restore`."""

from __future__ import annotations

import argparse
import time
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from joodi import Match
from joodi.engines.core.registry import GAMES
from joodi.match.link import write_link
from joodi.storage.backup import write_backup
from joodi.storage.entries import DONE, OPEN
from joodi.storage.entry import Entry
from joodi.storage.saved import Saved
from joodi_tools.site import built
from support import browser, stores
from support.person import Person
from support.policies import bot, play_out

from . import report

MATCHES, REPLAYED = 2_000, 200


def backup(matches: list[Match], count: int, kind: Entry[Saved]) -> bytes:
    """Each match many times, under ids of its own."""
    listed, device = [stores.Device().library.add(it) for it in matches], stores.Device()
    for number in range(count):
        key, at = f"{number:012}", number % len(matches)
        code = write_link(replace(matches[at].record, id=key))
        device.store.write(kind.at(key), replace(listed[at], key=key, code=code))
    return write_backup(device.store).encode()


def ms_each(chromium: Browser, site: Path, data: bytes, count: int) -> float:
    """From choosing the file to the report, with the loading of all five games."""
    with browser.hosted(site) as host:
        person = Person(chromium, host.url, settings={"language": "en"}).open("#/settings")
        field = person.find("restore")
        field.wait_for(state="attached")
        began = time.monotonic()
        field.set_input_files({"name": "b.json", "mimeType": "application/json", "buffer": data})
        person.page.wait_for_selector("#restored p", timeout=600_000)
        spent = time.monotonic() - began
        kept = "Object.keys(localStorage).filter((key) => key.startsWith('joodi.done.')).length"
        assert person.page.evaluate(kept) == count, person.text("#restored")
        person.context.close()
    return spent * 1000 / count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another version's site, as the peer")
    args = parser.parse_args()
    matches = [play_out(Match.new(game, seed="a"), [bot(1)] * 2) for game in GAMES]
    # A backup's matches under way are replayed as they arrive, which makes them the peer.
    replayed = backup(matches, REPLAYED, DONE if args.beside else OPEN)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(**browser.launch_options(playwright))
        ours = ms_each(chromium, built(), backup(matches, MATCHES, DONE), MATCHES)
        peer = ms_each(chromium, args.beside or built(), replayed, REPLAYED)
    report("restoring a match, beside replaying it", [ours * 1000], [peer * 1000], "µs", 0.1)


if __name__ == "__main__":
    main()
