"""Level 6 in mahbousa and 31: a net's values, and a look ahead where the call is close."""

from __future__ import annotations

from collections.abc import Collection

from .....engines.core import View
from .....engines.tawli.board import Board
from .....engines.tawli.state import Seen
from .....engines.tawli.turn import Turn
from ....effort import Effort
from ...race import is_race
from ...search import Ranked, at_a_glance, most_off_first, ranked, reconsidered
from ...worth import MARS, Valuer
from ...worth import valuer as level_5_valuer
from .worth import MOST, valuer

NAMES = tuple(MOST)
# How many plays are looked ahead from, and how far behind the best they may seem in an even round.
IN_PLAY = 3, 0.003
FOR_THE_COACH = 6, 0.08


def to_play(view: View[Seen], effort: Effort) -> Ranked:
    """Every outcome of the roll. Where any win takes the match, a bigger one counts no more."""
    turn, win_only = Turn.of(view), min(view.scores) + 1 >= view.table["target"]
    valuing = _valuer(view, turn, win_only)
    found = at_a_glance(valuing, turn.plays)
    close = _close(found, *IN_PLAY, top=1.0 if win_only else MARS)
    return _looked_ahead(valuing, found, close, effort) if len(close) > 1 else found


def best_plays(
    view: View[Seen], effort: Effort, wanted: Collection[Board] = (), least: int = 1
) -> Ranked:
    """For the coach, in points. Those `wanted`, and the `least` best, are always looked into."""
    turn = Turn.of(view)
    valuing = _valuer(view, turn, False)
    # Valued again, since the bot's order has bonuses for tidiness that are worth no points.
    found = [(valuing.after(board), board) for _, board in at_a_glance(valuing, turn.plays)]
    close = _close(found, *FOR_THE_COACH, top=MARS)
    chosen = [*close[:1], *wanted, *(board for _, board in found[:least]), *close]
    found = _looked_ahead(valuing, found, dict.fromkeys(chosen), effort)
    return most_off_first(found) if is_race(turn.start) else found


def _valuer(view: View[Seen], turn: Turn, win_only: bool) -> Valuer:
    """Once the sides have passed, nothing blocks or pins, and level 5's race values serve."""
    variant = view.options["variant"]
    return level_5_valuer(variant) if is_race(turn.start) else valuer(variant, win_only)


def _close(found: Ranked, most: int, margin: float, top: float) -> list[Board]:
    """As a round is decided all its plays draw together, so the margin shrinks with them."""
    best = found[0][0]
    bar = best - margin * max(0.0, 1 - best * best / (top * top))
    return [found[0][1], *(board for value, board in found[1:most] if value > bar)]


def _looked_ahead(
    valuing: Valuer, found: Ranked, chosen: Collection[Board], effort: Effort
) -> Ranked:
    glance = {board: value for value, board in found}
    deeper: dict[Board, float] = {}
    for board in chosen:
        if effort.out_of_time():
            break
        deeper[board] = reconsidered(valuing, glance[board], board)
    if not deeper:
        return found
    # The others keep their distance from the first, and none passes the best that was looked into.
    first, best = found[0][1], max(deeper.values())
    shift = deeper[first] - glance[first]
    others = [(min(value + shift, best), board) for value, board in found if board not in deeper]
    return ranked([*((deeper[board], board) for _, board in found if board in deeper), *others])
