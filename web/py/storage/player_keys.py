"""The key by which a café knows this player, and the spare ones that this device keeps.

A key that another replaces is kept as a spare, since nothing else could bring its tables back.
"""

from __future__ import annotations

import json
import zlib
from contextlib import suppress

from .entries import CAFE_LIST, ONLINE_STATE, PLAYER, SPARE_KEY, UNSENT_LINES, SpareKey
from .entry import Entry
from .json_store import JsonStore
from .tables import forget_slot


def spare_entry(seed: str) -> Entry[SpareKey]:
    return SPARE_KEY.at(f"{zlib.crc32(seed.encode()):08x}")


def spare_keys(store: JsonStore) -> list[SpareKey]:
    in_use = store.read(PLAYER)
    found = map(store.read, store.entries(SPARE_KEY))
    return [each for each in found if each and each.seed != in_use]


def switch_key(store: JsonStore, seed: str, old_name: str) -> bool:
    """False, with the key in use unchanged, if storage has no room."""
    old = store.read(PLAYER)
    if old == seed:
        return True
    used = old_name or _cafe_slots(store)  # nobody sits down without a name
    if old and used and not store.write(spare_entry(old), SpareKey(old, old_name)):
        store.remove(spare_entry(old).key)
        return False
    if not store.write(PLAYER, seed):
        if old:
            store.write(PLAYER, old)
        else:
            store.remove(PLAYER.key)
        return False
    store.remove(spare_entry(seed).key)
    _forget_tables(store)
    return True


def forget_key(store: JsonStore) -> None:
    """The one in use, with its tables. Spare keys stay."""
    if seed := store.read(PLAYER):
        store.remove(spare_entry(seed).key)
    store.remove(PLAYER.key)
    _forget_tables(store)


def _forget_tables(store: JsonStore) -> None:
    store.remove(CAFE_LIST.key)
    for entry in store.entries(UNSENT_LINES):
        store.remove(entry.key)
    for slot in _cafe_slots(store):
        forget_slot(store, slot)


def _cafe_slots(store: JsonStore) -> list[str]:
    slots = []
    for entry in store.entries(ONLINE_STATE):
        with suppress(ValueError, TypeError, RecursionError):
            if "cafe" in json.loads(store.read(entry) or ""):
                slots.append(entry.name)
    return slots
