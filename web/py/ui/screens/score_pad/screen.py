"""One pad, drawn again from storage after each tap here or in another tab."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any

from ....locales import number, t
from ....score_pad import entering, stored
from ....score_pad.pad import MAX_LINES, Pad
from ....storage.entries import PAD
from ....storage.scorecards import evening_of
from ....wording.phrases import title_of
from ....wording.scorecards import side_name, verdict_of
from ... import router
from ...platform import bundles, device, dom, local_storage, sound, speech, tasks, wake_lock
from ...widgets import name_field, regions, sheets
from ...widgets.controls import bar, button, link_button, tool
from ...widgets.fetching import fetched
from ...widgets.markup import Child, h
from . import board, entry, options, words


async def show(key: str) -> None:
    known = device.store.has(PAD.at(key))
    pad = stored.read(device.store, key)
    if pad is None:
        (router.unopened if known else _say_missing)()
        return
    onward = None
    if evening := evening_of(device.store, key):
        await bundles.load("evening")
        onward = partial(import_module("...play.evening", __package__).onward, evening)
    screen = PadScreen(pad, onward)
    local_storage.ask_to_persist()
    with dom.listening("storage", screen.follow), name_field.on_enter(screen.submit):
        await wake_lock.stay_awake()


def _say_missing() -> None:
    router.message(t("score_pad.missing"), t("score_pad.missing_help"))


class PadScreen:
    def __init__(self, pad: Pad, onward: Callable[[], tuple[Child, Child]] | None) -> None:
        """`onward` gives what comes next in the evening, and the button that leads there."""
        self._pad, self._onward = pad, onward
        self._by_pieces = False
        self._closing: asyncio.Task[None] | None = None
        menu = tool("pad-menu", t("score_pad.options"), self._show_options, "menu")
        paper = h("div", id="pad-lines"), h("div", id="pad-foot")
        router.page(
            h(
                "div.pad",
                bar(title_of(pad.game, pad.variant), menu),
                h("div.pad-body", h("div", id="pad-board"), h("div.pad-paper", paper)),
                id="pad",
                style=f"--sides:{pad.sides}",
            )
        )
        self._draw()

    def follow(self, event: Any) -> None:
        if not event.key or event.key == PAD.at(self._pad.key).browser_key:
            self._change(lambda pad: pad)

    def submit(self) -> None:
        pad = self._pad
        if pad.draft and pad.draft.slot not in entering.empty_slots(pad):
            self._change(entering.go_on)

    def _change(self, tap: Callable[[Pad], Pad]) -> None:
        before, pad = self._pad, stored.change(device.store, self._pad.key, tap)
        if pad is None:
            router.show_route()
            return
        self._pad = pad
        self._draw()
        if pad.lines != before.lines or pad.over != before.over:
            score = t("score_pad.written", score=words.figures(pad, pad.score.totals))
            said = f"{verdict_of(stored.card_of(pad))}. {score}" if pad.over else score
            sound.play("win" if pad.over and not before.over else "tile")
            sheets.announce(said)
            speech.say(said)

    def _draw(self) -> None:
        pad = self._pad
        status = verdict_of(stored.card_of(pad)) if pad.over else words.progress(pad)
        dom.element("pad").dataset.state = "over" if pad.over else "acting"
        regions.fill("pad-board", board.totals(pad, self._add), h("p", status, id="pad-status"))
        regions.fill("pad-lines", board.lines(pad, self._correct))
        regions.fill("pad-foot", self._ending() if pad.over else self._undecided())
        if pad.draft:
            self._by_pieces = pad.draft.by_pieces
            entry.EntrySheet(pad, pad.draft, self._change).draw()
            self._closing = self._closing or tasks.spawn_for_screen(self._cancel_once_closed())
        elif sheets.showing(entry.NAME):
            sheets.close()

    async def _cancel_once_closed(self) -> None:
        await sheets.until_closed()
        self._closing = None
        if self._pad.draft:
            self._change(entering.cancel)

    def _add(self, side: int | None) -> None:
        if len(self._pad.lines) >= MAX_LINES:
            sheets.toast(t("score_pad.full"))
        self._change(lambda pad: entering.begin(pad, side, self._by_pieces))

    def _correct(self, at: int) -> None:
        self._change(lambda pad: entering.correct(pad, at))

    def _undecided(self) -> Child:
        """Its key has the line's number, so that a double tap writes one line."""
        kind, key = self._pad.scoring.undecided, f"undecided:{len(self._pad.lines)}"
        return (
            button(key, t(f"score_pad.kind.{kind}"), partial(self._add, None), "equal")
            if kind
            else None
        )

    def _ending(self) -> Child:
        picture = button("picture", t("common.picture"), self._share, "share")
        if self._onward:
            next_up, back = self._onward()
            return next_up, h("div.buttons", back, picture)
        again = button("rematch", t("common.rematch"), self._again, "again", "primary")
        return h("div.buttons", again, picture, link_button("menu", t("common.to_menu"), "#/"))

    def _again(self) -> None:
        pad = self._pad
        new = stored.start(device.store, pad.game, pad.variant, pad.goal, pad.names)
        router.go(f"#/score/{new.key}", replace=True)

    async def _share(self) -> None:
        if not await fetched("picture"):
            return
        pad, card = self._pad, stored.card_of(self._pad)
        won = card.winners if len(card.winners) < pad.sides else []
        rows = [
            (side_name(pad.names, pad.sides, side), number(total), side in won, "")
            for side, total in enumerate(card.totals)
        ]
        await import_module("...play.picture", __package__).offer_standings(
            pad.game,
            title_of(pad.game, pad.variant),
            verdict_of(card),
            sorted(rows, key=lambda row: not row[2]),
        )

    def _show_options(self) -> None:
        options.show(self._pad, self._change, self._delete, bool(self._onward))

    def _delete(self) -> None:
        if device.store.remove(PAD.at(self._pad.key).key):
            router.return_to(router.previous() or "#/")
