"""The player's key: moving it to another device, the spare ones, and erasing."""

from __future__ import annotations

from functools import partial

from .....locales import own_words, t
from .....online.cafe.key_code import ROUTE, KeyCode
from .....online.cafe.line import CafeLine
from .....storage import player_keys
from .....storage.entries import SpareKey
from .... import router
from ....platform import address, device, online_libraries, origin
from ....widgets import regions, sheets
from ....widgets.controls import button, link_button, tool
from ....widgets.markup import Child, h
from ....widgets.name_field import remembered_name
from ....widgets.qr_code import qr_code
from ....widgets.sharing import link_box
from . import erasing, key_arrival


async def run(line: CafeLine, region: str) -> None:
    spares = [_spare(each) for each in player_keys.spare_keys(device.store)]
    card = h(
        "div.card",
        h("h2", t("home.key")),
        h("p.faint", t("home.key.about")),
        h(
            "div.buttons",
            button("move-key", t("home.key.move"), partial(_warn, line), "share"),
            link_button("bring-key", t("home.key.bring"), ROUTE[:-1], "download"),
        ),
        (h("span.label", t("home.key.spares")), h("ul.people", spares)) if spares else None,
    )
    erase = button("erase", t("home.erase"), erasing.ask_first, "trash", "danger")
    regions.fill(region, card, erase)


def _warn(line: CafeLine) -> None:
    """The code itself comes a tap later, since somebody may be looking."""
    reveal = button("show-key", t("home.key.show"), partial(_show_code, line), look="primary")
    about = h("p", t("home.key.move_about"))
    sheets.show(t("home.key.move"), about, _warning(), reveal, name="move-key")


async def _show_code(line: CafeLine) -> None:
    url = address.site_address() + ROUTE + KeyCode(line.seed, remembered_name()).code()
    code = qr_code(await online_libraries.load(), url, t("home.key.qr"))
    local = h("p.faint", t("online.loopback")) if origin.is_loopback() else None
    box = h("div.invite", code, h("p.faint", t("home.key.scan")), link_box(url))
    sheets.show(t("home.key.move"), box, _warning(), local, name="key-code")


def _warning() -> Child:
    return h("p.problem", t("home.key.warning"))


def _spare(spare: SpareKey) -> Child:
    def delete() -> None:
        device.store.remove(entry.key)
        router.show_route()

    entry, label = player_keys.spare_entry(spare.seed), t("common.delete")
    name = own_words(spare.name) if spare.name else t("home.key.nameless")
    use = partial(key_arrival.switch_to, KeyCode(bytes.fromhex(spare.seed), spare.name))
    ask = partial(sheets.confirm, name, t("home.key.delete_question"), label, delete)
    return h(
        "li",
        h("span.who", h("b", name)),
        button(f"use-key:{entry.name}", t("home.key.use"), use),
        tool(f"delete-key:{entry.name}", label, ask, "trash"),
    )
