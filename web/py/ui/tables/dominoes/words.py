"""Dominoes in sentences, and the sheet at a round's end."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from ....engines.core import CHANCE, View
from ....engines.dominoes.state import Seen, lacking
from ....engines.dominoes.tiles import BY_NAME, pips
from ....locales import digits, listing, notation, number, t
from ....render.materials import PIPS
from ...widgets.controls import sheet_table
from ...widgets.markup import Child, Node, h

Namer = Callable[[int], str]


def tile(name: str) -> str:
    return notation(digits(name))


def end(seen: Seen, side: str) -> str:
    if not seen["line"]:
        return t("dominoes.open_line")
    value = seen["line"][0][0] if side == "left" else seen["line"][-1][-1]
    return t(f"dominoes.end.{side}", number=int(value))


def badge(view: View[Seen], seat: int) -> Child:
    seen, numbers = view.table, lacking(view.table, seat)
    team = seen["teams"][seat]
    paired = seen["teams"].count(team) > 1
    mark = h(f"b.team.team-{team}", t(f"dominoes.team.{team}")) if paired else None
    if numbers:
        return mark, h("span.lacks", t("dominoes.lacks", numbers=listing(map(number, numbers))))
    return mark, t("dominoes.tiles", count=seen["held"][seat])


def step(before: View[Seen], after: View[Seen], name: Namer) -> str:
    if after.actor is None or after.actor == CHANCE:
        return t("dominoes.dealt", round=after.table["round"])
    who, (laid, _, side) = name(after.actor), after.action.partition(" ")
    drawn = [each for each in after.table["hand"] if each not in before.table["hand"]]
    if drawn:
        return t("dominoes.drew_tile", tile=tile(drawn[0]))
    if not side:
        return t(f"dominoes.did.{laid}", name=who)
    return f"{t('dominoes.laid', name=who, tile=tile(laid))} {_ends(after.table)}"


def _ends(seen: Seen) -> str:
    return t("dominoes.ends", left=int(seen["line"][0][0]), right=int(seen["line"][-1][-1]))


def mirror(view: View[Seen], name: Namer) -> Iterator[str]:
    seen = view.table
    if seen["line"]:
        yield _ends(seen)
        yield t("dominoes.line", tiles=listing(map(tile, seen["line"])))
    yield t("dominoes.bank", tiles=t("dominoes.tiles", count=seen["bank"]))
    for seat, count in enumerate(seen["held"]):
        yield f"{name(seat)}: {t('dominoes.tiles', count=count)}"


def round_end(view: View[Seen], name: Namer) -> tuple[str, Child] | None:
    ending = view.table["ending"]
    if ending is None:
        return None
    winners = t("common.and").join(map(name, ending["winners"]))
    points = t("common.points", count=ending["points"])
    rows = [
        (
            seat in ending["winners"],
            (
                name(seat),
                h("span.small-tiles", map(_small_tile, hand)),
                number(pips(BY_NAME[each] for each in hand)),
                number(view.scores[seat]),
            ),
        )
        for seat, hand in enumerate(ending["hands"])
    ]
    heads = ("", t("dominoes.left_over"), t("dominoes.pips"), t("common.total"))
    why = h("p", t(f"dominoes.scored.{ending['reason']}", name=winners, points=points))
    return t(f"dominoes.round.{ending['reason']}", name=winners), (why, sheet_table(heads, rows))


def score_sheet(view: View[Seen], ends: Sequence[View[Seen]], name: Namer) -> Child:
    """A row for each round in `ends`, a column for each side, and then the last round's tiles."""
    teams = view.table["teams"]
    sides = [[s for s, team in enumerate(teams) if team == side] for side in sorted(set(teams))]
    rounds = [(end.table["round"], ending) for end in ends if (ending := end.table["ending"])]
    won = [
        [ending["points"] * (side[0] in ending["winners"]) for side in sides]
        for _, ending in rounds
    ]
    totals = [view.scores[side[0]] for side in sides]
    earlier = [total - sum(points[at] for points in won) for at, total in enumerate(totals)]
    lines: list[tuple[str, Sequence[float]]] = (
        [(t("dominoes.earlier"), earlier)] if any(earlier) else []
    )
    lines += [(t("dominoes.round_number", round=n), points) for (n, _), points in zip(rounds, won)]
    rows = [(False, (label, *(number(p) if p else "–" for p in points))) for label, points in lines]
    total = (False, (h("b", t("common.total")), *(h("b", number(each)) for each in totals)))
    heads = ("", *(t("common.and").join(map(name, side)) for side in sides))
    target = view.options["target"]
    goal = h("p.faint", t("dominoes.target", target=target)) if target else None
    last = round_end(ends[-1], name) if ends else None
    table = h("div.score-sheet", sheet_table(heads, [*rows, total]))
    return goal, table, last and (h("h3", last[0]), last[1])


def _small_tile(name: str) -> Node:
    dots = (
        f"M{10 + 5 * across} {middle + 5 * down}h0"
        for count, middle in zip(BY_NAME[name], (10, 30))
        for across, down in PIPS[count]
    )
    parts = h("path.fold", d="M3 20h14"), h("path", d="".join(dots))
    return h("svg.small-tile", parts, viewBox="0 0 20 40", role="img", aria_label=tile(name))
