"""What is good about an action, for a hint."""

from __future__ import annotations

from collections.abc import Iterator

from ...bots.tawli.race import is_race
from ...engines.core import View
from ...engines.tawli.board import BAR, OFF, Board
from ...engines.tawli.state import MOVE, Seen
from ...engines.tawli.thirty_one import freed
from ...engines.tawli.turn import Turn
from ..verdict import Reason
from . import layout
from .doubling import cube_merit
from .faults import ROLL_LEAD
from .judge import outcome_of
from .shots import shots


def explain(view: View[Seen], action: str) -> Reason | None:
    if view.table["phase"] != MOVE:
        return cube_merit(view, action)
    turn = Turn.of(view)
    return next(merits(view.options["variant"], turn, outcome_of(turn, action)), None)


def merits(variant: str, turn: Turn, outcome: Board) -> Iterator[Reason]:
    """All that is true, with what a player would say first at the front."""
    start, movement, hits = turn.start, turn.movement, layout.has_hits(variant)
    if points := layout.struck(start, outcome):
        yield Reason("hits" if hits else "pins", {"points": sorted(points)})
    if variant == "thirty_one" and freed(outcome) and not freed(start):
        yield Reason("runner_home", {})
    wall = layout.wall(movement, outcome)
    if wall > layout.wall(movement, start) and wall >= layout.SHORTEST_WALL:
        yield Reason("builds_wall", {"count": wall})
    yield from _point(variant, turn, outcome)
    counts = layout.pip_counts(outcome)
    if is_race(outcome) and not is_race(start) and counts["own"] + ROLL_LEAD <= counts["other"]:
        yield Reason("races", counts)
    if not shots(movement, outcome).rolls and any(
        shots(movement, other).rolls for other in turn.plays
    ):
        yield Reason("safe" if hits else "safe_from_pins", {})
    if off := outcome.mine[OFF] - start.mine[OFF]:
        yield Reason("bears_off", {"count": off})
    if is_race(outcome) and (brought := layout.outside(start) - layout.outside(outcome)):
        yield Reason("brings_in", {"count": brought})
    if hits and not start.mine[BAR] and layout.far_back(outcome) < layout.far_back(start):
        yield Reason("escapes", {})


def _point(variant: str, turn: Turn, outcome: Board) -> Iterator[Reason]:
    made = layout.closed(turn.movement, outcome) - layout.closed(turn.movement, turn.start)
    worths = {point: layout.point_worth(variant, outcome, point) for point in sorted(made)}
    if any(worths.values()):
        point = max(worths, key=worths.__getitem__)
        code = "makes_anchor" if layout.is_anchor(variant, point) else "makes_point"
        yield Reason(code, {"point": point})
