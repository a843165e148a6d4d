"""Matches to and from other programs' files, through each game's notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..engines.core import RecordError
from ..engines.core.registry import game_rules
from ..engines.core.transcript import Transcript
from .imported import is_imported, notation
from .match import Match
from .record import Player, new_seed
from .transcripts import read_all

__all__ = ["is_imported", "notation", "play_on", "read_file", "write_file"]

_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def read_file(game: str, data: bytes | str) -> Iterator[Match | RecordError]:
    """One bad game does not stop the others."""
    return read_all(Match, game, data)


def write_file(
    game: str,
    match: Match,
    *,
    names: Sequence[str] | None = None,
    date: Sequence[int] | None = None,
) -> str:
    """`names` stand in for the players' own, and a blank one leaves that seat's as it is.

    `date` is the year, month and day of play. An imported game keeps its own, known or not.
    """
    written_as = notation(game)
    if written_as is None or match.game != game:
        raise RecordError("wrong_game")
    record = match.record
    written = [
        _unmarked(name).strip() or _name(player)
        for name, player in zip(names or [""] * match.seats, record.players)
    ]
    tags = {name: _unmarked(value) for name, value in record.tags.items()}
    if date and not is_imported(record):
        tags.setdefault("Date", "{:04}.{:02}.{:02}".format(*date))
    steps = [(step.seat, step.action) for step in match.steps if step.seat is not None]
    return written_as.write(
        Transcript(written, record.options, record.position, steps, tags, match.result)
    )


def play_on(match: Match, at: int) -> Match:
    """A new match that stands as `match` did after step `at`, without the tags that describe it."""
    record = match.record
    # What a file can hold replays alike under every version of its rules.
    rules = match.rules.version if game_rules(match.game).notation else record.rules
    log = record.log[: match.steps[at].logged]
    # A match by link has no seed for the rolls to come.
    seed = (record.seed or new_seed()) if record.handed else record.seed
    return Match(replace(record, id=new_seed()[:12], seed=seed, rules=rules, tags={}, log=log))


def _unmarked(text: str) -> str:
    return _DIRECTION_MARKS.sub("", text)


def _name(player: Player) -> str:
    unnamed = f"Joodi level {player.bot} (computer)" if player.bot else ""
    return _unmarked(player.name).strip() or unnamed
