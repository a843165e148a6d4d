"""Aznif's log in a link: a byte for an action, and one for each tile of a deal.

The codes are part of the link format, and can never change. Any other entry is ASCII text.
"""

from __future__ import annotations

from .tiles import ENDS, SET, name

TILES = [name(tile) for tile in SET]
ACTIONS = [*(f"{tile} {side}" for tile in TILES for side in ENDS), "draw", "pass"]
FIRST_ACTION, DEAL = 0x80, 0xFE


def pack(action: str) -> bytes:
    if action in ACTIONS:
        return bytes([FIRST_ACTION + ACTIONS.index(action)])
    words = action.split(" ")
    if all(word in TILES for word in words):
        return bytes([DEAL, *map(TILES.index, words)])
    return action.encode()


def unpack(packed: bytes) -> str:
    if len(packed) == 1 and 0 <= packed[0] - FIRST_ACTION < len(ACTIONS):
        return ACTIONS[packed[0] - FIRST_ACTION]
    if packed[:1] == bytes([DEAL]) and all(code < len(TILES) for code in packed[1:]):
        return " ".join(TILES[code] for code in packed[1:])
    return packed.decode()
