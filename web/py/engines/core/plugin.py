"""What a game's engine package exports as `PLUGIN`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from .errors import RecordError
from .rules import Rules
from .transcript import Transcript
from .view import Result


class Reader(NamedTuple):
    """How games are read from a notation's files."""

    recognise: Callable[[str], bool]  # whether the text holds a game
    read: Callable[[bytes | str], Iterator[Transcript | RecordError]]
    options: tuple[str, ...]  # the names of those that `read` sets
    # Given the tags, the last state and the log's result: that result with the file's own reason.
    stated_result: Callable[[Mapping[str, str], Any, Result], Result]


class Notation(NamedTuple):
    """A file format that other programs know, such as PGN."""

    suffix: str
    write: Callable[[Transcript], str]
    reader: Reader | None = None


@dataclass(frozen=True)
class GameRules:
    variants: Mapping[str, type[Rules[Any]]]  # one is "standard"; each may have its own state
    notation: Callable[[], Notation] | None = None  # a function, so that play does not import it
    sided: bool = False  # whether the seats differ, as White and Black do, and may be swapped
    pasted_positions: bool = False  # whether set-up takes a position from another program
