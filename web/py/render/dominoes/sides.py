"""Who keeps a score, and what they are called at this device."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...locales import t


class Side(NamedTuple):
    seats: list[int]
    kind: str  # "us", "them", "team" or "alone"
    label: str


def sides(teams: Sequence[int], here: Sequence[int], name: Callable[[int], str]) -> list[Side]:
    """Ours comes first. For watchers, and opponents who share a device, teams have letters."""
    groups = [[s for s, team in enumerate(teams) if team == each] for each in sorted(set(teams))]
    if len(groups) == len(teams):
        return [Side(seats, "alone", name(seats[0])) for seats in groups]
    if len({teams[seat] for seat in here}) != 1:
        return [Side(seats, "team", t(f"dominoes.team.{n}")) for n, seats in enumerate(groups)]
    groups.sort(key=lambda seats: here[0] not in seats)
    return [Side(seats, kind, t(f"dominoes.{kind}")) for seats, kind in zip(groups, ("us", "them"))]
