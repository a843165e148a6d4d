"""Deals and rolls that need nobody present.

The café commits to its share of the next match before anybody gives theirs. The `commit` event
has that commitment as its action, and the `end` event the share.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..fields import digest
from ..journal import NONCE_SIZE, Event
from ..referee import Referee


def match_nonce(table: str, number: int) -> str:
    """Known from the start, so the café cannot pick it once it has the shares."""
    return digest("match", table, number)[: 2 * NONCE_SIZE]


def commitment_to(cafe_share: str) -> str:
    return digest("café's share", cafe_share)


def player_share(seed: bytes, nonce: str, commitment: str) -> str:
    """Derived, so that both of a player's devices give the same, and only to this commitment."""
    return digest("player's share", seed.hex(), nonce, commitment)


def draw_seed(cafe_share: str, shares: Iterable[str], referee: Referee, event: Event) -> str:
    """Sorted, since seats are still swapped after the shares are in."""
    mixed = referee.terms.nonce, cafe_share, sorted(filter(None, shares))
    return digest("draw", mixed, event.kind, referee.journal.draws)[:32]
