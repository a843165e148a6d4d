"""The suits and the portraits, as SVG path data. It needs no browser."""

from __future__ import annotations

# Each fills a square of 100. The joker's cap stands in for its suit.
SUITS = {
    "S": "M50 1C39 21 6 38 6 61c0 23 28 28 40 10-1 13-5 22-14 28h36c-9-6-13-15-14-28"
    " 12 18 40 13 40-10C94 38 61 21 50 1z",
    "H": "M50 97C39 75 3 56 3 30 3 1 42-4 50 26 58-4 97 1 97 30c0 26-36 45-47 67z",
    "C": "M50 2a22 22 0 0 0-16 38 22 22 0 1 0 12 31c-1 13-5 22-14 28h36c-9-6-13-15-14-28"
    "a22 22 0 1 0 12-31A22 22 0 0 0 50 2z",
    "D": "M50 0Q68 28 91 50 68 72 50 100 32 72 9 50 32 28 50 0z",
    "K": "M20 90C22 66 18 54 6 52c10-20 28-14 33 2 0-16 3-28 11-38 8 10 11 22 11 38"
    " 5-16 23-22 33-2-12 2-16 14-14 38zM0 62a8 8 0 1 0 0-.1zM84 62a8 8 0 1 0 0-.1z"
    "M42 9a8 8 0 1 0 0-.1z",
}
RED, BLACK, PURPLE = "#c4161c", "#1b1a22", "#6a2a9c"
INKS = {"S": BLACK, "H": RED, "C": BLACK, "D": RED, "K": PURPLE}
FOUR_INKS = INKS | {"C": "#0a7228", "D": "#0b50d6"}
# Each seat's tray of melds, and the count of cards on its plate. Dark text is written on them.
SEAT_COLOURS = ("#8fe3d6", "#ffc46b", "#b3caff", "#ffb5da")

ROBE = ""  # a layer of this colour takes the suit's cloth
CLOTH = {"S": "#23407a", "H": "#b5242a", "C": "#14706a", "D": "#c2561b", "K": PURPLE}
_GILT, _SKIN, _HAIR, _PEARL = "#dda52f", "#f0c496", "#2a1a14", "#fffaf0"


def ink(suit: str, four_colours: bool) -> str:
    return (FOUR_INKS if four_colours else INKS)[suit]


def _dots(radius: float, *centres: tuple[float, float]) -> str:
    return "".join(f"M{x - radius} {y}a{radius} {radius} 0 1 0 0-.01z" for x, y in centres)


# A portrait is a bust under a pointed arch, 60 wide and 96 high.
ARCH = "M0 96V30C0 13 19 10 30 0c11 10 30 13 30 30v66z"
_BUST = (
    (ROBE, "M2 96V85c0-12 12-16 20-19h16c8 3 20 7 20 19v11z"),
    (
        _GILT,
        "M21 66l9 17 9-17 6 2-15 26-15-26z" + _dots(1.8, (10, 84), (50, 84), (14, 91), (46, 91)),
    ),
    ("#dba878", "M24 56h12v12l-6 11-6-11z"),
    (_SKIN, "M18 47a12 16 0 1 0 0-.01z"),
    (_HAIR, _dots(1.6, (25, 47), (35, 47)) + "M21 44q4-4 7 0-3-2-7 0zM39 44q-4-4-7 0 3-2 7 0z"),
    ("#c98f62", "M30 47l2 6h-4z"),
)
_LIPS = ("#b5242a", "M26 57q4-2 8 0-4 4-8 0z")
PORTRAITS = {
    "K": (
        *_BUST,
        ("#a9a6a3", "M17 38c-4 20 4 34 13 40 9-6 17-20 13-40h-2c1 14-3 17-11 16-8 1-12-2-11-16z"),
        (_PEARL, "M30 53c-5 0-6 4-11 4 4 4 9 2 11 0 2 2 7 4 11 0-5 0-6-4-11-4z"),
        (
            _GILT,
            "M16 39l-3-20 10 9 7-14 7 14 10-9-3 20z" + _dots(2.2, (13, 18), (30, 13), (47, 18)),
        ),
        (ROBE, _dots(2, (22, 34), (30, 33), (38, 34))),
    ),
    "Q": (
        (_HAIR, "M30 26c-18 0-18 20-18 31 0 8-3 12-3 18h42c0-6-3-10-3-18 0-11 0-31-18-31z"),
        *_BUST,
        (_HAIR, "M16 48c-1-14 5-19 14-19s15 5 14 19c-3-7-10-8-14-13-4 5-11 6-14 13z"),
        _LIPS,
        (_GILT, "M17 33l-1-11 8 4 6-10 6 10 8-4-1 11q-13-6-26 0z" + _dots(2.3, (17, 56), (43, 56))),
        (_PEARL, _dots(1.5, (25, 67), (30, 70), (35, 67), (30, 25))),
    ),
    "J": (
        *_BUST,
        (
            _HAIR,
            "M30 54c-4 0-5 2-8 2 3 3 6 2 8 1 2 1 5 2 8-1-3 0-4-2-8-2z",
        ),
        (ROBE, "M16 43C7 30 19 21 30 21s23 9 14 22q-14-9-28 0z"),
        (_PEARL, "M14 34q14-1 26-11l3 2Q31 36 15 38z"),
        (_GILT, "M30 31c-4-10 0-18 8-21 1 8-2 15-8 21z" + _dots(3.2, (30, 33))),
    ),
    "JK": (
        *_BUST,
        ("#b5242a", "M23 54q7 3 14 0-7 12-14 0z" + _dots(2.2, (30, 51))),
        ("#14706a", "M23 38c-1-10 2-19 7-25 5 6 8 15 7 25z"),
        (ROBE, "M17 41C17 33 13 30 6 33c4-14 20-12 24 2 4-14 20-16 24-2-7-3-11 0-11 8q-13-5-26 0z"),
        (_GILT, _dots(3.2, (6, 36), (30, 12), (54, 36))),
    ),
}
