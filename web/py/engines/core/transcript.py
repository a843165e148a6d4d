"""A game as other programs' files hold it, between a notation and a match.

A game that has such a file names its reader and writer in `engines/<game>/files.py`:

    SUFFIX = ".pgn"
    def write(transcript: Transcript) -> str
    def read(data: bytes | str) -> Iterator[Transcript | RecordError]    # optional
    def recognise(text: str) -> bool                                     # with `read`, as are:
    OPTIONS = ("run_on",)                                                # those that `read` sets
    def stated_result(tags, state, result: Result) -> Result             # the file's own reason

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
