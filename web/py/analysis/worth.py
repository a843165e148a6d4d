"""What a line is worth, as players of the game write it."""

from __future__ import annotations

from typing import NamedTuple

from ..coach.verdict import Line


class Scale(NamedTuple):
    decimals: int
    for_first_seat: bool  # else for the seat to act


def worth_text(line: Line, turn: int, scale: Scale) -> str:
    sign = -1 if scale.for_first_seat and turn else 1
    rounded = round(sign * line.worth, scale.decimals)
    text = f"{rounded:+.{scale.decimals}f}" if rounded else f"{0:.{scale.decimals}f}"
    return (f"#{sign * line.mate}" if line.mate else text).replace("-", "−")
