"""A pad's totals in large figures, and its lines under them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....locales import number, separated, t
from ....score_pad.pad import Pad
from ....score_pad.scoring import UNOPENED, Line
from ....score_pad.tiles import Aznif
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from . import words

UNREMARKED = ("out", "five", "single", "checkers")  # kinds of line that need no word


def totals(pad: Pad, add: Callable[[int], object]) -> Child:
    longest = max(len(str(total)) for total in pad.score.totals)
    sides = [_side(pad, side, add) for side in range(pad.sides)]
    return h("div.pad-sides", sides, style=f"--figures:{longest}")


def _side(pad: Pad, side: int, add: Callable[[int], object]) -> Child:
    score, scoring, name = pad.score, pad.scoring, words.side(pad, side)
    total, partners = score.totals[side], words.partners(pad, side)
    best = scoring.leaders(score.totals) if score.winners is None else score.winners
    leads = side in best and len(best) < pad.sides
    to_goal = scoring.option == "target" and pad.goal > 1
    share = f"--share:{min(100, 100 * total // pad.goal)}%" if to_goal else None
    mark = h("span.pad-add", icon("plus"), h("span", t("score_pad.add")))
    return h(
        "button.pad-side" + ".leads" * leads + ".won" * (leads and pad.over),
        h("span.pad-who", h("b", name), h("small", partners) if partners else None),
        h("span.pad-total", number(total), id=f"total-{side}"),
        h("span.pad-way", style=share) if share else None,
        h("span.pad-cup", icon("cup") if leads else None) if pad.over else mark,
        type="button",
        key=f"side:{side}",
        disabled=pad.over,
        aria_label=None if pad.over else t("score_pad.add_for", name=name, total=total),
        on_click=partial(add, side),
    )


def lines(pad: Pad, correct: Callable[[int], object]) -> Child:
    if not pad.lines:
        first = "score_pad.first_aznif" if isinstance(pad.scoring, Aznif) else "score_pad.first"
        return h("p.pad-hint", t(first))
    heads = [h("span", words.side(pad, side)) for side in range(pad.sides)]
    rows = [_line(pad, at, partial(correct, at)) for at in range(len(pad.lines))]
    return h(
        "div",
        h("div.pad-heads", heads, aria_hidden=True),
        h("ol", rows, aria_label=t("score_pad.lines")),
        h("p.pad-hint", t("score_pad.to_correct")),
    )


def _line(pad: Pad, at: int, correct: Callable[[], object]) -> Child:
    line, scoring = pad.lines[at], pad.scoring
    points, counted = scoring.points(line), at < len(pad.score.points)
    ends, round_ = scoring.ends_round(line), pad.rounds_before(at) + 1
    notes = [
        _kind(line) if line.winner is None else "",
        "" if counted else t("score_pad.uncounted"),
    ]
    note = separated(*notes)
    said = [t("score_pad.round", round=round_), _kind(line), words.figures(pad, points), notes[1]]
    row = h(
        "button.pad-line" + ".ends" * ends + ".uncounted" * (not counted),
        h("span.pad-round", number(round_) if ends else None),
        [_cell(pad, line, side, each) for side, each in enumerate(points)],
        h("small.pad-note", note) if note else None,
        type="button",
        key=f"line:{at}",
        aria_label=separated(*said),
        on_click=correct,
    )
    return h("li", row)


def _kind(line: Line) -> str:
    return "" if line.kind in UNREMARKED else t(f"score_pad.kind.{line.kind}")


def _cell(pad: Pad, line: Line, side: int, points: int) -> Child:
    won = side == line.winner
    if not (points or won):
        return h("span.pad-cell.blank", "–")
    unopened = not pad.scoring.pairs and line.figures[side] == UNOPENED
    went_out = isinstance(pad.scoring, Aznif) and line.kind == "out"  # to tell it from a five
    kind = t("score_pad.kind.out") if went_out else _kind(line)
    note = kind if won else t("score_pad.unopened") if unopened else ""
    return h(
        "span.pad-cell" + ".won" * won, h("b", number(points)), h("small", note) if note else None
    )
