"""Compare the inputs of level 6 and of its trainer: `python -m datagen.fifty_one.mirror`."""

from __future__ import annotations

import argparse
import ctypes
from collections import Counter
from collections.abc import Iterator
from struct import pack

from joodi import Match
from joodi.bots.fifty_one.deep.cards import faces
from joodi.bots.fifty_one.deep.describe import Outlook
from joodi.bots.fifty_one.deep.net import by_input
from joodi.bots.fifty_one.deep.packs import Packing
from joodi.bots.fifty_one.deep.scene import Seat, Sight, read
from joodi.bots.fifty_one.deep.table import Spot
from joodi.engines.core import CHANCE, Options
from support.policies import bot, play_out

from .train import LEVEL, built

TABLES: list[tuple[int, Options]] = [
    (2, {"variant": "standard"}),
    (3, {"variant": "standard"}),
    (2, {"variant": "hand", "rising": True}),
    (3, {"variant": "konkan", "opening": 71}),
    (4, {"variant": "hand_partners"}),
]
# Rows that count how often each was added, in a byte of its own.
COUNTERS = by_input(
    [(1 << 8 * row) - (1 << 8 * row >> 8) * bool(level) for row, level in enumerate(LEVEL)]
)


def rows_in_c(library: ctypes.CDLL, sight: Sight, spot: Spot, face: int) -> Counter[int]:
    others = (*sight.others, Seat(), Seat())[:3]
    told = pack("5i2Q3i", *sight.rules, *sight.unseen, sight.circuits, sight.emptied, sight.eager)
    told += bytes(4) + b"".join(pack("4Q6i", *seat.known, *seat[1:]) for seat in others)
    melds = b"".join(pack("4h", *meld) for meld in spot.melds).ljust(160, b"\0")
    held = pack("2Q3i", *spot.hand, len(spot.melds), spot.touched, spot.needed) + melds
    found = (ctypes.c_uint16 * 128)()
    count = library.rows_of(told, held + pack("3i", spot.opened, 0, 0), face, found)
    return Counter(found[:count])


def agreements(library: ctypes.CDLL, match: Match) -> Iterator[bool]:
    """For each draw, and each card that could be thrown."""
    for at, step in enumerate(match.steps[1:]):
        if step.seat == CHANCE or len((view := match.view(step.seat, at)).table["hand"]) == 1:
            continue
        scene, spot = read(view)
        sight = scene.sight(0, spot.hand)
        outlook = Outlook(COUNTERS, sight, spot, Packing(spot, sight.rules.strict))
        for face in (-1,) if view.table["phase"] == "draw" else faces(spot.hand[0]):
            total = outlook.drawing() if face < 0 else outlook.throwing(face)
            counts = Counter(dict(enumerate(total.to_bytes(len(LEVEL), "little"))))
            yield +counts == rows_in_c(library, sight, spot, face)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    library, found = built(("-O1",)), Counter[bool]()
    library.prepare(ctypes.c_uint64(1))
    for seats, options in TABLES:
        match = Match.new("fifty_one", seats, "mirror", {**options, "rounds": 3})
        found.update(agreements(library, play_out(match, [bot(3)] * seats)))
    print(f"{found[True]} agree, {found[False]} differ")


if __name__ == "__main__":
    main()
