"""Who plays whom."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

FIRST_WINDOW = 150  # rating points, either way
WIDENING = 50  # a second


class Seeker(NamedTuple):
    player: str
    name: str
    points: int
    since: int  # the player has waited
    asked: int  # on the present connection
    confirmed: int  # when that connection's worker last showed that it runs
    own: bool  # whether that is this worker


def window(waited_ms: int) -> int:
    return FIRST_WINDOW + WIDENING * max(0, waited_ms) // 1_000


def pair(
    seekers: Sequence[Seeker], seats: int, blocks: Collection[tuple[str, str]], now: int
) -> Iterator[list[Seeker]]:
    """Tables, by seat. Each of this worker's own, the longest wait first, gets the nearest."""
    free = {each.player: each for each in sorted(seekers, key=lambda each: each.since)}
    for first in [each for each in free.values() if each.own]:
        if first.player in free and (group := _gather(first, free.values(), seats, blocks, now)):
            for each in group:
                del free[each.player]
            yield _balanced(group)


def _gather(
    first: Seeker,
    free: Collection[Seeker],
    seats: int,
    blocks: Collection[tuple[str, str]],
    now: int,
) -> list[Seeker] | None:
    group, reach = [first], window(now - first.since)
    near = (each for each in free if abs(each.points - first.points) <= reach)
    for other in sorted(near, key=lambda each: abs(each.points - first.points)):
        if all(_may_meet(other, each, blocks) for each in group):
            group.append(other)
            if len(group) == seats:
                return group
    return None


def _may_meet(one: Seeker, other: Seeker, blocks: Collection[tuple[str, str]]) -> bool:
    players = one.player, other.player
    # A worker that was killed leaves its rows behind, but shows no sign of life after that.
    both_there = min(one.confirmed, other.confirmed) >= max(one.asked, other.asked)
    apart = players in blocks or players[::-1] in blocks
    return one.player != other.player and both_there and not apart


def _balanced(group: list[Seeker]) -> list[Seeker]:
    """Partners sit opposite: the strongest with the weakest."""
    if len(group) == 2:
        return group
    weakest, weak, strong, strongest = sorted(group, key=lambda each: each.points)
    return [weakest, weak, strongest, strong]
