"""The score: the strip above the table, the rounds so far, and the sheet at a round's end."""

from __future__ import annotations

from collections.abc import Sequence

from ....engines.core import View
from ....engines.dominoes.aznif import winnings
from ....engines.dominoes.state import Seen, SeenEnding, as_aznif
from ....engines.dominoes.tiles import BY_NAME, pips
from ....locales import digits, listing, notation, number, t
from ....render.dominoes.sides import Side, sides
from ....render.materials import PIPS
from ...play import TableContext
from ...widgets.controls import sheet_table
from ...widgets.markup import Child, Node, h
from . import words

Rounds = Sequence[tuple[str, Sequence[float]]]  # each one's number, and each side's points in it


def tally(view: View[Seen], context: TableContext) -> Node:
    """Two teams' scores with the target between them. Else the round, target and bank."""
    every, target = sides(view.table["teams"], context.here, context.name), view.options["target"]
    if every[0].kind == "alone":
        played = t("dominoes.round_number", round=max(1, view.table["round"]))
        bank = t("dominoes.in_bank", count=view.table["bank"])
        parts = [played] * bool(target) + [_goal(view), bank]
        return h("div.tally.alone", [h("span", part) for part in parts])
    first, second = (
        h(f"span.side.side-{at}", h("span", side.label), " ", h("b", number(_score(view, side))))
        for at, side in enumerate(every)
    )
    return h("div.tally", first, h("span.to", _goal(view)), second)


def _goal(view: View[Seen]) -> str:
    target = view.options["target"]
    return t("dominoes.to", target=target) if target else t("dominoes.option.target.0")


def _target(view: View[Seen]) -> Child:
    target = view.options["target"]
    return h("p.faint", t("dominoes.target", target=target)) if target else None


def _score(view: View[Seen], side: Side) -> float:
    return view.scores[side.seats[0]]


def round_end(view: View[Seen], context: TableContext) -> tuple[str, Child] | None:
    ending = view.table["ending"]
    if ending is None:
        return None
    every = sides(view.table["teams"], context.here, context.name)
    standing = _target(view) if every[0].kind == "alone" else tally(view, context)
    body = _why(view, ending, every), standing, _hands(view, ending, every, context)
    return _title(ending, every, context), body


def _title(ending: SeenEnding, every: Sequence[Side], context: TableContext) -> str:
    winner = next((side for side in every if side.seats[0] in ending["winners"]), None)
    if winner is None:
        return t("dominoes.round.tie")
    yours = winner.seats == list(context.here) and winner.kind == "alone"
    names = t("common.and").join(map(context.name, winner.seats))
    kind = "you" if yours else winner.kind if winner.kind in ("us", "them") else "named"
    title = t(f"dominoes.round.{kind}", name=names)
    return t("dominoes.round.blocked", title=title) if ending["reason"] == "blocked" else title


def _why(view: View[Seen], ending: SeenEnding, every: Sequence[Side]) -> Child:
    points, reason = t("common.points", count=ending["points"]), ending["reason"]
    aznif = as_aznif(view.table)
    if aznif and ending["winners"]:
        why = t(f"dominoes.rounded.{reason}", sum=_unrounded(ending, every), points=points)
    else:
        why = t(f"dominoes.scored.{reason}", points=points)
    if not aznif:
        return h("p", why)
    made = (f"{side.label} {number(aznif['scored'][side.seats[0]])}" for side in every)
    return (
        h("p", why),
        h("p.from-ends", t("dominoes.from_ends", scores=listing(made))),
        None if view.options["target"] else h("p.faint", t("dominoes.on_points")),
    )


def _unrounded(ending: SeenEnding, every: Sequence[Side]) -> str:
    """After a block, with its working: "31 − 12 = 19", or against several "8 + 28 = 36"."""
    out = ending["reason"] == "out"
    (own,) = (_pips(ending, side) for side in every if side.seats[0] in ending["winners"])
    others = [_pips(ending, side) for side in every if side.seats[0] not in ending["winners"]]
    total = winnings(out, own, others)
    if out:
        return number(total)
    differences = " + ".join(str(each - own) for each in others)
    shown = differences if len(others) > 1 else f"{others[0]} − {own}"
    return notation(digits(f"{shown} = {total}"))


def _pips(ending: SeenEnding, side: Side) -> int:
    return pips(BY_NAME[tile] for seat in side.seats for tile in ending["hands"][seat])


def _gains(seen: Seen, every: Sequence[Side]) -> list[float]:
    """Each side's points in this round so far."""
    aznif, ending = as_aznif(seen), seen["ending"]
    return [
        (aznif["scored"][seat] if aznif else 0)
        + (ending["points"] if ending and seat in ending["winners"] else 0)
        for seat in (side.seats[0] for side in every)
    ]


