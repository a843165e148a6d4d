"""Pots that geometry offers: a ball's open lines to the pockets, and how easy each is."""

from __future__ import annotations

from math import sqrt

from ...engines.billiards.pots import THINNEST, Line, clear, entry, line_to, margin, toward
from ...engines.billiards.table import DIAMETER, POCKETS, Balls, Point


def open_lines(balls: Balls, ball: int) -> list[Line]:
    spot, found = balls[ball], []
    assert spot
    for pocket in range(len(POCKETS)):
        goal, slack = entry(spot, pocket)
        if slack > 30 and (line := line_to(balls, ball, spot, pocket, goal)):
            found.append(Line(*line[:5], slack / max(line.length, 2 * DIAMETER)))
    return found


def ease(balls: Balls, cue: Point, line: Line, error: float, beat: float = 0.0) -> float:
    """The chance of a pot with this error of aim; 0 where it is no better than `beat`."""
    heading, length = toward(cue, line.ghost)
    cut = heading[0] * line.heading[0] + heading[1] * line.heading[1]
    if cut < THINNEST:
        return 0.0
    room = margin(line, cut, length) / error
    chance = room / sqrt(room * room + 1.0)
    return chance if chance > beat and clear(balls, line.ball, cue, heading, length) else 0.0
