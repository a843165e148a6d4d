"""The latest reviews. They can be worked out again, so they give way to all else."""

from __future__ import annotations

from .coaching import StoredReview
from .entries import REVIEW
from .json_store import JsonStore

MOST_KEPT = 100
ROOM = 250_000  # characters for all of them


def keep(store: JsonStore, key: str, review: StoredReview) -> bool:
    """False if there is no room. The oldest of the others are dropped."""
    others = [(each, entry) for entry in store.entries(REVIEW) if (each := store.read(entry))]
    others = sorted((it for it in others if it[1].name != key), key=lambda it: -it[0].at)
    used = len(review.packed)
    if used > ROOM:
        return False
    for count, (other, entry) in enumerate(others, 2):
        used += len(other.packed)
        if count > MOST_KEPT or used > ROOM:
            store.remove(entry.key)
    return store.write_if_room(REVIEW.at(key), review)
