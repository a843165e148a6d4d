"""What a player sees in the checkers. Points are numbered for `mine`."""

from __future__ import annotations

from ...bots.tawli.race import is_race
from ...engines.tawli.board import BAR, CHECKERS, HOME, Board, pips, rearmost
from ...engines.tawli.movement import Movement

FAR_HOME = BAR - HOME  # the first point of the other side's home
SHORTEST_WALL = 4

# Rough worths of a closed point where blots are hit. They only choose among true reasons.
_WORTHS = {2: 0.07, 3: 0.12, 4: 0.17, 5: 0.2, 6: 0.22, 7: 0.14, 8: 0.11, 9: 0.08}
_WORTHS |= {18: 0.12, 19: 0.12, 20: 0.18, 21: 0.16, 22: 0.1}


def has_hits(variant: str) -> bool:
    return variant in ("standard", "cube")


def struck(before: Board, after: Board) -> list[int]:
    """The points on which a turn hit, or left a new pin."""
    pinned = after.their_pinned & ~before.their_pinned
    return [
        BAR - place
        for place in range(1, BAR)
        if pinned >> place & 1 or after.theirs[place] < before.theirs[place]
    ]


def pinning(board: Board) -> set[int]:
    return {BAR - place for place in range(1, BAR) if board.their_pinned >> place & 1}


def closed(movement: Movement, board: Board) -> set[int]:
    """The points on which the other side cannot land."""
    other = board.flipped()
    return {point for point in range(1, BAR) if movement.closed(other, BAR - point)}


def point_worth(variant: str, board: Board, point: int) -> float:
    """0 for a point that can be in nobody's way."""
    behind = sum(board.theirs[BAR + 1 - point :])
    if not has_hits(variant):
        return 0.05 + 0.07 * behind / CHECKERS if behind else 0.0
    matters = behind or (point <= HOME and not is_race(board))  # a checker may yet be hit
    return _WORTHS.get(point, 0.05) if matters else 0.0


def is_anchor(variant: str, point: int) -> bool:
    return has_hits(variant) and point >= FAR_HOME


def wall(movement: Movement, board: Board) -> int:
    """The most closed points in a row that an opposing checker has yet to pass."""
    points, longest, run = closed(movement, board), 0, 0
    for point in range(BAR + 1 - rearmost(board.theirs), BAR):
        run = run + 1 if point in points else 0
        longest = max(longest, run)
    return longest


def outside(board: Board) -> int:
    return sum(board.mine[HOME + 1 :])


def far_back(board: Board) -> int:
    """The checkers in the other side's home, or on the bar."""
    return sum(board.mine[FAR_HOME:])


def pip_counts(board: Board) -> dict[str, int]:
    return {"own": pips(board.mine), "other": pips(board.theirs)}
