"""The forms that open a table and answer an invitation, before anything connects."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, TypeVar

from ....engines.core import RecordError
from ....locales import notation, t, typed_digits
from ....match.link import untangle
from ....online import Guest, Host, Invitation, Ports
from ....online.invitation import ROUTE
from ....online.journal import online_rules
from ....storage import tables
from ....storage.setups import Setup
from ... import router
from ...platform import bundles, device, dom, local_storage, online_libraries
from ...widgets import regions, sheets
from ...widgets.controls import bar, button
from ...widgets.markup import Child, h
from ...widgets.name_field import name_field, on_enter, problem_line, typed_name
from .cafe_bundle import cafe_tables, site_has_cafe
from .phone_room import PhoneRoom
from .relay import reachable, site_relay
from .room import Room
from .words import fair_play_button, problem

T = TypeVar("T")


def _remembered(name: str) -> str:
    value = device.settings.values.get(f"online.{name}")
    return value if isinstance(value, str) else ""


def _field(name: str, value: str, **more: object) -> Child:
    box = h("input.input", id=f"online-{name}", value=value, enterkeyhint="go", **more)
    return h("label.field", h("span.label", t(f"online.{name}_label")), box)


def _new_room(scripts: Any, make: Callable[[Ports], Host | Guest]) -> Room:
    tables.forget_old(device.store)
    room = PhoneRoom(scripts, make)
    room.store_keys()
    return room


async def join(scripts: Any, invitation: Invitation) -> Room:
    """Ask for a name, and make this device's keys for a phone's table."""

    def enter(name: str) -> Room:
        return _new_room(scripts, partial(Guest.join, invitation=invitation, name=name))

    address = h("b.address", notation(invitation.relay), dir="ltr")
    note = h("p.faint", t("online.through_relay"), address) if invitation.relay else None
    return await ask_name(invitation.game, PhoneRoom, enter, note)


async def ask_name(
    game: str, room: Room | type[Room], enter: Callable[[str], T], note: Child = None
) -> T:
    """Until `enter` takes the name without a RecordError."""
    answer: asyncio.Future[T] = asyncio.get_event_loop().create_future()

    def submit() -> None:
        try:
            if not answer.done():
                answer.set_result(enter(typed_name()))
        except RecordError as error:
            regions.fill("online-problem", problem(error))

    card = h(
        "section.card",
        h("h2", t("online.invited", game=t(f"{game}.name"))),
        name_field(),
        note,
        problem_line(),
        button("join", t("online.join"), submit, look="primary"),
    )
    missed = h("div", id="lobby-missed")
    page = h("div.page.online", h(f"span.art.{game}"), missed, card, fair_play_button(room))
    router.page(bar(t("online.title")), page)
    with on_enter(submit):
        return await answer


async def host(setup: Setup, summary: Child = None) -> None:
    """From the set-up screen. A site with neither a café nor a broker asks for one."""
    play_by_link = partial(_play_by_link, setup)
    by_link = partial(button, "by-link", t("online.by_link"), play_by_link, "link")
    name = name_field(setup.players[setup.own_seat].name)
    try:
        online_rules(setup.game, len(setup.players), setup.options)
        if setup.position.strip():
            raise RecordError("from_position")
        pace = (await cafe_tables()).PaceField(setup) if site_has_cafe() else None
    except RecordError as error:
        if error.reason not in ("not_online", "from_position"):
            sheets.toast(problem(error))
            return
        why, instead = h("p.faint", problem(error)), h("p", t("online.or_by_link"))
        await _ask((summary, name, problem_line(), why, instead, by_link("primary")), play_by_link)
        return
    except bundles.DownloadError:
        sheets.toast(t("common.fault.download_help"))
        return
    own_relay = bool(site_relay())
    submit = partial(_open_at_cafe, setup, pace) if pace else partial(_open_table, setup, own_relay)
    go = partial(button, "open-table", t("online.open_table"), submit, "online")
    if pace or own_relay:
        live = (h("p", t("online.host_about")), h("div", id="online-pace"), go("primary"))
        body: Child = (name, problem_line(), live, h("p", t("online.or_by_link")), by_link())
    else:
        known = _remembered("relay")  # without a broker, the link is the way that works
        relay = _field("relay", known, dir="ltr", inputmode="url", autocapitalize="off")
        body = (
            (name, problem_line()),
            (h("p", t("online.by_link_about")), by_link("" if known else "primary")),
            (h("p", t("online.relay_about")), relay, go("primary" if known else "")),
        )

    def entered() -> object:
        blank = (field := dom.find("#online-relay:not(:focus)")) and not field.value.strip()
        return play_by_link() if blank else submit()

    await _ask((summary, body), entered, pace)


async def _ask(body: Child, submit: Callable[[], object], pace: Any = None) -> None:
    sheets.show(t("setup.way.far"), body, name="host")
    if pace:
        pace.draw()
    dom.focus("#online-name")
    with on_enter(submit):
        await sheets.until_closed()


async def _open_at_cafe(setup: Setup, pace: Any) -> None:
    go = dom.find('#sheet [data-key="open-table"]')
    if not go or go.disabled:
        return  # a second tap, or closed since the first
    go.disabled = True
    try:
        name = typed_name()
        regions.fill("online-problem")
        if route := await (await cafe_tables()).open_table(setup, name, pace.timer):
            sheets.close()
            local_storage.ask_to_persist()
            router.go(route, replace=True)
    except RecordError as error:
        regions.fill("online-problem", problem(error))
    except bundles.DownloadError:
        regions.fill("online-problem", t("common.fault.download_help"))
    finally:
        go.disabled = False


async def _open_table(setup: Setup, own_relay: bool) -> None:
    if not sheets.is_open():
        return  # closed between the tap and now
    try:
        name, relay = typed_name(), ""
        if not own_relay:
            relay = reachable(typed_digits(untangle(dom.element("online-relay").value)) or " ")
            device.settings.set("online.relay", relay)
        scripts = await online_libraries.load_with_broker()
        if not sheets.is_open():
            return  # a second tap, while the first was loading
        game, seats, options = setup.game, len(setup.players), setup.options
        room = _new_room(scripts, lambda ports: Host.open(ports, name, game, seats, options, relay))
    except RecordError as error:
        regions.fill("online-problem", problem(error))
        return
    except bundles.DownloadError:
        regions.fill("online-problem", t("common.fault.download_help"))
        return
    sheets.close()
    local_storage.ask_to_persist()
    router.go(ROUTE + room.device.invitation.code(), replace=True)


async def _play_by_link(setup: Setup) -> None:
    try:
        name = typed_name()
        await bundles.load("by_link")
        if sheets.is_open():  # else this was a second tap, while the first was loading
            import_module("..by_link", __package__).start(setup, name)
    except RecordError as error:
        regions.fill("online-problem", problem(error))
    except bundles.DownloadError:
        regions.fill("online-problem", t("common.fault.download_help"))
