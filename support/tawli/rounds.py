"""The self-play of mahbousa and 31 in C, compiled and loaded."""

from __future__ import annotations

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from joodi.engines.tawli.board import Board

SOURCE = Path(__file__).parents[2] / "datagen/tawli/variants/rounds.c"
FLAGS = ("-O3", "-mavx2", "-mfma", "-mbmi", "-ffast-math", "-fno-strict-aliasing", "-fPIC")
LANES = 32


@cache
def compiled() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        # Linked apart, or -ffast-math would change how the whole process rounds.
        for step in (*FLAGS, "-c", str(SOURCE)), ("-shared", "rounds.o", "-o", "rounds.so", "-lm"):
            subprocess.run(["gcc", *step], check=True, cwd=folder)
        return ctypes.CDLL(f"{folder}/rounds.so")


def packed(board: Board) -> bytes:
    """As the `Board` of rounds.c."""
    pins = ([side >> place & 1 for place in range(LANES)] for side in board[2:])
    return b"".join(bytes(side).ljust(LANES, b"\0") for side in (*board[:2], *pins))
