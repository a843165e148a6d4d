"""`#/m/<record>` opens a shared match. `#/m` takes a pasted link."""

from __future__ import annotations

import re
from importlib import import_module

from ...engines.core import RecordError
from ...locales import t
from ...match import Match
from ...match.link import ROUTE, find_link, game_of, pieces, read_link, seats_part, untangle
from ...storage import by_link
from ...storage.library import AHEAD, NEW, SAME
from ...wording.phrases import problem
from .. import router
from ..platform import address, bundles, device, dom
from ..widgets import regions, sheets
from ..widgets.controls import bar, button, link_button
from ..widgets.markup import h
from .table import open_saved

JOIN, KEY, GROUP = "#/join/", "#/online/key/", "#/group/join/"
MAY_BE_SPLIT = 3_500  # characters; Telegram cuts a message at 4,096


async def show(*words: str) -> None:
    if not words:
        _ask_for_link()
        return
    code = find_link(address.route()) or ""
    try:
        await bundles.load(game_of(code))
        match = None if seats_part(code) else Match(read_link(code))
    except RecordError as error:
        _refuse(code, error)
        return
    if match is None:
        await bundles.load("by_link")
        await import_module(".by_link", __package__).receive(code)
        return
    saved, standing = device.library.receive(match)
    if standing not in (NEW, SAME):
        sheets.toast(t(f"common.link.{standing}"))
    await open_saved(saved, recap=standing in (NEW, AHEAD))


def _refuse(code: str, error: RecordError) -> None:
    said, way = problem(error), None
    if error.reason == "damaged_link" and len(code) > MAY_BE_SPLIT:  # asking again would not help
        said = t("common.link_split")
        way = link_button("open-link", t("common.open_link"), "#/m", "link", "primary")
    router.message(t("common.link_failed"), f"{said} {t('common.saves_unharmed')}", way)


def _ask_for_link() -> None:
    field = h("textarea.input", id="pasted", rows=4, dir="ltr", autocapitalize="off")
    card = h(
        "div.card",
        h("label.field", h("span.label", t("common.paste_link")), field),
        h("p.problem", id="link-problem", role="alert"),
        button("open", t("common.open"), _open_pasted, look="primary"),
    )
    router.page(bar(t("common.open_link")), h("div.page", card))


def _open_pasted() -> None:
    text = dom.element("pasted").value
    if invitation := pieces(text, JOIN):
        # Pass every piece on: only the invitation's checksum can tell where a wrapped link ends.
        router.go(JOIN + "%20".join(invitation), replace=True)
    elif key := pieces(text, KEY):
        router.go(KEY + "%20".join(key), replace=True)
    elif group := pieces(text, GROUP):
        router.go(GROUP + "%20".join(group), replace=True)
    elif code := find_link(text):
        router.go(ROUTE + code, replace=True)
    elif seat := re.search(rf"{by_link.ROUTE}\w+(/\d)?", untangle(text), re.ASCII):
        router.go(seat[0], replace=True)  # its screen says which link to ask for
    else:
        regions.fill("link-problem", t("common.no_link"))
