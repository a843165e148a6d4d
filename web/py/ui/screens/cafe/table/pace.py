"""Choosing between a live table and a slow one, and slow times in words."""

from __future__ import annotations

from collections.abc import Callable

from .....locales import t
from .....match.clock import wind
from .....online.cafe.pace import DAY, NO_LIMIT, NO_LIMIT_AFTER, SLOW_TIMERS, is_slow
from .....online.lobby import EMPTY, Lobby
from .....online.messages import SetTimer
from .....storage.setups import Setup
from ....widgets import regions
from ....widgets.controls import choices
from ....widgets.markup import Child, h
from ...online.room import Room

LIVE = "live"  # its turn timer, if any, is chosen beside it
HOUR = 3_600  # s


def span(seconds: int) -> str:
    """Rounded down, but never to nothing."""
    days, hours = seconds // DAY, seconds % DAY // HOUR
    if not days and not hours:
        return t("cafe.span.minutes", count=max(1, seconds // 60))
    in_days, in_hours = t("cafe.span.days", count=days), t("cafe.span.hours", count=hours)
    if days and hours:
        return t("cafe.span.both", days=in_days, hours=in_hours)
    return in_days if days else in_hours


def _name(timer: int) -> str:
    return t("cafe.pace.no_limit") if timer == NO_LIMIT else t("cafe.pace.days", count=timer // DAY)


def _about(timer: int) -> Child:
    if not is_slow(timer):
        return None
    if timer == NO_LIMIT:
        return h("p.faint", t("cafe.pace.about_no_limit", span=span(NO_LIMIT_AFTER)))
    return h("p.faint", t("cafe.pace.about", span=span(timer)))


def _choices(timer: int, choose: Callable[[int], None]) -> Child:
    def chosen(value: object) -> None:
        if isinstance(value, int) or is_slow(timer):
            choose(value if isinstance(value, int) else 0)

    offered: list[tuple[object, Child]] = [(LIVE, t("cafe.pace.live"))]
    offered += [(each, _name(each)) for each in SLOW_TIMERS]
    current = timer if is_slow(timer) else LIVE
    return choices("timer", t("cafe.pace.label"), offered, current, chosen), _about(timer)


class PaceField:
    """For the sheet that opens a table."""

    def __init__(self, setup: Setup) -> None:
        self.timer = 0
        self.has_clock = bool(wind(setup.options, len(setup.players)))

    def draw(self) -> None:
        if not self.has_clock:
            regions.fill("online-pace", _choices(self.timer, self._choose))

    def _choose(self, timer: int) -> None:
        self.timer = timer
        self.draw()


def lobby_pace(room: Room, lobby: Lobby) -> Child:
    if wind(lobby.options, len(lobby.seats)):
        return None
    if not room.is_owner or lobby.match:
        return _about(lobby.timer)
    first = is_slow(lobby.timer) and EMPTY in lobby.seats and not room.me.log
    field = _choices(lobby.timer, lambda timer: room.command(SetTimer(timer)))
    return field, h("p.faint", t("cafe.pace.starts_itself")) if first else None
