"""When those who remain may give an absent player's seat to a bot, or claim the match."""

from __future__ import annotations

from typing import NamedTuple

from joodi.online.cafe import pace
from joodi.online.server.live_match import LiveMatch


class Remedies(NamedTuple):
    """From when each is allowed, if at all."""

    replace_at: int | None = None
    claim_at: int | None = None


def remedies(live: LiveMatch, seat: int, away_since: int | None, by_owner: bool) -> Remedies:
    """Against a seat that a person holds. With more than two seats, nobody can claim."""
    match, timer = live.referee.match, live.journal.terms.timer
    if not match or match.result or seat not in live.referee.contributors:
        return Remedies()
    on_turn, due = match.turn == seat, None
    if pace.is_slow(timer):
        if on_turn and timer != pace.NO_LIMIT:
            due = live.turn_since + 1_000 * timer
        elif on_turn and away_since is not None:
            due = max(live.turn_since, away_since) + 1_000 * pace.NO_LIMIT_AFTER
        return Remedies(due, due if match.seats == 2 else None)
    if away_since is None:
        return Remedies()
    if match.seats == 2 and (on_turn or live.journal.terms.live_timer):
        # A turn timer moves for the absent, so there it need not be their turn, nor have been long.
        since = away_since if live.journal.terms.live_timer else max(live.since, away_since)
        due = since + 1_000 * pace.CLAIM_AFTER
    return Remedies(away_since + (0 if by_owner else 1_000 * pace.REPLACE_AFTER), due)
