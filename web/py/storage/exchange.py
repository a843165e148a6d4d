"""Exporting a match of the history as a file, and importing a file's games into it."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from ..engines.core import RecordError
from ..match import Match, Player, Record
from ..match.files import write_file
from ..match.link import read_link
from ..match.match import RESIGN, SEAT_ACTIONS
from .library import FORKED, NEW, Library
from .saved import Imported, Saved

Names = tuple[str, ...]
Line = tuple[str | None, tuple[str, ...]]  # a start, and the moves from it

# Tags that an export works out for itself.
_WRITTEN_ANEW = ("date", "timecontrol", "termination")


def export(match: Match, saved: Saved) -> str:
    """Raises RecordError if the game's notation cannot hold it."""
    if saved.imported:
        return write_file(match.game, match)
    # Any tags here describe the import that this match was played on from.
    ours = Match(replace(match.record, tags={})) if match.record.tags else match
    return write_file(match.game, ours, date=_day(saved))


def ending_unsure(saved: Saved) -> bool:
    """Release 1.0.0 stored these two reasons for an import, whatever its file stated."""
    released = saved.imported is not None and saved.imported.batch == 0
    return released and saved.reason in (RESIGN, "agreement")


def ending_of(saved: Saved) -> str:
    """Why a match ended, found by replaying it. Its game's code must be loaded."""
    with suppress(RecordError):
        if result := Match(read_link(saved.code)).result:
            return result.reason
    return saved.reason


class FileImport:
    """Takes one file's games into the history, but for those that are there already.

    A file carries no id, so a game is known by its start, moves, result, names, date and tags.
    """

    def __init__(self, library: Library, game: str) -> None:
        self._library = library
        self._batch, self._number = int(time.time() * 1000), 0
        # Reading a log is slow, so it waits until a game with the same names arrives.
        self._unread: dict[Names, list[Saved]] = defaultdict(list)
        self._lines: dict[tuple[Names, Line], list[tuple[Saved, Record]]] = defaultdict(list)
        for saved in library.history():
            if saved.game == game:
                plain = tuple(_plain(player.name) for player in saved.players)
                exported = tuple(_plain(_exported_name(player)) for player in saved.players)
                for names in {plain, exported}:
                    self._unread[names].append(saved)

    def take(self, match: Match) -> tuple[Saved, bool]:
        """The game's entry, and whether it is new."""
        for saved, record in self._alike(match):
            if _same_result(saved, match) and _same_occasion(saved, record, match.record):
                return saved, False
        self._number += 1
        like = Saved("", imported=Imported.of(match.record.tags, self._batch, self._number))
        saved, standing = self._library.receive(match, like, archived=True)
        return saved, standing in (NEW, FORKED)

    def _alike(self, match: Match) -> Iterator[tuple[Saved, Record]]:
        names = tuple(_plain(player.name) for player in match.record.players)
        no_moves = (*match.rules.any_time, *SEAT_ACTIONS)

        def line(record: Record) -> Line:
            # A file leaves out the usual start, even where it was typed in.
            start = record.position and rules.write_position(rules.read_position(record.position))
            moves = tuple(entry.action for entry in record.log if entry.action not in no_moves)
            return start or usual, moves

        rules = match.rules
        usual = rules.write_position(rules.start())
        for saved in self._unread.pop(names, ()):
            with suppress(RecordError):
                record = read_link(saved.code)
                self._lines[names, line(record)].append((saved, record))
        yield from self._lines.get((names, line(match.record)), ())


def _same_result(saved: Saved, match: Match) -> bool:
    if match.result is None:
        return saved.turn is not None
    return saved.turn is None and saved.winners == list(match.result.winners)


def _same_occasion(saved: Saved, ours: Record, theirs: Record) -> bool:
    our_tags, their_tags = _plain_tags(ours.tags), _plain_tags(theirs.tags)
    dates = {our_tags.get("date")}
    if not saved.imported:
        dates |= {None, "{:04}.{:02}.{:02}".format(*_day(saved))}
    if their_tags.get("date") not in dates:
        return False
    for name in _WRITTEN_ANEW:
        our_tags.pop(name, None)
        their_tags.pop(name, None)
    return our_tags == their_tags or not (their_tags or saved.imported)


def _exported_name(player: Player) -> str:
    return player.name.strip() or (f"Joodi level {player.bot} (computer)" if player.bot else "")


def _day(saved: Saved) -> tuple[int, int, int]:
    return time.localtime(saved.updated // 1000)[:3]


def _plain_tags(tags: Mapping[str, str]) -> dict[str, str]:
    return {name.lower(): _plain(text) for name, text in tags.items()}


def _plain(text: str) -> str:
    """Without the spaces, controls and direction marks that writing a file may change."""
    kept = "".join(letter for letter in text if letter.isprintable() and letter != " ")
    return kept if kept.strip("?.") else ""
