"""Builds and calls level 6's C. Boards are rows of 52 bytes: the side on roll, then the other."""

from __future__ import annotations

import ctypes
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from joodi.bots.tawli.deep.nets import TOLD

Array = NDArray[Any]
SOURCE = Path(__file__).parents[2] / "datagen/tawli/deep/native.c"
BLOCK = 64  # a first layer's width is a multiple of this


@cache
def _library() -> ctypes.CDLL:
    with TemporaryDirectory() as folder:
        built = f"{folder}/native.so"
        flags = ["-O3", "-march=native", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, "-o", built, str(SOURCE)], check=True)
        return ctypes.CDLL(built)


def call(name: str, boards: Array, *arguments: Array | int) -> None:
    boards = np.ascontiguousarray(boards)
    passed = (
        each if isinstance(each, int) else ctypes.c_void_p(each.ctypes.data)
        for each in (boards, *arguments)
    )
    getattr(_library(), name)(len(boards), *passed)


def outcomes(boards: Array, dice: Array) -> tuple[Array, Array]:
    """All outcomes as the next side sees them, and how many each board has."""
    found = np.empty((100 * len(boards) + 8192, boards.shape[1]), np.uint8)
    sizes = np.zeros(len(boards), np.int32)
    call("outcomes", boards, dice, len(found), found, sizes)
    if not sizes.all():
        raise OverflowError("too many outcomes")
    return found[: sizes.sum()], sizes


def races(boards: Array) -> Array:
    found = np.empty(len(boards), bool)
    call("races", boards, found)
    return found


def features(boards: Array, race: bool) -> Array:
    told = np.empty((len(boards), TOLD[race]), np.uint8)
    call("features", boards, race, told)
    return told
