"""The members, the link, and all that a member or the owner can change."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....locales import listing, own_words, t
from ....match.names import read_name
from ....online.cafe import groups as g
from ....online.cafe.group_client import ROUTE, link_code
from ...platform import address, dom, online_libraries, origin
from ...widgets import sheets
from ...widgets.controls import button, link_button, switch, tool
from ...widgets.markup import Child, h
from ...widgets.name_field import on_enter
from ...widgets.qr_code import qr_code
from ...widgets.sharing import link_box
from ..cafe import push_subscription
from .joining import text_field
from .place import Place


async def invite(place: Place) -> None:
    url = address.site_address() + ROUTE + link_code(place.seen.link)
    code = qr_code(await online_libraries.load(), url, t("groups.qr"))
    about = h("p.faint", t("groups.invite_about"))
    local = h("p.faint", t("online.loopback")) if origin.is_loopback() else None
    sheets.show(
        t("groups.invite"), h("div.invite", code, about, link_box(url)), local, name="invite"
    )


def members(place: Place) -> Child:
    listed = [_member(place, each) for each in place.members]
    add = button("invite-more", t("groups.invite"), partial(invite, place), "share", "primary")
    return h("h2", t("groups.members", count=len(listed))), h(
        "div.card", h("ul.people", listed), add
    )


def _member(place: Place, member: g.Member) -> Child:
    own = member.number == place.seen.me
    marks = {"you": own, "owner": member.number == place.seen.owner, "here": member.here}
    notes = listing(t(f"groups.mark.{mark}") for mark, holds in marks.items() if holds)
    label, more = t("groups.manage", name=own_words(member.name)), partial(_manage, place, member)
    return h(
        "li",
        place.face(member.number),
        h("span.who", h("b", h("bdi", member.name)), h("span.faint", notes) if notes else None),
        tool(f"member:{member.number}", label, more, "menu")
        if place.is_owner and not own
        else None,
    )


def _confirm(key: str, act: Callable[[], object], **facts: str) -> Callable[[], None]:
    label = t(f"groups.{key}")
    return partial(sheets.confirm, label, t(f"groups.{key}_question", **facts), label, act)


def _manage(place: Place, member: g.Member) -> None:
    name = own_words(member.name)
    hand_over = partial(place.ask, g.HandOver(0, place.id, member.number))
    remove = partial(place.ask, g.RemoveMember(0, place.id, member.number))
    sheets.show(
        name,
        button(
            "hand-over", t("groups.hand_over"), _confirm("hand_over", hand_over, name=name), "star"
        ),
        button(
            "remove", t("groups.remove"), _confirm("remove", remove, name=name), "close", "danger"
        ),
        name="member",
    )


def settings(place: Place) -> Child:
    seen = place.seen

    async def set_calls(on: bool) -> None:
        if not await place.ask(g.SetCalls(0, place.id, on)) and (
            box := dom.find("[data-key=calls]")
        ):
            box.checked = place.seen.calls

    async def change_link() -> None:
        if await place.ask(g.ChangeLink(0, place.id, seen.link)):
            await place.until(lambda: place.seen.link != seen.link)
            await invite(place)

    async def leave() -> None:
        place.leaving = True
        place.leaving = bool(await place.ask(g.LeaveGroup(0, place.id)))

    my_name = partial(_rename, place, t("groups.my_name"), place.name(seen.me), g.SetName)
    title = partial(_rename, place, t("groups.title"), seen.title, g.SetTitle)
    unreached = seen.calls and not push_subscription.is_on()
    turn_on = link_button("notifications", t("groups.to_notifications"), "#/online", "bell")
    owners = (
        button("rename", t("groups.rename"), title),
        button("change-link", t("groups.change_link"), _confirm("change_link", change_link)),
    )
    last = "_last" if len(place.members) == 1 else "_owner" if place.is_owner else ""
    return (
        h(
            "div.card",
            switch("calls", t("groups.calls"), seen.calls, set_calls),
            (h("p.faint", t("groups.calls_need")), turn_on) if unreached else None,
            h(
                "div.buttons",
                button("my-name", t("groups.my_name"), my_name),
                owners if place.is_owner else None,
            ),
        ),
        h(
            "p.faint",
            t("groups.kept", lines=g.KEPT_LINES, matches=g.KEPT_MATCHES, days=g.IDLE_DAYS),
        ),
        button(
            "leave-group",
            t("groups.leave"),
            _confirm("leave", leave, note=t(f"groups.leave_note{last}")),
            "close",
            "danger",
        ),
    )


async def _rename(place: Place, label: str, now: str, kind: type[g.SetName | g.SetTitle]) -> None:
    async def save() -> None:
        field = dom.element("group-new-name")
        if field and await place.ask(kind(0, place.id, read_name(field.value[:255]))):
            sheets.close()

    done = button("save", t("groups.save"), save, look="primary")
    sheets.show(label, text_field("group-new-name", t("groups.new_name"), now), done, name="rename")
    dom.focus("#group-new-name")
    with on_enter(save):
        await sheets.until_closed()
