"""A link of a match by link has been opened: take a seat, go on, or say why not."""

from __future__ import annotations

import asyncio
from functools import partial

from ....by_link import Arrival, Seat, SharedMatch, judge
from ....engines.core import RecordError
from ....locales import t
from ....playback.by_link import WatchedMatch, open_seat, save_new_seat, save_seat
from ....storage.by_link import ROUTE
from ....storage.entries import BY_LINK
from ....wording.phrases import name_of, title_of
from ... import router
from ...platform import device
from ...platform.worker import bot_worker
from ...play.run import play
from ...widgets import regions, sheets
from ...widgets.controls import bar, button, link_button
from ...widgets.markup import Child, h
from ...widgets.name_field import name_field, on_enter, problem_line, typed_name
from ...widgets.sharing import link_box
from .decoration import WatchDecoration
from .sending import url_of
from .table import open_table
from .words import chance_note, problem

# These do no harm, so the table opens as it stands, and says what the link was.
HARMLESS = (Arrival.OWN, Arrival.REPEATED, Arrival.OLD, Arrival.ENDED)


async def receive(code: str) -> None:
    """The game's code must be loaded."""
    try:
        shared = SharedMatch.read(code)
    except RecordError as error:
        router.message(t("common.link_failed"), f"{problem(error)} {t('common.saves_unharmed')}")
        return
    key = shared.match.id
    if opened := open_seat(device.store, key):
        seat, stored = opened
        arrival = judge(seat, shared)
        if arrival is Arrival.NEWS:
            await _accept(seat, shared, stored.restored)
        elif arrival in HARMLESS:
            await open_table(key, notice=t(f"by_link.arrival.{arrival.value}"))
        else:
            _refuse(arrival, seat, shared, code)
    elif device.store.has(BY_LINK.at(key)):  # a newer version's
        router.unopened()
    elif (saved := device.library.find(key)) and saved.turn is None:  # it outlasts its seat
        review = link_button("review", t("common.review"), f"#/history/{key}", "chart", "primary")
        router.message(t("by_link.title"), t("by_link.in_history"), review)
    elif shared.awaited in shared.free:
        await _join(shared, code)
    else:
        _no_seat(shared, code)


async def _accept(seat: Seat, shared: SharedMatch, restored: bool) -> None:
    own = shared.sender == seat.number  # sent from another browser, or after the backup
    seat.accept(shared)
    save_seat(device.store, seat, sent=own, restored=restored)
    await open_table(shared.match.id, recap=True)


def _refuse(arrival: Arrival, seat: Seat, shared: SharedMatch, code: str) -> None:
    key = shared.match.id

    async def go_on() -> None:
        # Judged again: another tab may have played while this page stood open.
        opened = open_seat(device.store, key)
        if opened and judge(opened[0], shared) is Arrival.ANSWERED:
            await _accept(opened[0], shared, restored=False)
        else:
            await receive(code)

    def take_free_seat() -> None:
        device.store.remove(BY_LINK.at(key).key)
        router.show_route()

    ways: list[Child] = [
        link_button("open-match", t("by_link.open_match"), ROUTE + key, look="primary")
    ]
    if arrival is Arrival.ANSWERED:
        ways.append(button("go-on", t("by_link.go_on"), partial(router.show, go_on)))
    elif arrival is Arrival.SEAT_LOST:
        if shared.awaited in shared.free:
            label = t("by_link.take_free_seat")
            ask = partial(sheets.confirm, label, t("by_link.give_up_seat"), label, take_free_seat)
            ways.append(button("take-seat", label, ask))
        ways.append(_watch_button(shared))
    router.message(t("common.link_failed"), t(f"by_link.arrival.{arrival.value}"), ways)


async def _join(shared: SharedMatch, code: str) -> None:
    match, seated = shared.match, asyncio.Event()

    def submit() -> None:
        try:
            # The invitation may be open in two tabs, and only one secret may be made.
            if not device.store.has(BY_LINK.at(match.id)):
                save_new_seat(device.store, Seat.join(typed_name(), SharedMatch.read(code)))
            seated.set()
        except RecordError as error:
            regions.fill("online-problem", problem(error))

    inviter = name_of(match.players, shared.sender)
    game = title_of(match.game, match.record.options["variant"])
    note = chance_note(match)
    card = h(
        "section.card",
        h("h2", t("by_link.invited", name=inviter, game=game)),
        h("p", t("by_link.about")),
        name_field(),
        problem_line(),
        button("join", t("by_link.join"), submit, look="primary"),
        h("p.faint", note) if note else None,
    )
    router.page(bar(t("by_link.title")), h("div.page.online", h(f"span.art.{match.game}"), card))
    with on_enter(submit):
        await seated.wait()
    await open_table(match.id, recap=True)


def _watch_button(shared: SharedMatch) -> Child:
    async def watch() -> None:
        await play(WatchDecoration(WatchedMatch(shared.match, bot_worker)), recap=True)

    return button("watch", t("by_link.watch"), partial(router.show, watch))


def _no_seat(shared: SharedMatch, code: str) -> None:
    match = shared.match
    if shared.awaited is None:
        said = t("by_link.no_seat.over")
    else:
        said = t("by_link.no_seat", name=name_of(match.players, shared.awaited))
    card = h(
        "div.card",
        h("p", said, role="alert"),
        h("p.faint", t("by_link.no_seat.help")),
        link_box(url_of(code)),
        h(
            "div.buttons",
            _watch_button(shared),
            link_button("settings", t("by_link.restore"), "#/settings"),
            link_button("menu", t("common.to_menu"), "#/"),
        ),
    )
    router.page(bar(t("by_link.no_seat.title")), h("div.page", card))
