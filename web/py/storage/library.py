"""The matches on this device: those under way, and the history."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from ..engines.core import RecordError
from ..engines.core.reading import check_int, check_list, check_text
from ..engines.core.registry import GAMES
from ..locales import has
from ..match import Match, Player, Record
from ..match.imported import is_imported
from ..match.link import read_link, write_link
from ..match.record import MAX_ACTION, MAX_MS, MAX_RECORD, MAX_SEATS, check_player
from .imports import Imported, check_imported, unmarked_import
from .json_store import JsonStore

OPEN, DONE = "open.", "done."
DELETED_COPIES = 8  # in a row, past which a match's later copies are still found
SOLO_VARIANTS = {("billiards", "practice")}  # those whose rules are `solo`
# How one record of a match stands to another.
SAME, AHEAD, BEHIND, FORKED, NEW = "same", "ahead", "behind", "forked", "new"


@dataclass(frozen=True)
class Saved:
    """A match's link code, with enough beside it to list it without loading its game."""

    key: str  # the match's id, and "-2" and so on for copies that forked
    game: str = ""
    variant: str = ""
    code: str = ""
    players: list[Player] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    turn: int | None = None  # None once it is over
    winners: list[int] = field(default_factory=list)
    reason: str = ""  # why it ended
    left: list[int] = field(default_factory=list)  # seats that a bot took over
    updated: int = 0  # ms since 1970
    pending: str = ""  # an action that was begun, such as a shot that is still rolling
    spent: int = 0  # ms on the running clock
    tally: list[int] = field(default_factory=list)  # each seat's wins earlier in the evening
    imported: Imported | None = None  # None for a match that was played here

    @property
    def solo(self) -> bool:
        """Whether seat 0 played alone. It is told here so that a list loads no game's code."""
        return (self.game, self.variant) in SOLO_VARIANTS

    def fields(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "key"}


FRESH = Saved("")


def check_saved(key: str, fields: dict[str, Any]) -> Saved:
    game, turn = check_text(fields.get("game"), 40, "game"), fields.get("turn")
    variant = check_text(fields.get("variant"), 40, "variant")
    if game not in GAMES or not has(f"{game}.variant.{variant}"):
        raise RecordError("unknown_game")
    players = [
        check_player(each) for each in check_list(fields.get("players"), 2, MAX_SEATS, "players")
    ]
    seats = len(players)
    scores = check_list(fields.get("scores"), seats, seats, "scores")
    if not all(type(score) in (int, float) and abs(score) < 10**6 for score in scores):
        raise RecordError("bad_field", field="scores")

    def wholes(name: str, fewest: int, highest: int) -> list[int]:
        return [
            check_int(n, 0, highest, name)
            for n in check_list(fields.get(name), fewest, seats, name)
        ]

    code = check_text(fields.get("code"), MAX_RECORD, "code")
    updated = check_int(fields.get("updated"), 0, 10**14, "updated")
    if "imported" in fields:
        imported = check_imported(fields["imported"])
    else:
        possible = has(f"{game}.import") and not any(player.bot for player in players)
        imported = unmarked_import(code, updated) if possible else None
    return Saved(
        key=key,
        game=game,
        variant=variant,
        code=code,
        players=players,
        scores=scores,
        turn=None if turn is None else check_int(turn, 0, seats - 1, "turn"),
        winners=wholes("winners", 0, seats - 1),
        reason=check_text(fields.get("reason"), 40, "reason"),
        left=wholes("left", 0, seats - 1),
        updated=updated,
        pending=check_text(fields.get("pending"), MAX_ACTION, "pending"),
        spent=check_int(fields.get("spent"), 0, MAX_MS, "spent"),
        tally=wholes("tally", seats, 10**6),
        imported=imported,
    )


def relation(ours: Record, theirs: Record) -> str:
    """How `ours` stands to `theirs`."""
    if replace(ours, log=[]) != replace(theirs, log=[]):
        return FORKED
    if any(a != b for a, b in zip(ours.log, theirs.log)):
        return FORKED
    if len(ours.log) == len(theirs.log):
        return SAME
    return AHEAD if len(ours.log) > len(theirs.log) else BEHIND


