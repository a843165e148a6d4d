"""`#/online/key/<code>` brings a key from another device. `#/online/key` takes a pasted one."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from .....engines.core import RecordError
from .....locales import own_words, t
from .....online.cafe import messages as c
from .....online.cafe.asking import Unanswered, ask
from .....online.cafe.key_code import ROUTE, KeyCode, read_key_code
from .....playback.cafe_list import KnownTables
from .....storage import player_keys
from .....storage.entries import PLAYER
from .....wording.phrases import problem
from .... import router
from ....platform import address, device, dom, local_storage
from ....widgets import regions, sheets
from ....widgets.controls import bar, button, link_button
from ....widgets.markup import Child, h
from ....widgets.name_field import SETTING, remembered_name
from .. import connection

HOME = "#/online"
COUNT_WAIT = 3.0  # s for the café to say how many tables the present key has


async def show() -> None:
    link = address.route()
    router.rename(ROUTE[:-1], "")  # the secret leaves the address bar, and Back cannot reach it
    field = h("textarea.input", id="pasted", rows=3, dir="ltr", autocapitalize="off")
    _page(
        h("p", t("home.key.bring_about")),
        h("label.field", h("span.label", t("home.key.paste")), field),
        h("p.problem", id="key-problem", role="alert"),
        button("open", t("common.open"), lambda: _read(dom.element("pasted").value), "", "primary"),
    )
    if link.partition(ROUTE)[2]:
        await _read(link)


def _page(*children: Child) -> None:
    router.page(bar(t("home.key.bring"), back=HOME), h("div.page", h("div.card", children)))


async def _read(text: str) -> None:
    try:
        key = read_key_code(text)
    except RecordError as error:
        damaged = error.reason == "damaged_key"
        regions.fill("key-problem", t("home.key.damaged") if damaged else problem(error))
        return
    if device.store.read(PLAYER) == key.seed.hex():
        router.go(HOME, replace=True)
        sheets.toast(t("home.key.same"))
        return
    _page(h("p.empty", t("online.connecting")))
    count = await _tables_here()
    name = own_words(key.name) if key.name else t("home.key.nameless")
    _page(
        h("h2", t("home.key.question", name=name)),
        h("p", t("home.key.only_yours")),
        h("p.problem", t("home.key.has_tables", count=count), id="key-tables") if count else None,
        h(
            "div.buttons",
            button("use-key", t("home.key.use_this"), partial(switch_to, key), look="primary"),
            link_button("cancel", t("common.cancel"), HOME),
        ),
    )


async def _tables_here() -> int:
    """Of the key that is in use. If the café is out of reach, as it last said."""
    if not device.store.read(PLAYER):
        return 0
    with suppress(RecordError):
        async with connection.cafe_line() as line:
            try:
                return len((await ask(line, c.ListTables(), c.MyTables, COUNT_WAIT)).tables)
            except Unanswered:
                return len(KnownTables(device.store, line.player).tables())
    return 0


def switch_to(key: KeyCode) -> None:
    if not player_keys.switch_key(device.store, key.seed.hex(), remembered_name()):
        sheets.toast(t("home.no_storage"))
        return
    if key.name:
        device.settings.set(SETTING, key.name)
    local_storage.ask_to_persist()
    router.go(HOME, replace=True)
    sheets.toast(t("home.key.switched"))
