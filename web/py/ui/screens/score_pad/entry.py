"""The sheet in which a line is entered or corrected. It is drawn from the pad's draft."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ....locales import listing, number, t, typed_digits
from ....score_pad import entering
from ....score_pad.cards import GOING_OUT, NOT_OPENING
from ....score_pad.checkers import Cube
from ....score_pad.pad import Draft, Pad
from ....score_pad.scoring import MAX_FIGURE, UNOPENED
from ...platform import dom, page
from ...widgets import regions, sheets
from ...widgets.controls import button, choices
from ...widgets.markup import Child, h
from . import words
from .pieces import pieces

NAME = "line"
Change = Callable[[Callable[[Pad], Pad]], object]


class EntrySheet:
    def __init__(self, pad: Pad, draft: Draft, change: Change) -> None:
        self._pad, self._draft, self._change = pad, draft, change
        self._scoring, self._line = pad.scoring, draft.line
        self._slots = pad.scoring.slots(draft.line)
        self._corrects = draft.at < len(pad.lines)
        self._counts = bool(self._slots) and not pad.scoring.listed_figures(draft.line)
        self._figure = draft.line.figures[draft.slot]
        self._asks = f"{draft.at} {draft.line.kind} {draft.line.winner} {draft.slot}"
        # In tawli the way that a round ended is all there is to say, and is said last.
        self._kind_writes = pad.game == "tawli" and len(pad.scoring.kinds) > 1

    def draw(self) -> None:
        """The field is left alone while it is typed in, and the rest follows it."""
        field = dom.find("#pad-figure:focus")
        typing = bool(field and field.dataset.asks == self._asks and self._counts)
        typing = typing and _read(field.value) == self._figure
        if not typing:
            top = self._winners(), None if self._kind_writes else self._kinds()
            rest = [h("div.stack", id=f"pad-{each}") for each in ("keys", "write")]
            sheets.show(self._title(), top, self._slot_row(), rest, name=NAME)
        regions.fill("pad-keys", self._keys())
        regions.fill("pad-write", self._foot(typing and bool(field.value.strip())))
        if self._counts and not typing:
            field = dom.element("pad-figure")
            field.value = "" if self._figure in (None, UNOPENED) else number(self._figure or 0)
            if page.matches_media("(pointer: fine)") and not dom.find("#pad-keys :focus"):
                field.select()
                field.focus()

    def _tap(self, act: Callable[..., Pad], *given: Any) -> None:
        self._change(lambda pad: act(pad, *given))

    def _title(self) -> str:
        pad, line = self._pad, self._line
        round_ = pad.rounds_before(self._draft.at) + 1
        if self._corrects:
            return t("score_pad.correct", round=round_)
        who = (
            t(f"score_pad.kind.{line.kind}")
            if line.winner is None
            else words.side(pad, line.winner)
        )
        return listing([who, t("score_pad.round", round=round_)])

    def _winners(self) -> Child:
        if not self._corrects:
            return None
        pad = self._pad
        offered: list[tuple[int | None, Child]] = [
            (it, words.side(pad, it)) for it in range(pad.sides)
        ]
        offered += [(None, t("score_pad.nobody"))] if self._scoring.undecided else []
        choose = partial(self._tap, entering.choose_winner)
        return choices("winner", t("score_pad.winner"), offered, self._line.winner, choose)

    def _kinds(self) -> Child:
        pad, line = self._pad, self._line
        kinds = self._scoring.offered_kinds(pad.goal, pad.rounds_before(self._draft.at))
        if line.winner is None or len(kinds) == 1:
            return None
        offered = [(kind, t(f"score_pad.kind.{kind}")) for kind in kinds]
        choose = partial(self._tap, entering.choose_kind)
        return choices("kind", t("score_pad.how"), offered, line.kind, choose)

    def _slot_row(self) -> Child:
        return h("div.pad-slots", map(self._slot, self._slots)) if self._counts else None

    def _slot(self, slot: int) -> Child:
        pad, figure = self._pad, self._line.figures[slot]
        if not self._scoring.by_seat(self._line):
            name = t("score_pad.losers_hold")
        else:
            name = words.side(pad, slot) if pad.game == "dominoes" else words.seat(pad, slot)
        if slot != self._draft.slot:
            shown = "–" if figure is None else number(NOT_OPENING if figure == UNOPENED else figure)
            choose = partial(self._tap, entering.choose_slot, slot)
            label = h("small", name), h("b", shown)
            return h("button.pad-slot", label, type="button", key=f"slot:{slot}", on_click=choose)
        field = h(
            "input.input",
            id="pad-figure",
            key="figure",
            data_asks=self._asks,
            inputmode="numeric",
            enterkeyhint="done",
            autocomplete="off",
            dir="ltr",
            placeholder=number(NOT_OPENING) if figure == UNOPENED else "–",
            on_input=lambda text: self._tap(entering.set_figure, _read(text)),
        )
        return h("label.pad-slot.chosen", h("small", name), field)

    def _keys(self) -> Child:
        if self._kind_writes:
            return self._cube(), self._endings()
        if not self._slots:
            if self._line.winner is None:
                return None
            facts = {"won": 2 * GOING_OUT, "paid": 2 * NOT_OPENING}
            return h("p.centred", t(f"score_pad.about.{self._line.kind}", **facts))
        if not self._counts:
            listed = self._scoring.listed_figures(self._line)
            label = t(f"score_pad.ask.{self._line.kind}")
            return h("p.label", label), self._figures(list(listed), label)
        ways = [(False, t("score_pad.way.figure")), (True, t(f"score_pad.way.{self._pad.game}"))]
        choose, draft = partial(self._tap, entering.choose_way), self._draft
        way = choices("pieces", t("score_pad.way"), ways, draft.by_pieces, choose)
        if draft.by_pieces:
            add, remove = (
                partial(self._tap, it) for it in (entering.add_piece, entering.remove_piece)
            )
            return way, pieces(self._pad, draft, add, remove), self._unopened()
        return way, self._tens_and_units(), self._unopened()

    def _tens_and_units(self) -> Child:
        """Any count takes two taps: its tens, and then itself."""
        tens = max(self._figure or 0, 0) // 10 * 10
        # In 51 a hand that never opened is counted whole, and is often past 100.
        whole_hands = self._pad.game == "fifty_one" and not self._scoring.allows(
            self._line, UNOPENED
        )
        offered = [
            button(
                f"tens:{each}",
                number(each),
                partial(self._tap, entering.set_figure, each),
                aria_pressed=each == tens,
            )
            for each in range(0, 150 if whole_hands else 100, 10)
        ]
        group = h("div.pad-tens", offered, role="group", aria_label=t("score_pad.tens"))
        return group, self._figures(list(range(tens, tens + 10)), t("score_pad.figure"))

    def _figures(self, figures: list[int], label: str) -> Child:
        buttons = [self._pick(each, number(each)) for each in figures]
        return h("div.pad-figures", buttons, role="group", aria_label=label)

    def _pick(self, figure: int, label: str) -> Child:
        """Its key has the slot, so that a double tap does not fill the next one too."""
        key, pick = (
            f"pick:{self._draft.slot}:{figure}",
            partial(self._tap, entering.pick_figure, figure),
        )
        return button(key, label, pick, aria_pressed=figure == self._figure)

    def _unopened(self) -> Child:
        offered = self._scoring.allows(self._line, UNOPENED)
        label = f"{t('score_pad.unopened')} ({number(NOT_OPENING)})"
        return self._pick(UNOPENED, label) if offered else None

    def _cube(self) -> Child:
        if not isinstance(self._scoring, Cube):
            return None
        if self._pad.crawford_at(self._draft.at) and self._figure == 1:
            return h("p.label", t("score_pad.crawford"))
        offered = [(each, number(each)) for each in self._scoring.listed_figures(self._line)]
        choose = partial(self._tap, entering.set_figure)
        field = choices("cube", t("score_pad.ask.cube"), offered, self._figure, choose)
        return h("div.pad-cube", field), h("p.faint", t("score_pad.refused_double"))

    def _endings(self) -> Child:
        def ending(kind: str) -> Child:
            worth = self._scoring.worth(self._line._replace(kind=kind))
            label = h("b", words.signed(worth)), t(f"score_pad.kind.{kind}")
            write = partial(self._change, lambda it: entering.write(entering.choose_kind(it, kind)))
            chosen = self._corrects and kind == self._line.kind
            return button(f"kind:{kind}", label, write, aria_pressed=chosen)

        if self._line.winner is None:
            return None
        return h("div.pad-endings", map(ending, self._scoring.kinds))

    def _foot(self, typed: bool) -> Child:
        empty, line = entering.empty_slots(self._pad), self._line
        fault = "" if empty else self._scoring.fault(line)
        fault = "figure" if typed and self._figure is None else fault
        label = t("score_pad.next" if set(empty) - {self._draft.slot} else "score_pad.write")
        if not (empty or fault or self._scoring.lowest_wins or line.winner is None):
            label += f" {words.signed(self._scoring.worth(line))}"
        stuck = bool(fault) or self._draft.slot in empty
        key = f"next:{self._draft.slot}" if set(empty) - {self._draft.slot} else "write"
        go_on = button(
            key, label, partial(self._tap, entering.go_on), look="primary", disabled=stuck
        )
        by_one_tap = self._kind_writes or (self._slots and not self._counts)
        remove = partial(self._tap, entering.remove)
        buttons = [
            None if by_one_tap and not self._corrects else go_on,
            button("remove", t("score_pad.remove"), remove, "trash", "danger")
            if self._corrects
            else None,
        ]
        problem = t(f"score_pad.fault.{fault}", most=MAX_FIGURE) if fault else ""
        return (
            h("p.problem", problem, role="alert") if problem else None,
            h("div.buttons", buttons) if any(buttons) else None,
        )


def _read(typed: str) -> int | None:
    text = typed_digits(typed).strip()
    whole = text.isascii() and text.isdigit() and len(text) < 10
    return int(text) if whole and int(text) <= MAX_FIGURE else None
