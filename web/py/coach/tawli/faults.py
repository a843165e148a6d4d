"""Why one play of a roll is worse than another.

Each finder gives what is true of the two, with a rough guess of what it costs. The dearest is told.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...bots.tawli import net
from ...bots.tawli.race import is_race
from ...engines.core import View
from ...engines.tawli import VARIANTS
from ...engines.tawli.board import BAR, HOME, OFF, START, Board, rearmost
from ...engines.tawli.movement import Movement
from ...engines.tawli.state import Seen, board_seen
from ..verdict import Reason
from . import layout
from .doubling import percent
from .shots import Shots, shots

Found = Iterator[tuple[float, Reason]]

TRIFLE = 0.02  # what costs less is no reason for a mark
FEWER = 0.75  # the better play must leave at most this share of the shots, for them to be told
DEEP = 2  # up to this point a checker has nowhere left to go
PILE = 5
ROLL_LEAD = 8  # pips: the other side rolls next, so a smaller lead is none
MORE_MARS = 0.04


class Choice(NamedTuple):
    variant: str
    movement: Movement
    start: Board
    played: Board
    best: Board
    mars_counts: bool  # whether losing a mars is worse than a plain loss, at this score


def fault(view: View[Seen], played: Board, best: Board) -> Reason | None:
    cost, reason = max(faults(view, played, best), key=lambda each: each[0], default=(0.0, None))
    return reason if cost >= TRIFLE else None


def faults(view: View[Seen], played: Board, best: Board) -> Found:
    table, seat, variant = view.table, view.turn or 0, view.options["variant"]
    mars_counts = table["money"] or view.scores[1 - seat] + table["cube"] < table["target"]
    start = board_seen(table, seat)
    choice = Choice(variant, VARIANTS[variant].movement, start, played, best, mars_counts)
    finders = [_shots, _strikes, _freed_pin, _points, _wall, _home, _race, _pile]
    finders += [_back, _buried, _mars] if layout.has_hits(variant) else []
    for finder in finders:
        yield from finder(choice)


def _strike_worth(variant: str, point: int) -> float:
    """The further a checker has come, the more a hit costs it. With a pin it is the reverse."""
    if layout.has_hits(variant):
        return 0.08 + point / 60
    return 2.0 if point == 1 else 0.08 + (BAR - point) ** 2 / 800


def _shots(choice: Choice) -> Found:
    left = shots(choice.movement, choice.played)
    if not left.rolls:
        return
    least, hits = shots(choice.movement, choice.best), layout.has_hits(choice.variant)
    dangers = _dangers(choice, left)
    worst = max(dangers, key=dangers.__getitem__)
    cost = dangers[worst] - max(_dangers(choice, least).values(), default=0.0)
    if not hits and START in left.at and START not in least.at:
        yield dangers[START], Reason("mother", {"shots": left.at[START]})
    elif least.rolls <= FEWER * left.rolls:
        facts = {"shots": left.rolls, "points": list(left.at), "fewer": least.rolls}
        yield cost, Reason("shots" if hits else "pin_shots", facts)
    elif worst not in least.at:
        yield cost, Reason("costly_blot", {"shots": left.at[worst], "point": worst})


def _dangers(choice: Choice, found: Shots) -> dict[int, float]:
    """A hit costs the checker's pips, and more for each point that it cannot enter on."""
    shut = sum(count > 1 for count in choice.start.theirs[1 : HOME + 1])

    def cost(point: int) -> float:
        if not layout.has_hits(choice.variant):
            return _strike_worth(choice.variant, BAR - point)
        return (0.04 + (BAR - point) / 45) * (0.7 + 0.15 * shut)

    return {point: cost(point) * rolls / 36 for point, rolls in found.at.items()}


def _strikes(choice: Choice) -> Found:
    made, wanted = (layout.struck(choice.start, each) for each in (choice.played, choice.best))
    worths = {point: _strike_worth(choice.variant, point) for point in (*made, *wanted)}
    if missed := [point for point in wanted if point not in made]:
        point = max(missed, key=worths.__getitem__)
        instead = max((worths[each] for each in made if each not in wanted), default=0.0)
        code = "missed_hit" if layout.has_hits(choice.variant) else "missed_pin"
        yield worths[point] - instead + 0.05 * (not made), Reason(code, {"point": point})


