"""The score sheet, and the sheet at a round's end."""

from __future__ import annotations

from collections.abc import Iterable

from ....engines.core import View
from ....engines.fifty_one.cards import COST, ORDER
from ....engines.fifty_one.state import Seen, SeenCharge
from ....locales import number, t
from ...widgets import sheets
from ...widgets.markup import Child, Node, h
from . import plays, words
from .card_markup import small_card, tinted


def show_sheet(view: View[Seen], seats: words.Seats) -> None:
    """Each name has a line of its own above its figures, so that no name is cut."""
    rounds, bodies = _rounds(view), []
    for seat in range(view.seats):
        name = words.called_in_full(seats, seat)
        head = _head(name, seat, colspan=rounds, scope="rowgroup")
        total = h("td.total", number(view.scores[seat]), rowspan=2)
        bodies.append(h("tbody", h("tr", head, total), h("tr", _charges(view, seat))))
    heads = h(
        "thead",
        h("tr", h("th", t("fifty_one.round_head"), colspan=rounds), _total_head(rowspan=2)),
        h("tr", _round_heads(view)),
    )
    sheets.show(
        t("fifty_one.sheet"),
        h("p.faint", words.progress(view), " ", t("fifty_one.lowest_wins")),
        h("table.card-scores.rounds", heads, bodies),
        _costs(view),
        name="scores",
    )


def by_rounds(view: View[Seen], seats: words.Seats) -> Node:
    """For the side column. The totals are on the plates."""
    rows = [
        h("tr", _head(words.called(seats, seat), seat, scope="row"), _charges(view, seat))
        for seat in range(view.seats)
    ]
    heads = h("tr", h("th", t("fifty_one.round_head"), scope="col"), _round_heads(view))
    table = h("table.card-scores", h("thead", heads), h("tbody", rows))
    return h("div.by-rounds", table, tabindex=0, role="group", aria_label=t("fifty_one.sheet"))


def _rounds(view: View[Seen]) -> int:
    return max(int(view.options["rounds"]), view.table["round"])


def _round_heads(view: View[Seen]) -> Iterable[Node]:
    return [h("th", number(at + 1), scope="col") for at in range(_rounds(view))]


def _total_head(rowspan: int = 1) -> Node:
    return h("th", t("common.total"), scope="col", rowspan=rowspan)


def _charges(view: View[Seen], seat: int) -> Iterable[Node]:
    figures = [number(row[seat]) for row in view.table["sheet"]]
    return [h("td", figure) for figure in figures + ["·"] * (_rounds(view) - len(figures))]


def _head(name: Child, seat: int, scope: str, colspan: int = 1) -> Node:
    return h("th.whose", name, style=tinted(seat), scope=scope, colspan=colspan)


def _costs(view: View[Seen]) -> Node:
    return h("p.faint", t(f"fifty_one.costs.{view.options['variant']}"))


def round_end(view: View[Seen], seats: words.Seats) -> tuple[str, Child] | None:
    ending = view.table["ending"]
    if ending is None:
        return None
    reason, winner = ending["reason"], ending["winner"]
    bodies = []
    for seat, (hand, charge) in enumerate(zip(ending["hands"], ending["charges"])):
        name = words.called_in_full(seats, seat)
        figures = h("td", number(charge["points"])), h("td.total", number(view.scores[seat]))
        first = h("tr", _head(("★ " * (seat == winner), name), seat, "rowgroup"), figures)
        left = h("td.left", _cards_left(view, hand, charge, reason == "hand"), colspan=3)
        bodies.append(h("tbody.won" if seat == winner else "tbody", first, h("tr", left)))
    heads = [h("th", t(f"fifty_one.{key}"), scope="col") for key in ("left_over", "round_head")]
    table = h("table.card-scores.charges", h("thead", h("tr", heads, _total_head())), bodies)
    key = "won" if words.is_you(seats, winner) else "ended"
    title = t(f"fifty_one.{key}.{reason}", name="" if winner is None else seats.name(winner))
    return title, (h("p", t(f"fifty_one.scored.{reason}")), table, _costs(view))


def _cards_left(view: View[Seen], hand: list[str], charge: SeenCharge, doubled: bool) -> Child:
    """The cards left, each over what it costs where they are counted one by one."""
    flat = charge["why"] != "cards" and plays.is_hand(view)
    priced = [
        h("span.priced", small_card(card), None if flat else number(COST[card]))
        for card in sorted(hand, key=ORDER.__getitem__)
    ]
    why = None if charge["why"] == "cards" else t(f"fifty_one.charged.{charge['why']}")
    return h("span.small-cards", priced), h("small", why, t("fifty_one.doubled") * doubled)
