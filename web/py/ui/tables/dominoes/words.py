"""Dominoes in sentences."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ....engines.core import CHANCE, View
from ....engines.dominoes.state import Seen, as_aznif, lacking, layout_of
from ....locales import digits, listing, notation, number, t
from ....render.dominoes.sides import sides
from ...widgets.markup import Child, h

Namer = Callable[[int], str]


def tile(name: str) -> str:
    return notation(digits(name))


def end(seen: Seen, side: str) -> str:
    if not seen["line"]:
        return t("dominoes.open_line")
    return t(f"dominoes.end.{side}", number=layout_of(seen).ends[side])


def badge(view: View[Seen], seat: int, here: Sequence[int], name: Namer) -> Child:
    seen, lone = view.table, list(here) == [seat]
    # A tile that has just been drawn brings a number back, until it is laid.
    in_sight = "".join(seen["hand"]) if seat == view.seat else ""
    numbers = listing(number(n) for n in lacking(seen, seat) if str(n) not in in_sight)
    lacks = t("dominoes.you_lack" if lone else "dominoes.lacks", numbers=numbers)
    return (
        _team(seen, seat, here, name),
        h("span.holds", t("dominoes.tiles", count=seen["held"][seat])),
        h("span.lacks", lacks) if numbers else None,
    )


def _team(seen: Seen, seat: int, here: Sequence[int], name: Namer) -> Child:
    """In the colour that the team's score has."""
    every = enumerate(sides(seen["teams"], here, name))
    at, side = next((at, side) for at, side in every if seat in side.seats)
    if side.kind == "team":
        return h(f"b.team.side-{at}", side.label)
    partner = side.kind == "us" and seat not in here
    return h("b.team.side-0", t("dominoes.partner")) if partner else None


def step(before: View[Seen], after: View[Seen], here: Sequence[int], name: Namer) -> str:
    if after.actor is None or after.actor == CHANCE:
        return t("dominoes.dealt", round=after.table["round"])
    laid, _, side = after.action.partition(" ")
    drawn = [each for each in after.table["hand"] if each not in before.table["hand"]]
    if drawn:
        return t("dominoes.drew_tile", tile=tile(drawn[0]))
    did = "dominoes.you" if list(here) == [after.actor] else "dominoes.did"
    if not side:
        return t(f"{did}.{laid}", name=name(after.actor))
    return f"{t(f'{did}.lay', name=name(after.actor), tile=tile(laid))} {_ends(after.table, True)}"


def _ends(seen: Seen, just_laid: bool = False) -> str:
    layout = layout_of(seen)
    if not as_aznif(seen):
        return t("dominoes.ends", **layout.ends)
    ends = t("dominoes.four_ends", numbers=listing(map(number, layout.ends.values())))
    if just_laid and layout.points:
        return f"{t('dominoes.sum_scores', points=t('common.points', count=layout.points))} {ends}"
    return f"{ends} {t('dominoes.sum_is', sum=sum(layout.terms))}"


def mirror(view: View[Seen], name: Namer) -> Iterator[str]:
    seen = view.table
    if seen["line"]:
        yield _ends(seen)
        yield t("dominoes.line", tiles=listing(map(tile, seen["line"])))
    if (aznif := as_aznif(seen)) and aznif["spinner"]:
        yield t("dominoes.spinner", tile=tile(aznif["spinner"]))
        for side, arm in (("up", aznif["up"]), ("down", aznif["down"])):
            if arm:
                yield t(f"dominoes.arm.{side}", tiles=listing(map(tile, arm)))
    yield t("dominoes.bank", tiles=t("dominoes.tiles", count=seen["bank"]))
    for seat, count in enumerate(seen["held"]):
        yield f"{name(seat)}: {t('dominoes.tiles', count=count)}"