def _freed_pin(choice: Choice) -> Found:
    kept = layout.pinning(choice.start) & layout.pinning(choice.best)
    if let_go := kept - layout.pinning(choice.played):
        point = min(let_go)
        yield _strike_worth(choice.variant, point), Reason("freed_pin", {"point": point})


def _points(choice: Choice) -> Found:
    variant, movement, start, played, best, _ = choice
    held, wanted = layout.closed(movement, played), layout.closed(movement, best)
    # A point that a pin closes is told as the pin.
    lacking = sorted(wanted - held - layout.pinning(best))
    worths = {point: layout.point_worth(variant, best, point) for point in lacking}
    if not any(worths.values()):
        return
    point = max(lacking, key=worths.__getitem__)
    cost = 0.0
    for each in lacking:
        cost += worths[each]
    for each in sorted(held - wanted):
        cost -= layout.point_worth(variant, played, each)
    deed = "broke" if point in layout.closed(movement, start) else "missed"
    kind = "anchor" if layout.is_anchor(variant, point) else "point"
    yield cost, Reason(f"{deed}_{kind}", {"point": point})


def _wall(choice: Choice) -> Found:
    built, wanted = (layout.wall(choice.movement, each) for each in (choice.played, choice.best))
    if wanted > built and wanted >= layout.SHORTEST_WALL:
        yield (
            0.07 * (min(wanted, 6) - max(built, 2)) + 0.04 * min(wanted - 3, 3),
            Reason("short_wall", {"count": wanted}),
        )


def _home(choice: Choice) -> Found:
    played, best = choice.played, choice.best
    racing = is_race(played) and is_race(best)
    if best.mine[OFF] > played.mine[OFF]:
        facts = {"count": best.mine[OFF] - choice.start.mine[OFF]}
        yield (0.5 if racing else 0.06), Reason("not_off", facts)
    left = layout.outside(played)
    if left > layout.outside(best) and (racing or not layout.outside(best)):
        yield (0.1 if racing else 0.03), Reason("not_home", {"count": left})


def _race(choice: Choice) -> Found:
    if is_race(choice.played) and not is_race(choice.best):
        counts = layout.pip_counts(choice.played)
        if counts["own"] > counts["other"]:
            yield 0.2, Reason("ran_behind", counts)
    elif is_race(choice.best) and not is_race(choice.played):
        counts = layout.pip_counts(choice.best)
        if counts["own"] + ROLL_LEAD <= counts["other"]:
            yield 0.15, Reason("missed_race", counts)


def _pile(choice: Choice) -> Found:
    start, played, best = choice.start.mine, choice.played.mine, choice.best.mine
    grown = [p for p in range(1, BAR) if played[p] > max(start[p], best[p], PILE - 1)]
    if grown and not is_race(choice.played):
        point = max(grown, key=played.__getitem__)
        yield 0.008 * played[point], Reason("piled", {"point": point, "count": played[point]})


def _back(choice: Choice) -> Found:
    start, played, best = choice.start, choice.played, choice.best
    stayed = layout.far_back(played) == layout.far_back(start) > layout.far_back(best)
    if stayed and not played.mine[BAR]:
        last = rearmost(best.mine) < layout.FAR_HOME
        yield (0.1 if last else 0.05), Reason("stayed_back", {})


def _buried(choice: Choice) -> Found:
    start, played, best = choice.start.mine, choice.played.mine, choice.best.mine
    deep = range(1, DEEP + 1)
    sunk = [point for point in deep if played[point] > max(start[point], best[point])]
    more = sum(played[point] - best[point] for point in deep)
    if sunk and more > 0 and layout.outside(choice.played) and not is_race(choice.played):
        yield 0.06 * more, Reason("buried", {"point": sunk[0]})


def _mars(choice: Choice) -> Found:
    risk, least = (net.chances(each.flipped()).mars for each in (choice.played, choice.best))
    if choice.mars_counts and risk - least >= MORE_MARS:
        # More danger of a mars mostly follows from another fault, which says more.
        cost = (risk - least) * (2 if is_race(choice.start) else 0.5)
        yield cost, Reason("mars", {"risk": percent(risk), "least": percent(least)})
