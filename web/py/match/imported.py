"""Telling imported matches from those played here, by their seed."""

from __future__ import annotations

from hashlib import sha256
from typing import Any

from ..engines.core import Result
from ..engines.core.plugin import Notation, Reader
from ..engines.core.registry import game_rules
from ..engines.core.transcript import Transcript
from .record import MAX_TAGS, MAX_TEXT, Record

SEED_LENGTH = 16


def notation(game: str) -> Notation | None:
    """This imports the notation's code."""
    load = game_rules(game).notation
    return load() if load else None


def reader(game: str) -> Reader | None:
    found = notation(game)
    return found.reader if found else None


def seed_of(transcript: Transcript) -> str:
    """The same game gets the same seed and id, so a file that is imported twice is kept once."""
    return sha256(ascii(transcript).encode()).hexdigest()[:SEED_LENGTH]


def is_imported(record: Record) -> bool:
    """Whether the record is a file's game, with no action added or taken back."""
    # A match played here has a longer seed, so its end does not import the notation.
    file_reader = reader(record.game) if len(record.seed) == SEED_LENGTH else None
    if file_reader is None:
        return False
    # The seed is a hash of the whole tags, so it cannot be checked once they were cut to fit.
    if len(record.tags) == MAX_TAGS or MAX_TEXT in map(len, record.tags.values()):
        return True
    names = [player.name for player in record.players]
    options = {name: record.options[name] for name in file_reader.options}
    steps = [(entry.seat, entry.action) for entry in record.log]
    return record.seed == seed_of(Transcript(names, options, record.position, steps, record.tags))


def stated_result(record: Record, state: Any, result: Result) -> Result:
    """An import's log ends in a resignation or an agreement. Its file may give another reason."""
    file_reader = reader(record.game) if is_imported(record) else None
    return file_reader.stated_result(record.tags, state, result) if file_reader else result