def _hands(
    view: View[Seen], ending: SeenEnding, every: Sequence[Side], context: TableContext
) -> Node:
    """A row for each side: who held what, its pips, and for those who play alone their score."""
    alone = every[0].kind == "alone"

    def held(seat: int) -> Node:
        tiles = h("span.small-tiles", map(_small_tile, ending["hands"][seat]))
        return h("span.left-over", context.name(seat), tiles)

    def row(side: Side) -> tuple[bool, Sequence[Child]]:
        cells: list[Child] = [[held(seat) for seat in side.seats], number(_pips(ending, side))]
        return side.seats[0] in ending["winners"], cells + [number(_score(view, side))] * alone

    heads = [t("dominoes.left_over"), t("dominoes.pips"), *[t("dominoes.score")] * alone]
    return h("div.round-hands", sheet_table(heads, map(row, every)))


def by_rounds(view: View[Seen], ends: Sequence[View[Seen]], context: TableContext) -> Node:
    """A row for each round in `ends`, and for the one under way if it has scored."""
    every = sides(view.table["teams"], context.here, context.short_name)
    shown = [end.table for end in ends if end.table["ending"]]
    if not view.table["ending"] and any(_gains(view.table, every)):
        shown.append(view.table)
    rounds = [(number(seen["round"]), _gains(seen, every)) for seen in shown]
    if len(every) == 2:
        table = _two_columns(view, rounds, every)
    else:
        table = _scorers(rounds, every) if as_aznif(view.table) else _winners(shown, every)
    return h("div.by-rounds", table)


def _two_columns(view: View[Seen], rounds: Rounds, every: Sequence[Side]) -> Node:
    lines = list(rounds)
    totals = [_score(view, side) for side in every]
    earlier = [total - sum(points[at] for _, points in lines) for at, total in enumerate(totals)]
    if any(earlier):
        lines.insert(0, (t("dominoes.earlier"), earlier))
    rows = [(False, (label, *(number(p) if p else "–" for p in points))) for label, points in lines]
    total = (False, [h("b", cell) for cell in (t("common.total"), *map(number, totals))])
    return sheet_table((t("dominoes.round"), *(side.label for side in every)), [*rows, total])


def _scorers(rounds: Rounds, every: Sequence[Side]) -> Node:
    """Three or four names do not fit side by side, and in Aznif each may score in a round."""

    def scorers(gains: Sequence[float]) -> Child:
        pairs = ((side.label, number(gain)) for side, gain in zip(every, gains) if gain)
        return [h("span.scorer", name, " ", h("b", gain)) for name, gain in pairs] or "–"

    rows = [(False, (label, scorers(gains))) for label, gains in rounds]
    return sheet_table((t("dominoes.round"), t("dominoes.points")), rows)


def _winners(rounds: Sequence[Seen], every: Sequence[Side]) -> Node:
    """Three or four names do not fit side by side, and only one of them scores in a round."""

    def winner(ending: SeenEnding) -> str:
        return next((side.label for side in every if side.seats[0] in ending["winners"]), "–")

    ended = [(number(seen["round"]), end) for seen in rounds if (end := seen["ending"])]
    rows = [(False, (label, winner(end), number(end["points"]))) for label, end in ended]
    return sheet_table((t("dominoes.round"), t("dominoes.winner"), t("dominoes.points")), rows)


def score_sheet(view: View[Seen], context: TableContext) -> Child:
    """Every round's points, and then the last round's tiles."""
    ends = context.round_ends()
    every = sides(view.table["teams"], context.here, context.name)
    parts: list[Child] = [_target(view)]
    if ends or len(every) == 2:
        parts.append(by_rounds(view, ends, context))
    if ends and (ending := ends[-1].table["ending"]):
        title = h("h3", _title(ending, every, context))
        parts += [title, _why(ends[-1], ending, every), _hands(ends[-1], ending, every, context)]
    elif len(every) > 2:
        totals = [(False, (side.label, number(_score(view, side)))) for side in every]
        parts.append(sheet_table(("", t("common.total")), totals))
    return parts


def _small_tile(name: str) -> Node:
    dots = (
        f"M{10 + 5 * across} {middle + 5 * down}h0"
        for count, middle in zip(BY_NAME[name], (10, 30))
        for across, down in PIPS[count]
    )
    parts = h("path.fold", d="M3 20h14"), h("path", d="".join(dots))
    label = words.tile(name)
    return h("svg.small-tile", parts, viewBox="0 0 20 40", role="img", aria_label=label)
