"""What tells a match that was read from a file from one that was played here."""

from __future__ import annotations

from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from ..engines.core import Result
from ..engines.core.registry import part
from ..engines.core.transcript import Transcript
from .record import MAX_TAGS, MAX_TEXT, Record

SEED_LENGTH = 16


def notation(game: str) -> ModuleType | None:
    name = f"{part('engines', game).__name__}.files"
    return import_module(name) if find_spec(name) else None


def seed_of(transcript: Transcript) -> str:
    """The same game gets the same seed and id, so a file that is imported twice is kept once."""
    return sha256(ascii(transcript).encode()).hexdigest()[:SEED_LENGTH]


def is_imported(record: Record) -> bool:
    """Whether the record is a file's game, with no action added or taken back."""
    files = notation(record.game) if len(record.seed) == SEED_LENGTH else None
    if files is None or not hasattr(files, "read"):
        return False
    # Tags that were cut to fit cannot give the seed again.
    if len(record.tags) == MAX_TAGS or MAX_TEXT in map(len, record.tags.values()):
        return True
    names = [player.name for player in record.players]
    options = {name: record.options[name] for name in files.OPTIONS}
    steps = [(entry.seat, entry.action) for entry in record.log]
    return record.seed == seed_of(Transcript(names, options, record.position, steps, record.tags))


def stated_result(record: Record, state: Any, result: Result) -> Result:
    """An import's log ends in a resignation or an agreement. Its file may give another reason."""
    files = notation(record.game) if is_imported(record) else None
    stated: Result = files.stated_result(record.tags, state, result) if files else result
    return stated
