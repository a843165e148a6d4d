"""The forms that make a group, and that answer its link."""

from __future__ import annotations

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from ....engines.core import RecordError
from ....locales import t
from ....match.names import MAX_NAME, read_name
from ....online.cafe import groups as g
from ....online.cafe.group_client import Asker, read_link_code
from ....online.cafe.line import CafeLine
from ... import router
from ...platform import address, dom, local_storage, tasks
from ...widgets import regions
from ...widgets.controls import bar, button
from ...widgets.markup import Child, h
from ...widgets.name_field import name_field, on_enter, problem_line, typed_name
from .place import answer_to, keep_ticking, refusal

FINAL = ("old_link", "removed_from_group")


@asynccontextmanager
async def _asking(line: CafeLine) -> AsyncIterator[Asker]:
    asker = Asker(line)
    asker.listen()
    ticking = tasks.spawn(keep_ticking(asker))
    try:
        yield asker
    finally:
        ticking.cancel()
        asker.close()


def text_field(id_: str, label: str, value: str = "", **more: object) -> Child:
    box = h("input.input", id=id_, value=value, maxlength=MAX_NAME, dir="auto", **more)
    return h("label.field", h("span.label", label), box)


def waiting(words: str) -> Child:
    return h("div.card.centred", h("span.waiting", aria_hidden=True), h("p", words, role="status"))


async def create(line: CafeLine) -> None:
    nonce = line.crypto.random(g.ID_SIZE).hex()

    def request() -> g.Ticketed:
        if not (title := read_name(dom.element("group-title").value[:255])):
            dom.focus("#group-title")
            raise RecordError("no_title")
        return g.CreateGroup(0, nonce, title, typed_name(), time.localtime().tm_gmtoff // 60)

    title = text_field("group-title", t("groups.title"), placeholder=t("groups.title_example"))
    sign = h("h2", t("groups.new")), h("p", t("groups.about", most=g.MAX_MEMBERS))
    async with _asking(line) as asker:
        await _form(asker, sign, title, "create-group", t("groups.create"), request)
    router.go(f"#/group/{g.group_id(line.player, nonce)}", replace=True)


async def join(line: CafeLine) -> None:
    link = read_link_code(address.route())
    router.page(bar(t("groups.group")), h("div.page", waiting(t("online.connecting"))))
    async with _asking(line) as asker:
        found = await answer_to(asker, g.ReadLink(0, link))
        if not isinstance(found, g.LinkedGroup):
            assert isinstance(found, g.Declined)
            retry = button("retry", t("common.retry"), router.show_route, look="primary")
            again = None if found.reason in FINAL else retry
            router.message(t("groups.group"), refusal(found.reason), again)
            return
        if not found.joined:
            size = h("p", t("groups.members", count=found.members))
            sign = h("p", t("groups.invited")), h("h2", h("bdi", found.title)), size

            def request() -> g.Ticketed:
                return g.JoinGroup(0, link, typed_name())

            await _form(asker, sign, None, "join-group", t("groups.join"), request)
    router.go(f"#/group/{found.group}", replace=True)


async def _form(
    asker: Asker, sign: Child, field: Child, key: str, label: str, request: Callable[[], g.Ticketed]
) -> None:
    """Until the café has accepted it."""
    submitted = asyncio.Event()
    go = button(key, label, submitted.set, look="primary")
    card = h("section.card", field, name_field(), problem_line(), go)
    page = h("div.page", h("div.group-sign", sign), card, h("p.faint", t("groups.who_sees")))
    router.page(bar(t("groups.group"), back="#/online"), page)
    with on_enter(submitted.set):
        while await submitted.wait():
            regions.fill("online-problem")
            try:
                answer = await answer_to(asker, request())
            except RecordError as error:
                answer = g.Declined(0, error.reason)
            if not isinstance(answer, g.Declined):
                local_storage.ask_to_persist()
                return
            regions.fill("online-problem", refusal(answer.reason))
            submitted.clear()
