"""Reading other programs' files: each game's transcript is replayed into a match.

`Match.loads` calls this module, so the class is passed in as `replay` and not imported.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, Protocol, TypeVar

from ..engines.core import CHANCE, IllegalAction, RecordError, Result, Rules
from ..engines.core.registry import LISTINGS
from ..engines.core.transcript import Transcript
from .imported import reader, seed_of
from .record import MAX_TAGS, MAX_TEXT, Player, Record, new_record

FIRST_RULES = 1  # the version in which a resignation always loses, as a file's result needs


class Playable(Protocol):
    """What this module uses of a `Match`."""

    record: Record
    rules: Rules[Any]

    @property
    def result(self) -> Result | None: ...

    def position(self) -> str: ...

    def play(self, action: str, seat: int) -> None: ...

    def hand(self, outcome: str) -> None: ...


M = TypeVar("M", bound=Playable)


def read_all(
    replay: Callable[[Record], M], game: str, data: bytes | str
) -> Iterator[M | RecordError]:
    """A match for each game of a file, or the error that says what is wrong with that game."""
    file_reader = reader(game)
    if file_reader is None:
        yield RecordError("unreadable")
        return
    for found in file_reader.read(data):
        try:
            yield found if isinstance(found, RecordError) else _played(replay, game, found)
        except RecordError as error:
            yield error


def read_first(replay: Callable[[Record], M], text: str) -> M:
    """The first game in text of any notation."""
    for game, listing in LISTINGS.items():
        file_reader = reader(game) if listing.imports else None  # so that no other game must load
        if file_reader and file_reader.recognise(text):
            return _first(read_all(replay, game, text))
    raise RecordError("unreadable")


def _first(found: Iterator[M | RecordError]) -> M:
    """Refuses text in which a bare position disagrees with another position, or with a game."""
    first = next(found)
    if isinstance(first, RecordError):
        raise first
    for other in found if _is_position(first) else islice(found, not first.record.tags):
        if isinstance(other, RecordError):
            if _is_position(first):
                raise other
        elif _is_position(first) or _is_position(other):
            if other.position() != first.position():
                raise RecordError("bad_position", fault="several")
            if not _is_position(other):
                return other
    return first


def _is_position(match: Playable) -> bool:
    return not (match.record.log or match.record.tags)


def _played(replay: Callable[[Record], M], game: str, transcript: Transcript) -> M:
    """A finished game stays under the first rules. An unfinished one goes on under today's."""
    match = replay(_start(game, transcript))
    for number, (seat, action) in enumerate(transcript.steps, 1):
        try:
            if seat == CHANCE:
                match.hand(action)
            else:
                match.play(action, seat)
        except IllegalAction as refusal:
            raise RecordError("bad_action", number=number, cause=refusal.reason) from None
    if match.result or match.rules.version == FIRST_RULES:
        return match
    return replay(replace(match.record, rules=match.rules.version))


def _start(game: str, transcript: Transcript) -> Record:
    tags = list(transcript.tags.items())[:MAX_TAGS]
    return new_record(
        game,
        seed=seed_of(transcript),
        options=transcript.options,
        position=transcript.position,
        players=[Player(name[:MAX_TEXT]) for name in transcript.names],
        handed=any(seat == CHANCE for seat, _ in transcript.steps),
        tags={name[:MAX_TEXT]: text[:MAX_TEXT] for name, text in tags},
        rules_version=FIRST_RULES,
    )