class Library:
    def __init__(self, store: JsonStore) -> None:
        self._store = store
        self._checked: dict[str, tuple[str, Saved]] = {}  # by key, with the text that it came from

    def under_way(self) -> list[Saved]:
        """The latest first."""
        # A tab killed as its match ended leaves both entries.
        return [each for each in self._listed(OPEN) if self._store.text(DONE + each.key) is None]

    def history(self) -> list[Saved]:
        """The latest first, imports among them."""
        return self._listed(DONE)

    def imports(self) -> list[Saved]:
        """The latest file first, and each in its own order."""
        found = [(each.imported, each) for each in self._listed(DONE) if each.imported]
        return [each for _, each in sorted(found, key=lambda it: (-it[0].batch, it[0].number))]

    def unsaved(self, key: str) -> bool:
        return self._store.unsaved(OPEN + key) or self._store.unsaved(DONE + key)

    def find(self, key: str) -> Saved | None:
        return self._read(DONE, key) or self._read(OPEN, key)

    def open(self, saved: Saved) -> Match | None:
        """None, with a warning, if it no longer replays."""
        try:
            return Match(read_link(saved.code))
        except RecordError as error:
            self._store.reject(self._place(saved.key) + saved.key, error)
            return None

    def add(self, match: Match, like: Saved = FRESH, archived: bool = False) -> Saved:
        """Keep a match under a key of its own."""
        key = next(key for key in _keys(match.id) if not self._taken(key))
        if like is FRESH and match.result and is_imported(match.record):  # it came by a link
            like = replace(like, imported=Imported.of(match.record.tags, _now(), 0))
        return self.keep(match, replace(like, key=key), archived)

    def keep(self, match: Match, saved: Saved, archived: bool = False) -> Saved:
        """`archived` puts even an unfinished match, such as an imported one, into the history.

        It is dated now, unless `saved` has a date.
        """
        saved = replace(
            saved,
            game=match.game,
            variant=str(match.record.options["variant"]),
            code=write_link(match.record),
            players=match.record.players,
            scores=list(match.result.scores if match.result else match.rules.scores(match.state)),
            turn=match.turn,
            winners=list(match.result.winners if match.result else ()),
            reason=match.result.reason if match.result else "",
            left=list(match.steps[-1].left),
            updated=saved.updated or _now(),
            spent=min(max(saved.spent, 0), MAX_MS),
            tally=saved.tally or [0] * match.seats,
        )
        place = DONE if saved.turn is None or archived else self._place(saved.key)
        ended = place == DONE and self._store.text(OPEN + saved.key) is not None
        self._store.write(place + saved.key, saved.fields(), OPEN + saved.key if ended else "")
        return saved

    def home_of(self, record: Record) -> tuple[Saved | None, str]:
        """The saved match that a record from elsewhere belongs to, and how the record stands."""
        standings: dict[str, Saved] = {}
        gaps = 0
        for key in _keys(record.id):
            saved = self.find(key)
            gaps = 0 if saved else gaps + 1
            if gaps > DELETED_COPIES:
                break
            if saved and (theirs := self._record(saved)):
                standings.setdefault(relation(record, theirs), saved)
        for standing in (SAME, BEHIND, AHEAD):
            if standing in standings:
                return standings[standing], standing
        return None, FORKED if standings else NEW

    def receive(
        self, match: Match, like: Saved = FRESH, archived: bool = False
    ) -> tuple[Saved, str]:
        """Move a saved match on, but never back; keep what forks from it as a copy."""
        saved, standing = self.home_of(match.record)
        if saved is None:
            return self.add(match, like, archived), standing
        if standing == AHEAD:
            like = replace(like, key=saved.key, tally=saved.tally, imported=saved.imported)
            saved = self.keep(match, like, archived)
        return saved, standing

    def remove(self, key: str) -> None:
        """If the store refuses, the store warns and the match is still found."""
        if self._store.remove(DONE + key, even_newer=True):
            self._store.remove(OPEN + key, even_newer=True)

    def _place(self, key: str) -> str:
        return OPEN if self._store.text(DONE + key) is None else DONE

    def _taken(self, key: str) -> bool:
        return any(self._store.text(place + key) is not None for place in (OPEN, DONE))

    def _record(self, saved: Saved) -> Record | None:
        try:
            return read_link(saved.code)
        except RecordError:
            return None

    def _read(self, place: str, key: str) -> Saved | None:
        text, known = self._store.text(place + key), self._checked.get(key)
        if text is None:
            return None
        if known and known[0] == text:
            return known[1]
        saved = self._store.check(place + key, text, lambda fields: check_saved(key, fields))
        if saved:
            self._checked[key] = text, saved
        return saved

    def _listed(self, place: str) -> list[Saved]:
        found = (self._read(place, key[len(place) :]) for key in self._store.keys(place))
        return sorted(filter(None, found), key=lambda saved: -saved.updated)


def _now() -> int:
    return int(time.time() * 1000)


def _keys(match_id: str) -> Iterator[str]:
    yield match_id
    yield from (f"{match_id}-{number}" for number in count(2))
