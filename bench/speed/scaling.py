"""Reading input of the usual size, and ten times it: `python -m bench.speed.scaling`."""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from typing import Any

from joodi import Match, read_pgn, write_pgn
from joodi.match.link import ROUTE, write_link
from joodi.storage.backup import merge, read_backup, write_backup
from support import stores

USUAL_PLIES, USUAL_GAMES = 80, 20


def long_game(plies: int, seed: int = 0) -> Match:
    match = Match.new("chess", seed=str(seed), options={"run_on": True})
    for move in ["g1f3", "g8f6", "f3g1", "f6g8"] * (plies // 4):
        match.play(move)
    return match


def backup(games: int) -> bytes:
    device = stores.Device()
    for seed in range(games):
        device.library.add(long_game(USUAL_PLIES, seed))
    return write_backup(device.store).encode()


# For each kind: how to make it at a multiple of the usual size, and how to read it.
KINDS: dict[str, tuple[Callable[[int], Any], Callable[[Any], object]]] = {
    "record": (lambda n: long_game(n * USUAL_PLIES).dumps(), Match.loads),
    "link": (lambda n: ROUTE + write_link(long_game(n * USUAL_PLIES).record), Match.loads),
    "PGN game": (lambda n: write_pgn(long_game(n * USUAL_PLIES)), Match.loads),
    "PGN file": (
        lambda n: "\n".join([write_pgn(long_game(USUAL_PLIES))] * n * USUAL_GAMES),
        lambda text: list(read_pgn(text)),
    ),
    "backup": (
        lambda n: backup(n * USUAL_GAMES),
        lambda data: list(merge(read_backup(data), stores.Device().store)),
    ),
}


def cpu_ms(read: Callable[[Any], object], data: object) -> float:
    times = []
    for _ in range(3):
        began = time.process_time()
        read(data)
        times.append(time.process_time() - began)
    return min(times) * 1000


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for kind, (make, read) in KINDS.items():
        usual, tenfold = (cpu_ms(read, make(size)) for size in (1, 10))
        print(
            f"{kind}: {usual:.1f} ms; ten times the size, {tenfold:.1f} ms, {tenfold / usual:.1f}×"
        )


if __name__ == "__main__":
    main()
