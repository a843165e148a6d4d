"""Starting a match by link, and opening its table."""

from __future__ import annotations

from ....by_link import Seat
from ....engines.core import RecordError
from ....locales import t
from ....match import Match
from ....playback.by_link import MatchByLink, open_seat, save_new_seat
from ....storage.by_link import ROUTE
from ....storage.entries import BY_LINK
from ....storage.setups import Setup
from ... import router
from ...platform import bundles, device
from ...platform.worker import bot_worker
from ...play.run import play
from ...widgets import regions, sheets
from .decoration import LinkDecoration
from .words import problem

_just_started: dict[str, str] = {}  # by key: what to say of a new match's rules


def start(setup: Setup, name: str) -> None:
    """From the set-up screen's sheet. The player takes the first seat that was not a bot's."""
    number = next((seat for seat, each in enumerate(setup.players) if not each.bot), 0)
    position = setup.position.strip() or None
    try:
        seat = Seat.invite(name, setup.game, len(setup.players), setup.options, position, number)
        save_new_seat(device.store, seat)
    except RecordError as error:
        regions.fill("online-problem", problem(error, setup.game))
        return
    fixed = [key for key, value in setup.options.items() if seat.match.record.options[key] != value]
    if len(setup.players) > 2 and any(each.bot for each in setup.players):
        fixed.append("bots")
    _go(seat, " ".join(t(f"by_link.fixed.{key}") for key in fixed))


def _rematch(match: Match, number: int) -> None:
    """The one who asks for it moves one seat on."""
    record = match.record
    name, number = record.players[number].name, (number + 1) % match.seats
    try:
        seat = Seat.invite(name, match.game, match.seats, record.options, record.position, number)
        save_new_seat(device.store, seat)
    except RecordError as error:
        sheets.toast(problem(error))
        return
    _go(seat)


def _go(seat: Seat, notice: str = "") -> None:
    _just_started[seat.match.id] = notice
    router.go(ROUTE + seat.match.id, replace=True)


async def show(key: str = "", seat: str = "", *_: str) -> None:
    """The address names its seat, because people send it from the browser's bar by mistake."""
    stored = device.store.read(BY_LINK.at(key))
    if stored is None:
        router.message(t("common.match_elsewhere"), t("by_link.elsewhere"))
        return
    await bundles.load(stored.game)
    if seat not in ("", str(stored.seat)):
        await open_table(key, notice=t("by_link.their_address"))
    else:
        await open_table(key, recap=key in _just_started, notice=_just_started.pop(key, ""))


async def open_table(key: str, recap: bool = False, notice: str = "") -> None:
    """The game's code must be loaded."""
    if (opened := open_seat(device.store, key)) is None:
        router.message(t("common.match_failed"), t("by_link.unopened"))
        return
    source = MatchByLink(*opened, device.store, bot_worker)
    router.rename(f"{ROUTE}{key}/{source.seat.number}", "")
    router.drop_repeat()  # a link that was opened from this very table
    await play(LinkDecoration(source, notice, _rematch), recap)
