"""`#/`: the five games, and the matches under way."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...locales import listing, own_words, t
from ...match import Player
from ...storage import by_link
from ...storage.entries import BY_LINK, StoredSeat
from ...storage.saved import Saved
from ...storage.tables import OnlineTable, live_tables
from ...wording.phrases import name_of, names_of, title_of
from .. import router
from ..platform import device, dom, offline, page
from ..widgets import regions
from ..widgets.controls import button
from ..widgets.icons import icon
from ..widgets.markup import Child, h
from ..widgets.match_row import match_row
from . import pending_leaves
from .menu_markup import menu

FEW = 3  # matches listed at first


async def show(*_: str) -> None:
    # Replacing the shell's menu could swallow a tap that has begun on it.
    if not dom.element("games") or router.replacing():
        router.page(menu(bool(dom.glue.site.cafe)))
    _show_matches(FEW)
    show_notices()
    with (
        dom.listening("storage", lambda _: _show_matches(FEW)),
        device.status.watching_trouble(show_notices),
    ):
        await router.stay()


def _show_matches(most: int) -> None:
    matches, tables = device.library.under_way(), live_tables(device.store)
    seats = by_link.under_way(device.store)
    if not (matches or tables or seats):
        regions.fill("under-way")
        return
    more = button("more", t("common.show_more"), partial(_show_matches, most + 20))
    rows = h(
        "ul.rows",
        [_table_row(each, most) for each in tables],
        [_link_row(each, most) for each in seats],
        [_match_row(each, most) for each in matches[:most]],
    )
    regions.fill(
        "under-way", h("h2", t("common.under_way")), rows, more if matches[most:] else None
    )


def _match_row(saved: Saved, most: int) -> Child:
    title = title_of(saved.game, saved.variant)
    turn = t("common.turn_of", name=name_of(saved.players, saved.turn or 0, saved.left))
    lines = [title] if saved.solo else [f"{title} · {turn}", names_of(saved.players, saved.left)]
    delete = _and_redraw(partial(device.library.remove, saved.key), most)
    return match_row(saved.key, saved.game, lines, f"#/{saved.game}/play/{saved.key}", delete)


def _link_row(stored: StoredSeat, most: int) -> Child:
    players = [Player(name) for name in stored.names]
    if stored.turn is None:
        state = [t("common.link.over")]
    elif stored.turn == stored.seat:
        state = [t("common.your_turn")]
    else:
        state = [t("common.turn_of", name=name_of(players, stored.turn))]
    state += [t(f"common.link.{stored.link}")] if stored.link else []
    title = f"{title_of(stored.game, stored.variant)} · {t('common.by_link')}"
    delete = _and_redraw(partial(device.store.remove, BY_LINK.at(stored.key).key), most)
    lines, route = (title, " · ".join(state), names_of(players)), by_link.ROUTE + stored.key
    question = t("common.delete_seat_question")
    return match_row(stored.key, stored.game, lines, route, delete, question)


def _table_row(table: OnlineTable, most: int) -> Child:
    title = f"{t(f'{table.game}.name')} · {t('common.online_table')}"
    delete = _and_redraw(partial(pending_leaves.leave, table), most)
    lines = (title, listing(map(own_words, table.names)))
    return match_row(table.room, table.game, lines, table.route, delete)


def _and_redraw(change: Callable[[], object], most: int) -> Callable[[], None]:
    def run() -> None:
        change()
        _show_matches(most)

    return run


def show_notices() -> None:
    """An update is offered here alone, so it never interrupts a match."""
    state = offline.state()
    ready = state in ("ready", "update")
    update = button("update", t("common.update"), offline.update, look="primary")
    installed = page.matches_media("(display-mode: standalone)")
    offer = button("install", t("common.install"), _install, "download")
    regions.fill(
        "new-version", h("p", t("common.update_ready"), update) if state == "update" else None
    )
    regions.fill(
        "notices",
        [h("p.notice.problem", t(f"common.storage.{kind}")) for kind in device.status.warnings],
        h(
            "p.notice",
            icon("check") if ready else None,
            h("span", t(f"common.offline.{'ready' if ready else state}"), role="status"),
            offer if ready and not installed else None,
            data_offline=state,
        ),
    )


def _install() -> None:
    from .install import install  # here, to keep it and the backup screen out of the start

    install()
