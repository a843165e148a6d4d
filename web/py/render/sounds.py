"""Clicks and chimes, computed so that no sound file need be shipped. It needs no browser."""

from __future__ import annotations

import math
from array import array
from typing import NamedTuple

RATE = 22_050  # samples a second


class Note(NamedTuple):
    start: float  # s
    pitch: float  # Hz
    fade: float  # s in which it falls to about a third
    noise: float = 0.0  # the share that is hiss and not tone


SOUNDS = {
    "tile": (Note(0, 1150, 0.012, 0.5), Note(0, 320, 0.02)),
    "wood": (Note(0, 430, 0.016, 0.35),),
    "capture": (Note(0, 620, 0.012, 0.5), Note(0.05, 330, 0.022, 0.3)),
    "card": (Note(0, 200, 0.025, 0.9),),
    "deal": tuple(Note(n * 0.05, 700 + 90 * (n % 3), 0.008, 0.8) for n in range(6)),
    "dice": tuple(Note(at, 1500 + 2500 * at, 0.006, 0.6) for at in (0, 0.05, 0.12, 0.16, 0.25)),
    "knock": (Note(0, 170, 0.025, 0.2), Note(0.13, 170, 0.025, 0.2)),
    "score": (Note(0, 988, 0.04), Note(0.07, 1319, 0.06)),
    "cue": (Note(0, 520, 0.008, 0.45),),
    "ball": (Note(0, 2600, 0.005, 0.35),),
    "cushion": (Note(0, 130, 0.025, 0.15),),
    "pocket": (Note(0, 190, 0.04, 0.25), Note(0.09, 140, 0.04, 0.25)),
    "refuse": (Note(0, 150, 0.05),),
    "alert": (Note(0, 880, 0.05), Note(0.09, 1175, 0.07)),
    "win": tuple(Note(n * 0.1, pitch, 0.08) for n, pitch in enumerate((587, 622, 740, 880))),
}


def samples(name: str) -> array[float]:
    """One channel, from -1 to 1."""
    notes = SOUNDS[name]
    wave = array("f", bytes(4 * int(RATE * max(n.start + 4 * n.fade for n in notes) + 2)))
    hiss = 1
    for start, pitch, fade, noise in notes:
        first, step = int(start * RATE), math.tau * pitch / RATE
        level, decay = 0.35, math.exp(-1 / (fade * RATE))
        for index in range(int(4 * fade * RATE)):
            hiss = hiss * 75 % 65_537
            tone = (1 - noise) * math.sin(step * index) + noise * (hiss / 32_768 - 1)
            wave[first + index] += level * tone
            level *= decay
    return wave
