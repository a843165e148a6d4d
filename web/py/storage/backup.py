"""One file with the settings, stars, people and matches. Restoring merges, and removes nothing."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..engines.core import RecordError
from ..engines.core.reading import check_dict, check_text, read_json
from ..match import Match
from ..match.link import read_head, read_link
from . import by_link, player_keys, progress, scorecards, training
from .entries import (
    ALL,
    BY_LINK,
    DAMAGED,
    DONE,
    EVENING,
    MISTAKES,
    OPEN,
    PAD,
    PEOPLE,
    PLAYER,
    PROGRESS,
    RATINGS,
    REPORTS,
    RESULTS,
    SETTINGS,
    SPARE_KEY,
    SpareKey,
)
from .entry import FORMAT, FROM_NEWER, MAX_ENTRY, Entry, check_format, read_fields
from .json_store import JsonStore
from .library import AHEAD, FORKED, NEW, Library
from .people import People
from .saved import Saved
from .scorecard import Scorecard

KIND = "joodi-backup"
MAX_BACKUP = 20_000_000
BACKED_UP = tuple(entry.prefix for entry in ALL if entry.backed_up)
EARNED = (PROGRESS, PEOPLE, RESULTS, REPORTS, MISTAKES, RATINGS)
# What becomes of an entry. One that is UNSAVED is here, but only in memory.
ADDED, KNOWN, UNSAVED, NEWER, SKIPPED = "added", "known", "unsaved", "newer", "skipped"
OTHER_KEY = "other_key"  # the backup's player is not this device's, and is kept as a spare


def write_backup(store: JsonStore) -> str:
    """Each entry as the text that is stored, so that damaged and newer ones are carried too."""
    entries = {key: store.text(key) for key in store.keys("") if key.startswith(BACKED_UP)}
    return json.dumps({"kind": KIND, "format": FORMAT, "entries": entries}, indent=1)


def read_backup(data: bytes) -> dict[str, Any]:
    """The entries. The file may have been saved again: in UTF-16, or with lines around it."""
    text = data.decode(json.detect_encoding(data), "replace")
    braced = text[max(text.find("{"), 0) : text.rfind("}") + 1]
    try:
        fields = check_dict(read_json(braced, MAX_BACKUP), "backup")
    except RecordError as error:
        if error.reason in ("too_large", "too_deep"):
            raise
        raise RecordError("damaged_backup" if KIND in text[:200] else "not_a_backup") from None
    if fields.get("kind") != KIND:
        raise RecordError("not_a_backup")
    return check_dict(check_format(fields).get("entries"), "entries")


def merge(entries: dict[str, Any], store: JsonStore) -> Iterator[str]:
    """Yields what became of each entry. Every game's code must be loaded."""
    # People come before results and matches, which would bring them in without their pictures.
    first = {key: entries[key] for key in (PEOPLE.key, RESULTS.key) if key in entries}
    copied = Library(store).copied_ids()
    for key, text in (first | entries).items():
        try:
            key, text = check_text(key, 200, "key"), check_text(text, MAX_ENTRY, "entry")
            name = _name_in(entries) if PLAYER.match(key) else ""
            yield _merge_entry(key, text, store, copied, name)
        except RecordError as error:
            yield NEWER if error.reason in FROM_NEWER else SKIPPED


def reconcile(store: JsonStore, key: str, text: str, base: str | None) -> None:
    """Merge an unsaved entry with what another tab has stored under its key meanwhile.

    `base` is the text that both began from. Where a backup could not merge, the other tab wins.
    """
    with suppress(RecordError):
        if SETTINGS.match(key):
            before, ours = SETTINGS.decode(base) if base else {}, SETTINGS.decode(text)
            chosen = {name: value for name, value in ours.items() if value != before.get(name)}
            store.write(SETTINGS, (store.read(SETTINGS) or {}) | chosen)
        elif key.startswith(BACKED_UP):
            copied = Library(store).copied_ids() if DONE.match(key) else set()
            _merge_entry(key, text, store, copied)


def _name_in(entries: dict[str, Any]) -> str:
    with suppress(RecordError):
        settings = SETTINGS.decode(check_text(entries.get(SETTINGS.key), MAX_ENTRY, "entry"))
        return check_text(settings.get("online.name"), 64, "name")
    return ""


def _merge_entry(key: str, text: str, store: JsonStore, copied: set[str], name: str = "") -> str:
    before = store.text(key)
    if before == text:
        pass
    elif aside := DAMAGED.match(key) or SPARE_KEY.match(key):
        if before is None:
            aside.decode(text)
            store.put(key, text)
    elif saved := OPEN.match(key) or DONE.match(key):
        return _merge_match(saved.decode(text), Library(store), saved.prefix == DONE.prefix, copied)
    elif card := PAD.match(key) or EVENING.match(key):
        return _merge_scorecard(card, text, store)
    elif seat := BY_LINK.match(key):
        by_link.restore(store, seat.decode(text))
    elif PLAYER.match(key):
        seed, own = PLAYER.decode(text), store.read(PLAYER)
        if not own:
            store.write(PLAYER, seed)
        elif seed != own:
            kept = store.write(player_keys.spare_entry(seed), SpareKey(seed, name))
            return OTHER_KEY if kept else UNSAVED
    elif any(kind.match(key) for kind in EARNED):
        _merge_earned(key, text, store)
    elif SETTINGS.match(key):
        # What was chosen on this device stands.
        theirs, ours = SETTINGS.decode(text), store.read(SETTINGS) or {}
        if theirs.keys() - ours.keys():
            store.write(SETTINGS, theirs | ours)
    else:
        read_fields(text)  # raises if the entry is a newer version's
        return SKIPPED
    if store.unsaved(key):
        return UNSAVED
    return KNOWN if store.text(key) == before else ADDED


def _merge_earned(key: str, text: str, store: JsonStore) -> None:
    people = People(store, Library(store))
    if key == PROGRESS.key:
        progress.award(store, PROGRESS.decode(text))
    elif mistakes := MISTAKES.match(key):
        training.add_mistakes(store, mistakes, mistakes.decode(text))
    elif key == REPORTS.key:
        training.add_reports(store, REPORTS.decode(text))
    elif key == RATINGS.key:
        training.add_ratings(store, RATINGS.decode(text))
    elif key == PEOPLE.key:
        people.merge_people(PEOPLE.decode(text))
    else:
        people.merge_results(RESULTS.decode(text))


def _merge_scorecard(entry: Entry[Scorecard], text: str, store: JsonStore) -> str:
    home, taken = scorecards.restore(store, entry, entry.decode(text))
    return UNSAVED if store.unsaved(home.key) else ADDED if taken else KNOWN


def _merge_match(saved: Saved, library: Library, archived: bool, copied: set[str]) -> str:
    head = read_head(saved.code)
    if (head.game, len(head.players)) != (saved.game, len(saved.players)):
        return SKIPPED
    if archived and head.id not in copied and (here := library.add_unchecked(head, saved)):
        standing = NEW
    else:
        here, standing = library.receive(Match(read_link(saved.code)), saved, archived)
    if library.unsaved(here.key):
        return UNSAVED
    return ADDED if standing in (NEW, AHEAD, FORKED) else KNOWN
