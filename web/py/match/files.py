"""Matches to and from other programs' files, through each game's notation."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ..engines.core import CHANCE, IllegalAction, RecordError
from ..engines.core.registry import GAMES
from ..engines.core.transcript import Transcript
from .imported import is_imported, notation, seed_of
from .match import Match
from .record import MAX_TAGS, MAX_TEXT, Player, new_seed

__all__ = ["is_imported", "notation", "play_on", "read_any", "read_file", "write_file"]

FIRST_RULES = 1  # under which a resignation always loses, as a file's result needs
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def read_file(game: str, data: bytes | str) -> Iterator[Match | RecordError]:
    """One bad game does not stop the others."""
    files = notation(game)
    if files is None or not hasattr(files, "read"):
        yield RecordError("unreadable")
        return
    for found in files.read(data):
        try:
            yield found if isinstance(found, RecordError) else _played(game, found)
        except RecordError as error:
            yield error


def read_any(text: str) -> Match:
    """The first game in text of any notation."""
    for game in GAMES:
        files = notation(game)
        if files and hasattr(files, "read") and files.recognise(text):
            return _first(read_file(game, text))
    raise RecordError("unreadable")


def _first(found: Iterator[Match | RecordError]) -> Match:
    """A position that stands beside another, or beside a game, must be the same one."""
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


def _is_position(match: Match) -> bool:
    return not (match.record.log or match.record.tags)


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
    files = notation(game)
    if files is None or match.game != game:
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
    text: str = files.write(
        Transcript(written, record.options, record.position, steps, tags, match.result)
    )
    return text


def play_on(match: Match, at: int) -> Match:
    """A new match that stands as `match` did after step `at`, without the tags that describe it."""
    record = match.record
    # What a file can hold replays alike under every version of its rules.
    rules = match.rules.version if notation(match.game) else record.rules
    log = record.log[: match.steps[at].logged]
    return Match(replace(record, id=new_seed()[:12], rules=rules, tags={}, log=log))


def _unmarked(text: str) -> str:
    return _DIRECTION_MARKS.sub("", text)


def _name(player: Player) -> str:
    unnamed = f"Joodi level {player.bot} (computer)" if player.bot else ""
    return _unmarked(player.name).strip() or unnamed


def _played(game: str, transcript: Transcript) -> Match:
    match = _replayed(game, transcript, FIRST_RULES)
    if match.result or match.rules.version == FIRST_RULES:
        return match
    return Match(replace(match.record, rules=match.rules.version))


def _replayed(game: str, transcript: Transcript, rules_version: int) -> Match:
    tags = list(transcript.tags.items())[:MAX_TAGS]
    match = Match.new(
        game,
        seed=seed_of(transcript),
        options=transcript.options,
        position=transcript.position,
        players=[Player(name[:MAX_TEXT]) for name in transcript.names],
        handed=any(seat == CHANCE for seat, _ in transcript.steps),
        tags={name[:MAX_TEXT]: text[:MAX_TEXT] for name, text in tags},
        rules_version=rules_version,
    )
    for number, (seat, action) in enumerate(transcript.steps, 1):
        try:
            if seat == CHANCE:
                match.hand(action)
            else:
                match.play(action, seat)
        except IllegalAction as refusal:
            raise RecordError("bad_action", number=number, cause=refusal.reason) from None
    return match
