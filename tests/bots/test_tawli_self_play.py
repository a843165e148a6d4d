"""The C that the nets of mahbousa and 31 learn from, against the engine and the bot."""

from __future__ import annotations

import ctypes
import platform
import random
import shutil
from collections.abc import Iterator

import pytest

from joodi.bots.tawli.deep.variants.inputs import PLACES, TOLD, inputs
from joodi.engines.tawli import VARIANTS
from joodi.engines.tawli.board import Board, Dice
from joodi.engines.tawli.movement import Plays
from support.tawli.rounds import LANES, compiled, packed

pytestmark = [
    pytest.mark.skipif(
        not shutil.which("gcc") or platform.machine() != "x86_64", reason="needs GCC and AVX2"
    ),
    pytest.mark.parametrize("variant", ["mahbousa", "thirty_one"]),
]
SIZE = 4 * LANES


def turns(variant: str, rounds: int) -> Iterator[tuple[Board, Dice, Plays, Board]]:
    """Of rounds played at random: the board, the roll, its plays and the one chosen."""
    rules, chance = VARIANTS[variant](2, {}), random.Random(variant)
    for _ in range(rounds):
        board = Board(rules.set_up, rules.set_up)
        while not rules.ending(board.flipped(), 0):
            roll = tuple(sorted((chance.randint(1, 6), chance.randint(1, 6)), reverse=True))
            plays = rules.movement.plays(board, roll)
            chosen = chance.choice(list(plays))
            yield board, roll, plays, chosen
            board = chosen.flipped()


def test_it_finds_the_engines_plays(variant: str) -> None:
    found = ctypes.create_string_buffer(4096 * SIZE)
    for board, roll, plays, _ in turns(variant, 20):
        count = compiled().plays(packed(board), variant == "mahbousa", *roll, found)
        boards = [found[at * SIZE : (at + 1) * SIZE] for at in range(count)]
        assert sorted(boards) == sorted(map(packed, plays)), (board, roll)


def test_it_ends_a_round_as_the_engine_does(variant: str) -> None:
    rules, outputs = VARIANTS[variant](2, {}), (ctypes.c_float * 3)()
    further = 1 if variant == "mahbousa" else 14
    for *_, chosen in turns(variant, 10):
        ending = rules.ending(chosen, 0)
        assert compiled().ended(packed(chosen), variant == "mahbousa", outputs) == bool(ending)
        if ending:
            assert 2 * outputs[0] - 1 + further * outputs[1] == pytest.approx(ending.worth)


def test_it_tells_the_net_what_the_bot_does(variant: str) -> None:
    pinning, row = variant == "mahbousa", ctypes.create_string_buffer(512)
    width = 5 * PLACES + TOLD[pinning]
    for *_, chosen in turns(variant, 10):
        compiled().describe(packed(chosen), pinning, row)
        sides = row.raw[:width], row.raw[width : 2 * width]
        for side, counts in zip(sides, chosen):
            assert tuple(sum(side[at : 5 * PLACES : PLACES]) for at in range(PLACES)) == counts[:-1]
        assert b"".join(side[5 * PLACES :] for side in sides) == inputs(chosen, pinning), chosen
