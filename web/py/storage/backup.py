"""One file with all that is stored. Importing it merges, and never removes anything."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..engines.core import RecordError
from ..engines.core.reading import check_dict, check_text, read_json
from ..match import Match
from ..match.link import read_link
from . import progress, settings
from .json_store import DAMAGED, FORMAT, FROM_NEWER, MAX_ENTRY, JsonStore, fields_of
from .library import AHEAD, DONE, FORKED, NEW, OPEN, Library, Saved, check_saved

KIND = "joodi-backup"
MAX_BACKUP = 20_000_000
# Online tables are left out: they hold private keys.
KEPT = (settings.KEY, progress.KEY, OPEN, DONE, DAMAGED)
# What becomes of an entry. One that is UNSAVED is here, but only in memory.
ADDED, KNOWN, UNSAVED, NEWER, SKIPPED = "added", "known", "unsaved", "newer", "skipped"


def write_backup(store: JsonStore) -> str:
    """Each entry as the text that is stored, so that damaged and newer ones are carried too."""
    entries = {key: store.text(key) for key in store.keys("") if key.startswith(KEPT)}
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
    return check_dict(fields_of(fields).get("entries"), "entries")


def merge(entries: dict[str, Any], store: JsonStore) -> Iterator[str]:
    """Yields what became of each entry. Every game's code must be loaded."""
    for key, text in entries.items():
        try:
            yield _merge_entry(
                check_text(key, 200, "key"), check_text(text, MAX_ENTRY, "entry"), store
            )
        except RecordError as error:
            yield NEWER if error.reason in FROM_NEWER else SKIPPED


def reconcile(store: JsonStore, key: str, text: str, base: str | None) -> None:
    """Merge an unsaved entry with what another tab has stored under its key meanwhile.

    Of entries that a backup does not hold, the other tab's stands.
    """
    with suppress(RecordError):
        if key == settings.KEY:
            before = _fields(base) if base else {}
            chosen = {name: it for name, it in _fields(text).items() if it != before.get(name)}
            store.write(key, {**(store.read(key, dict) or {}), **chosen})
        elif key.startswith(KEPT):
            _merge_entry(key, text, store)


def _fields(text: str) -> dict[str, Any]:
    return fields_of(read_json(text, MAX_ENTRY))


def _merge_entry(key: str, text: str, store: JsonStore) -> str:
    before = store.text(key)
    if before == text:
        pass
    elif key.startswith(DAMAGED):
        if before is None:
            store.put(key, text)
    elif key.startswith((OPEN, DONE)):
        return _merge_match(check_saved(key, _fields(text)), key.startswith(DONE), Library(store))
    elif key == progress.KEY:
        progress.award(store, progress.check_stars(_fields(text)))
    elif key == settings.KEY:
        # What was chosen on this device stands.
        theirs, ours = _fields(text), store.read(key, dict) or {}
        if theirs.keys() - ours.keys():
            store.write(key, theirs | ours)
    else:
        _fields(text)  # a newer version's entry says so
        return SKIPPED
    if store.unsaved(key):
        return UNSAVED
    return KNOWN if store.text(key) == before else ADDED


def _merge_match(saved: Saved, archived: bool, library: Library) -> str:
    match = Match(read_link(saved.code))
    if (match.game, match.seats) != (saved.game, len(saved.players)):
        return SKIPPED
    here, standing = library.receive(match, saved, archived)
    if library.unsaved(here.key):
        return UNSAVED
    return ADDED if standing in (NEW, AHEAD, FORKED) else KNOWN
