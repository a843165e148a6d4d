"""What a roll gave over an average one, if each is played as well as a glance can tell."""

from __future__ import annotations

from ...bots.tawli.search import ROLLS, best_replies, best_reply
from ...bots.tawli.worth import valuer
from ...engines.core import View
from ...engines.tawli.state import MOVE, OPENING, Seen, board_seen
from .scale import SCALES


def luck(before: View[Seen], after: View[Seen]) -> tuple[int, float] | None:
    """None for an opening throw that gives nobody dice to play."""
    seat, table, variant = after.turn, after.table, after.options["variant"]
    if seat is None or table["phase"] != MOVE:
        return None
    board, rolled = board_seen(table, seat), (max(table["dice"]), min(table["dice"]))
    if before.chance == OPENING:
        # Either side could have won the throw, so the average one is worth nothing.
        gain = best_reply(valuer(variant), board, rolled)[0]
    else:
        gain = 0.0
        for (roll, ways), (worth, _) in zip(ROLLS, best_replies(valuer(variant), board)):
            gain += worth * ((roll == rolled) - ways / 36)
    return seat, round(gain * SCALES[variant].points, 4)
