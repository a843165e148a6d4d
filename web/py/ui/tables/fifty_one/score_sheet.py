"""The score sheet, and the sheet at a round's end. Partners share their figures."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ....engines.core import View
from ....engines.fifty_one import is_hand
from ....engines.fifty_one.cards import COST, ORDER
from ....engines.fifty_one.state import Seen, SeenEnding
from ....locales import no_figure, number, t
from ...widgets import sheets
from ...widgets.markup import Child, Node, h
from . import words
from .card_markup import small_card, tinted


def show_sheet(view: View[Seen], seats: words.Seats) -> None:
    """Each name has a line of its own above its figures, so that no name is cut."""
    rounds, bodies = _rounds(view), []
    for team in words.teams(view):
        head = _head(view, _in_full(seats, team), team, colspan=rounds, scope="rowgroup")
        total = h("td.total", number(view.scores[team[0]]), rowspan=2)
        bodies.append(h("tbody", h("tr", head, total), h("tr", _charges(view, team))))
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
    rows = []
    for team in words.teams(view):
        name = words.together(words.called(seats, seat) for seat in team)
        rows.append(h("tr", _head(view, name, team, scope="row"), _charges(view, team)))
    heads = h("tr", h("th", t("fifty_one.round_head"), scope="col"), _round_heads(view))
    table = h("table.card-scores", h("thead", heads), h("tbody", rows))
    return h("div.by-rounds", table, tabindex=0, role="group", aria_label=t("fifty_one.sheet"))


def _in_full(seats: words.Seats, team: Sequence[int]) -> str:
    return words.together(words.called_in_full(seats, seat) for seat in team)


def _rounds(view: View[Seen]) -> int:
    return max(int(view.options["rounds"]), view.table["round"])


def _round_heads(view: View[Seen]) -> Iterable[Node]:
    return [h("th", number(at + 1), scope="col") for at in range(_rounds(view))]


def _total_head(rowspan: int = 1) -> Node:
    return h("th", t("common.total"), scope="col", rowspan=rowspan)


def _charges(view: View[Seen], team: Sequence[int]) -> Iterable[Node]:
    figures = [number(sum(row[seat] for seat in team)) for row in view.table["sheet"]]
    return [h("td", figure) for figure in figures + [no_figure()] * (_rounds(view) - len(figures))]


def _head(view: View[Seen], name: Child, team: Sequence[int], scope: str, colspan: int = 1) -> Node:
    return h("th.whose", name, style=tinted(view, team[0]), scope=scope, colspan=colspan)


def _costs(view: View[Seen]) -> Node:
    return h("p.faint", t(f"fifty_one.costs.{view.options['variant']}"))


def round_end(view: View[Seen], seats: words.Seats) -> tuple[str, Child] | None:
    ending = view.table["ending"]
    if ending is None:
        return None
    bodies = []
    for team in words.teams(view):
        won, points = ending["winner"] in team, sum(ending["charges"][it]["points"] for it in team)
        figures = h("td", number(points)), h("td.total", number(view.scores[team[0]]))
        rows = [
            h("tr", _head(view, ("★ " * won, _in_full(seats, team)), team, "rowgroup"), figures)
        ]
        for seat in team:
            whose = h("small.held-by", words.called(seats, seat)) if len(team) > 1 else None
            rows.append(h("tr", h("td.left", whose, _cards_left(view, ending, seat), colspan=3)))
        bodies.append(h("tbody.won" if won else "tbody", rows))
    heads = [h("th", t(f"fifty_one.{key}"), scope="col") for key in ("left_over", "round_head")]
    table = h("table.card-scores.charges", h("thead", h("tr", heads, _total_head())), bodies)
    scored = "team" if "teams" in view.table and ending["reason"] == "out" else ending["reason"]
    if view.result and view.result.reason == "konkan":
        scored = "announced"  # the totals alone may say that another won
    about = h("p", t(f"fifty_one.scored.{scored}"))
    return _title(view, ending, seats), (about, table, _costs(view))


def _title(view: View[Seen], ending: SeenEnding, seats: words.Seats) -> str:
    winners = next((team for team in words.teams(view) if ending["winner"] in team), [])
    yours = any(words.is_you(seats, seat) for seat in winners)
    key = "ended" if not yours else "team_won" if len(winners) > 1 else "won"
    return t(f"fifty_one.{key}.{ending['reason']}", name=words.together(map(seats.name, winners)))


def _cards_left(view: View[Seen], ending: SeenEnding, seat: int) -> Child:
    """The cards left, each over what it costs where they are counted one by one."""
    why = ending["charges"][seat]["why"]
    flat = why != "cards" and is_hand(view)
    priced = [
        h("span.priced", small_card(card), None if flat else number(COST[card]))
        for card in sorted(ending["hands"][seat], key=ORDER.__getitem__)
    ]
    doubled = ending["reason"] == "hand" and why != "partner"
    said = None if why == "cards" else t(f"fifty_one.charged.{why}")
    return h("span.small-cards", priced), h("small", said, t("fifty_one.doubled") * doubled)
