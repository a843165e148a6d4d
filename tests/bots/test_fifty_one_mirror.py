"""Level 6 describes a position to its net just as the trainer's C does."""

import ctypes
import shutil
from collections import Counter
from struct import pack

import pytest

from datagen.fifty_one import train
from joodi import Match
from joodi.bots.fifty_one.deep.cards import faces
from joodi.bots.fifty_one.deep.describe import Outlook
from joodi.bots.fifty_one.deep.net import by_input
from joodi.bots.fifty_one.deep.packs import Packing
from joodi.bots.fifty_one.deep.scene import Seat, read
from support.policies import bot, play_out

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("gcc"), reason="needs gcc")]
# Rows that count how often each was added, in a byte of its own.
COUNTERS = by_input(
    [(1 << 8 * row) - (1 << 8 * row >> 8) * bool(level) for row, level in enumerate(train.LEVEL)]
)


@pytest.fixture(scope="module")
def library():
    built = train.built(("-O1",))
    built.prepare(ctypes.c_uint64(1))
    return built


def rows_in_c(library, sight, spot, face):
    others = (*sight.others, Seat(), Seat())[:3]
    told = pack("5i2Q3i", *sight.rules, *sight.unseen, sight.circuits, sight.emptied, sight.eager)
    told += bytes(4) + b"".join(pack("4Q6i", *seat.known, *seat[1:]) for seat in others)
    melds = b"".join(pack("4h", *meld) for meld in spot.melds).ljust(160, b"\0")
    held = pack("2Q3i", *spot.hand, len(spot.melds), spot.touched, spot.needed) + melds
    found = (ctypes.c_uint16 * 128)()
    count = library.rows_of(told, held + pack("3i", spot.opened, 0, 0), face, found)
    return Counter(found[:count])


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, {"variant": "standard"}),
        (3, {"variant": "standard"}),
        (2, {"variant": "hand", "rising": True}),
        (3, {"variant": "konkan", "opening": 71}),
        (4, {"variant": "hand_partners"}),
    ],
)
def test_both_give_the_net_the_same_rows(library, seats, options):
    match = Match.new("fifty_one", seats, "mirror", {**options, "rounds": 3})
    play_out(match, [bot(3)] * seats)
    views = [match.view(step.seat, at) for at, step in enumerate(match.steps[1:]) if step.seat >= 0]
    views = [view for view in views if len(view.table["hand"]) > 1]
    assert len(views) > 100
    for view in views:
        scene, spot = read(view)
        sight = scene.sight(0, spot.hand)
        outlook = Outlook(COUNTERS, sight, spot, Packing(spot, sight.rules.strict))
        for face in [-1] if view.table["phase"] == "draw" else faces(spot.hand[0]):
            total = outlook.drawing() if face < 0 else outlook.throwing(face)
            counts = Counter(dict(enumerate(total.to_bytes(len(train.LEVEL), "little"))))
            assert +counts == rows_in_c(library, sight, spot, face)
