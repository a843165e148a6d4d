"""Why one move is better than another. Each kind gives its facts, or None where it is not true."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...engines.core import View
from ...engines.dominoes.state import Seen
from ...engines.dominoes.tiles import name, pips
from ..verdict import Reason
from .move import Move

Facts = dict[str, Any]
LIKELY, UNLIKELY = 60, 40  # in a hundred
HEAVIER = 4  # pips
MORE_OFFERED = 10  # points, over all the tiles that would score


def _win_missed(good: Move, bad: Move) -> Facts | None:
    return {"points": good.points} if good.wins and not bad.wins else None


def _points_missed(good: Move, bad: Move) -> Facts | None:
    return {"points": good.points, "instead": bad.points} if good.points > bad.points else None


def _bad_block(good: Move, bad: Move) -> Facts | None:
    if bad.blocks and not good.blocks and bad.block_odds <= UNLIKELY:
        return {"pips": pips(bad.hand), "odds": bad.block_odds}
    return None


def _block_missed(good: Move, bad: Move) -> Facts | None:
    if good.blocks and not bad.blocks and good.block_odds >= LIKELY:
        return {"pips": pips(good.hand), "odds": good.block_odds}
    return None


def _points_offered(good: Move, bad: Move) -> Facts | None:
    if len(bad.offers) > len(good.offers) and sum(bad.offers) >= sum(good.offers) + MORE_OFFERED:
        return {"tiles": len(bad.offers), "points": max(bad.offers), "fewer": len(good.offers)}
    return None


def _pass_missed(good: Move, bad: Move) -> Facts | None:
    lacked = good.lacked_by(good.next_seat)
    if good.open <= lacked and not bad.open <= lacked and not good.blocks:
        return {"seat": good.next_seat, "numbers": sorted(good.open)}
    return None


def _partner_lacks(good: Move, bad: Move) -> Facts | None:
    for seat in good.partners:
        lacked = good.lacked_by(seat)
        shown = [number for number in (bad.open - good.open) & lacked if bad.hidden(number)]
        if shown and len(bad.open & lacked) > len(good.open & lacked):
            return {"seat": seat, "number": min(shown)}
    return None


def _opponent_lacks(good: Move, bad: Move) -> Facts | None:
    for seat in good.opponents:
        lacked = good.lacked_by(seat)
        shown = [n for n in (good.open - bad.open) & lacked if good.held(n) or good.hidden(n)]
        if shown and len(good.open & lacked) > len(bad.open & lacked):
            return {"seat": seat, "number": min(shown)}
    return None


def _own_end(good: Move, bad: Move) -> Facts | None:
    """An open end that only this hand can play on."""
    for number in sorted(good.open & set(good.before.ends.values())):
        kept = number in bad.open and bad.held(number)
        if good.held(number) and not good.hidden(number) and not kept:
            return {"number": number}
    return None


def _double_kept(good: Move, bad: Move) -> Facts | None:
    high, low = good.tile
    if high == low and bad.tile[0] != bad.tile[1]:
        return {"tile": name(good.tile), "number": high}
    return None


def _last_of_number(good: Move, bad: Move) -> Facts | None:
    def given_up(move: Move) -> list[int]:
        return [
            number for number in set(move.tile) if not move.held(number) and move.hidden(number)
        ]

    numbers = [number for number in given_up(bad) if good.held(number)]
    if numbers and len(given_up(bad)) > len(given_up(good)):
        number = max(sorted(numbers), key=bad.hidden)
        return {"number": number, "unseen": bad.hidden(number)}
    return None


def _no_follow_up(good: Move, bad: Move) -> Facts | None:
    return {"tiles": good.follow_ups} if good.follow_ups and not bad.follow_ups else None


def _heavy_kept(good: Move, bad: Move) -> Facts | None:
    if sum(good.tile) >= sum(bad.tile) + HEAVIER:
        return {"tile": name(good.tile), "pips": sum(good.tile)}
    return None


# The most telling first.
KINDS: dict[str, Callable[[Move, Move], Facts | None]] = {
    "win_missed": _win_missed,
    "points_missed": _points_missed,
    "bad_block": _bad_block,
    "block_missed": _block_missed,
    "pass_missed": _pass_missed,
    "points_offered": _points_offered,
    "partner_lacks": _partner_lacks,
    "own_end": _own_end,
    "opponent_lacks": _opponent_lacks,
    "double_kept": _double_kept,
    "last_of_number": _last_of_number,
    "no_follow_up": _no_follow_up,
    "heavy_kept": _heavy_kept,
}
FOR = "for_"  # before a kind, it says what a hint's move avoids


def fault(view: View[Seen], best: str, played: str) -> Reason | None:
    good, bad = Move(view, best), Move(view, played)
    for code, kind in KINDS.items():
        if facts := kind(good, bad):
            return Reason(code, {**facts, "better": best})
    return None


def explain(view: View[Seen], action: str) -> Reason | None:
    """The first kind in which the action beats another move, and no move beats it."""
    if len(view.moves) < 2 or action not in view.moves:
        return None
    good, others = Move(view, action), [Move(view, move) for move in view.moves if move != action]
    for code, kind in KINDS.items():
        facts = next(filter(None, (kind(good, other) for other in others)), None)
        if facts and not any(kind(other, good) for other in others):
            return Reason(FOR + code, facts)
    return None
