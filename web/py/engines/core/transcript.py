"""A game as a notation reads it from a file, or is given it to write.

A match's id comes from its transcript's `repr`, so the fields below can never change.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .rules import Options
from .view import Result


@dataclass(frozen=True)
class Transcript:
    names: Sequence[str]
    options: Options
    position: str | None
    steps: Sequence[tuple[int, str]]  # (seat, action), with rolls under CHANCE
    tags: Mapping[str, str]
    result: Result | None = None  # given to writers; a reader ends its steps with the ending
