"""A drawn cup as markup: a knockout's bracket, or a round robin's table and rounds."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from ...competition import BYE, Cup, Fixture, RoundRobin
from ...locales import number, t
from .controls import sheet_table
from .icons import icon
from .markup import Child, h

LAST_ROUNDS = ("final", "semi_final", "quarter_final")


class Bracket:
    def __init__(
        self, cup: Cup, own: int | None, name: Callable[[int], Child], go: Callable[[int], Child]
    ) -> None:
        """`name` takes an entrant. `go` gives the way to a fixture's table."""
        self._cup, self._own, self._name, self._go = cup, own, name, go

    def draw(self) -> Child:
        schedule = self._cup.schedule
        rounds = [list(each) for _, each in groupby(schedule.fixtures, lambda each: each.round)]
        if isinstance(schedule, RoundRobin):
            played = [
                (h("h3.label", t("cups.round", number=at + 1)), self._fixtures(each))
                for at, each in enumerate(rounds)
            ]
            return self._standings(schedule), h("div.cup-rounds", played)
        columns = [
            h("section", h("h3.label", _round_name(at, len(rounds))), self._fixtures(each))
            for at, each in enumerate(rounds)
        ]
        label = t("cups.form.knockout")
        return h("div.bracket", columns, role="group", tabindex=0, aria_label=label, key="bracket")

    def _standings(self, schedule: RoundRobin) -> Child:
        heads = [None, *(t(f"cups.head.{each}") for each in ("won", "drawn", "lost", "points"))]
        rows = [
            (
                each.entrant in schedule.champions,
                [self._name(each.entrant), *map(number, (*each[1:], each.points))],
            )
            for each in schedule.standings
        ]
        return sheet_table(heads, rows)

    def _fixtures(self, fixtures: list[Fixture]) -> Child:
        return h("ol", [h("li", self._fixture(each)) for each in fixtures])

    def _fixture(self, fixture: Fixture) -> Child:
        cup, outcome, note = self._cup, fixture.outcome, ""
        if cup.by_lot(fixture.number):
            note = "by_lot"
        elif outcome and BYE not in fixture.sides:
            nobody = "drawn" if outcome.played else "unplayed"
            note = nobody if outcome.winner is None else "" if outcome.played else "walkover"
        elif not outcome and fixture.number in cup.draws:
            note = "replay"
        sides = [self._side(fixture, side) for side in fixture.sides]
        going = fixture.number in cup.tables
        return h(
            "div.fixture" + ".going" * going + ".bye" * (BYE in fixture.sides),
            sides,
            h("small", t(f"cups.note.{note}")) if note else None,
            self._go(fixture.number) if going else None,
            data_fixture=fixture.number,
        )

    def _side(self, fixture: Fixture, side: int | None) -> Child:
        if side is None or side == BYE:
            return h("p.nobody", t("cups.to_come" if side is None else "cups.bye"))
        outcome = fixture.outcome
        won = bool(outcome and outcome.winner == side)
        lost = bool(outcome and not won and (outcome.winner is not None or not outcome.played))
        mark = h("span", icon("check"), role="img", aria_label=t("cups.head.won")) if won else None
        selector = "p" + ".won" * won + ".lost" * lost + ".own" * (side == self._own)
        return h(selector, self._name(side), mark)


def _round_name(at: int, rounds: int) -> str:
    left = rounds - 1 - at
    if left < len(LAST_ROUNDS):
        return t(f"cups.{LAST_ROUNDS[left]}")
    return t("cups.round", number=at + 1)
