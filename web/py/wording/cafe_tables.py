"""A line of the café's list of tables, in words."""

from __future__ import annotations

from ..engines.core.registry import GAMES
from ..locales import has, listing, own_words, t
from ..online.cafe.messages import Listed
from ..online.cafe.pace import DAY, NO_LIMIT, is_slow
from .phrases import title_of

FEW_NAMES = 3
HOUR, MINUTE = 3_600, 60


def is_known(table: Listed) -> bool:
    """A later café may have games that this release lacks."""
    return table.game in GAMES and has(f"{table.game}.variant.{table.variant}")


def title(table: Listed) -> str:
    return title_of(table.game, table.variant) if is_known(table) else t("home.newer_game")


def standing(table: Listed) -> str:
    key = f"home.standing.{table.standing}"
    return t(key if has(key) else "common.online_table")


def company(table: Listed) -> str:
    if not table.others:
        return t("home.alone")
    names = listing(map(own_words, table.others[:FEW_NAMES]))
    return t("home.with_more" if table.others[FEW_NAMES:] else "home.with", names=names)


def pace(table: Listed) -> str:
    if table.left_ms is not None:
        return time_left(table.left_ms // 1_000)
    if table.standing in ("result", "over", "closed", "removed"):
        return ""
    if table.timer == NO_LIMIT:
        return t("home.pace.no_limit")
    return t("home.pace.days", count=table.timer // DAY) if is_slow(table.timer) else t("home.live")


def time_left(seconds: int) -> str:
    """Rounded down, so that nobody counts on time that they do not have."""
    if seconds >= 2 * DAY:
        return t("home.left.days", count=seconds // DAY)
    if seconds >= HOUR:
        return t("home.left.hours", count=seconds // HOUR)
    if seconds >= MINUTE:
        return t("home.left.minutes", count=seconds // MINUTE)
    return t("home.left.seconds" if seconds else "home.left.none")
