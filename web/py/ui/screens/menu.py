"""`#/`: the matches under way, and the five games."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial

from ...locales import listing, own_words, separated, t
from ...match import Player
from ...storage import by_link
from ...storage.entries import BY_LINK, StoredSeat
from ...storage.saved import Saved
from ...storage.tables import OnlineTable, live_tables
from ...wording.phrases import name_of, names_of, title_of
from .. import router
from ..platform import device, dom, offline, page
from ..widgets import regions, scorecard_rows
from ..widgets.controls import button
from ..widgets.faces import seat_face
from ..widgets.icons import icon
from ..widgets.markup import Child, h
from ..widgets.match_row import match_row
from . import daily_door, pending_leaves, text_offer
from .menu_markup import menu

FEW = 3  # matches listed at first, for which shell.js keeps room


async def show(*_: str) -> None:
    # Replacing the shell's menu could swallow a tap that has begun on it.
    if not dom.element("games") or router.replacing():
        router.page(menu(bool(dom.glue.site.cafe), text_offer.is_open()))
        _show_matches(FEW)
    else:
        _fill_kept_room()
    daily_door.fill()
    show_notices()
    with (
        dom.listening("visibilitychange", lambda _: daily_door.fill()),  # it may be another day
        dom.listening("click", text_offer.hear),
        dom.listening("storage", lambda _: _show_matches(FEW)),
        device.status.watching_trouble(show_notices),
    ):
        await router.stay()


def _fill_kept_room() -> None:
    """The games stay where they are, under a finger too, whatever room the list turns out to need.

    A shorter list keeps the room, and a longer one scrolls the page by the difference.
    """
    section, games = dom.element("under-way"), dom.element("games")
    room, top = section.getBoundingClientRect().height, games.getBoundingClientRect().top
    _show_matches(FEW)
    section.style.minHeight = f"{room}px"
    if (moved := round(games.getBoundingClientRect().top - top)) > 0:
        games.parentElement.style.minHeight = f"calc(100vh + {moved}px)"  # so that it can scroll
        page.scroll_to(page.scroll_position() + moved)


def _show_matches(most: int) -> None:
    dom.element("under-way").style.minHeight = ""
    matches, tables = device.library.under_way(), live_tables(device.store)
    seats = by_link.under_way(device.store)
    cards = scorecard_rows.under_way(partial(_show_matches, most))
    if not (matches or tables or seats or cards):
        regions.fill("under-way")
        return
    more = button("more", t("common.show_more"), partial(_show_matches, most + 20))
    rows = h(
        "ul.rows",
        cards,
        [_table_row(each, most) for each in tables],
        [_link_row(each, most) for each in seats],
        [_match_row(each, most) for each in matches[:most]],
    )
    regions.fill(
        "under-way", h("h2", t("common.under_way")), rows, more if matches[most:] else None
    )


def _match_row(saved: Saved, most: int) -> Child:
    title = title_of(saved.game, saved.variant)
    delete = _and_redraw(partial(device.library.remove, saved.key), most)
    row = partial(match_row, saved.key, saved.game)
    route = f"#/{saved.game}/play/{saved.key}"
    if saved.solo:
        return row([title], route, delete)
    players, left = saved.players, saved.left
    people = [seat for seat, each in enumerate(players) if not each.bot and seat not in left]
    own = people[0] if people else 0
    turn = t("common.turn_of", name=name_of(players, saved.turn or 0, left))
    names = names_of(players, left)
    if len(people) == 1:
        turn = t("common.your_turn") if saved.turn == own else turn
        if not players[own].name:
            others = (name_of(players, seat, left) for seat in range(len(players)) if seat != own)
            names = t("setup.with", names=listing(others))
    return row([separated(title, turn), names], route, delete, face=_opponent(players, own, left))


def _opponent(players: Sequence[Player], own: int, left: Collection[int] = ()) -> Child:
    """The face at the next seat, which is never a partner's."""
    return seat_face(players, (own + 1) % len(players), left)


def _link_row(stored: StoredSeat, most: int) -> Child:
    players = [Player(name) for name in stored.names]
    if stored.turn is None:
        state = [t("common.link.over")]
    elif stored.turn == stored.seat:
        state = [t("common.your_turn")]
    else:
        state = [t("common.turn_of", name=name_of(players, stored.turn))]
    state += [t(f"common.link.{stored.link}")] if stored.link else []
    title = separated(title_of(stored.game, stored.variant), t("common.by_link"))
    delete = _and_redraw(partial(device.store.remove, BY_LINK.at(stored.key).key), most)
    lines, route = (title, separated(*state), names_of(players)), by_link.ROUTE + stored.key
    question = t("common.delete_seat_question")
    face = _opponent(players, stored.seat)
    return match_row(stored.key, stored.game, lines, route, delete, question, face)


def _table_row(table: OnlineTable, most: int) -> Child:
    title = separated(t(f"{table.game}.name"), t("common.online_table"))
    delete = _and_redraw(partial(pending_leaves.leave, table), most)
    lines = (title, listing(map(own_words, table.names)))
    others = [name for name in table.names if name != device.settings.values.get("online.name")]
    face = seat_face([Player(others[0])], 0) if others else None
    return match_row(table.room, table.game, lines, table.route, delete, face=face)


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
