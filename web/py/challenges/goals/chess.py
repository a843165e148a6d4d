"""Chess goals: "mate" in `count` moves, or "win" `points` of material in as many."""

from __future__ import annotations

from ...engines.chess.moves import Position
from ...engines.chess.proof import ONLY_MATE, best_defence, forces, lead, met
from ...match import Match
from ..level import LOST, PLAYING, WON, Level, Standing
from ..plugin import GameGoals


def aim(level: Level, start: Position) -> int:
    if level.goal["kind"] == "mate":
        return ONLY_MATE
    return lead(start) + int(level.goal["points"])


def _now(level: Level, match: Match) -> tuple[Position, int, int]:
    """The position, the aim, and the moves that the player has left."""
    start, position = match.steps[0].state.position, match.state.position
    made = (position.ply - start.ply + 1) // 2
    return position, aim(level, start), level.goal["count"] - made


def judge(level: Level, match: Match) -> Standing:
    if result := match.result:
        if result.winners == (level.seat,):
            return Standing(WON, 3)
        if result.reason in ("stalemate", "checkmate", "resign"):
            return Standing(LOST, note=result.reason)
        return Standing(LOST, note="draw")
    position, target, left = _now(level, match)
    if match.turn != level.seat:
        if met(position, target):
            return Standing(WON, 3)
        if not left:
            return Standing(LOST, note=f"no_{level.goal['kind']}")
    elif left < level.goal["count"] and not forces(position, target, left):
        # The defence is exact, so playing on could not change this.
        return Standing(LOST, note="escaped")
    return Standing(PLAYING, note="left", facts={"count": left})


def reply(level: Level, match: Match) -> str:
    return best_defence(*_now(level, match)).uci


PLUGIN = GameGoals(judge, reply)
