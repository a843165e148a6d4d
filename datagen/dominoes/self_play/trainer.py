"""Builds `learn.c` with gcc, and teaches one net with it."""

from __future__ import annotations

import subprocess
from ctypes import CDLL, Structure, byref, c_float, c_void_p
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from joodi import Match
from joodi.bots.dominoes.deep.net import ROWS, WIDTH, ZERO_BYTE

from .rules import Setting, rules, setting

Weights = NDArray[np.float32]

SETTINGS = 500  # that a net's rounds are drawn from
ONE_ROUND, FIRST_ROUND, EARLY_BLOCK = 0.3, 0.1, 0.15  # their shares
FIRST_SPREAD = 0.05
UNIT = 128  # a stored weight of this much is 1


class Schedule(Structure):
    _fields_ = tuple(
        (name, c_float)
        for name in ("rate", "noise", "other_noise", "clear_gap", "decay", "careless")
    )


SCHEDULE = Schedule(0.004, 0.015, 0.1, 0.2, 1e-4, 0.3)


@cache
def _built() -> CDLL:
    with TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("learn.c"), f"{folder}/learn.so"
        flags = ["-O3", "-march=native", "-fno-math-errno", "-shared", "-fPIC"]
        subprocess.run(["gcc", *flags, source, "-o", built, "-lm"], check=True)
        return CDLL(built)


def library(variant: str) -> CDLL:
    _built().set_rules(byref(rules(variant.startswith("aznif"))))
    return _built()


def settings(variant: str, seats: int, luck: Random) -> list[Setting]:
    """Targets, options and scores as they come up in matches."""
    choices = Match.new("dominoes", seats, "", {"variant": variant}).rules.choices
    found = []
    for _ in range(SETTINGS):
        targets = [int(each) for each in choices["target"].choices if each]
        target = 0 if luck.random() < ONE_ROUND else luck.choice(targets)
        options: dict[str, str | int] = {"variant": variant, "target": target}
        if "early_block" in choices:
            options["early_block"] = luck.random() < EARLY_BLOCK
        reached = 0 if luck.random() < FIRST_ROUND else luck.random() * target
        scores = [int(reached * luck.uniform(0.3, 1)) for _ in range(seats)]
        found.append(setting(seats, options, scores))
    return found


def trained(variant: str, seats: int, rounds: int, schedule: Schedule = SCHEDULE) -> Weights:
    first = np.random.default_rng(0).normal(0, FIRST_SPREAD, (ROWS, WIDTH)).astype(np.float32)
    net, tables = first.copy(), (Setting * SETTINGS)(*settings(variant, seats, Random(0)))
    library(variant).learn(c_void_p(net.ctypes.data), tables, SETTINGS, rounds, byref(schedule), 1)
    net[(net == first).all(axis=1)] = 0  # rows that this variant never uses
    return net


def as_bytes(net: Weights) -> bytes:
    return bytes(np.clip(np.rint(net * UNIT) + ZERO_BYTE, 1, 255).astype(np.uint8))
