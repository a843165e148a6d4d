"""`#/<game>/play`: the latest unfinished match, else a new one. `…/play/<key>` names one."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module

from ...locales import t
from ...match import Match
from ...playback.saved import SavedMatch
from ...storage.saved import Saved
from ...storage.scorecards import evening_of
from .. import router
from ..platform import bundles, device
from ..platform.worker import bot_worker
from ..play.run import play
from ..play.saved import SavedDecoration
from ..widgets import sheets

_just_started = ""  # the key of a new match, whose deal or opening roll is still to be shown


def start(
    match: Match, tally: list[int] | None = None, replace: bool = True, origin: str = ""
) -> None:
    """Save a new match and go to its table."""
    router.go(f"#/{match.game}/play/{save_new(match, tally, origin)}", replace)


def save_new(match: Match, tally: list[int] | None = None, origin: str = "") -> str:
    """Gives its key. Its table will open with the deal."""
    global _just_started
    _just_started = device.library.add(match, Saved("", tally=tally or [], origin=origin)).key
    return _just_started


async def show(game: str, key: str = "", *_: str) -> None:
    global _just_started
    library = device.library
    saved = library.find(key or router.note())
    if key and (saved is None or saved.game != game):
        router.message(t("common.match_elsewhere"), t("common.match_elsewhere_help"))
        return
    if saved is None or saved.game != game:
        saved = next((each for each in library.under_way() if each.game == game), None)
    if saved is None:
        saved = library.add(Match.new(game))
        _just_started = saved.key
        sheets.toast(t("common.new_match"))
    recap, _just_started = saved.key == _just_started, ""
    await open_saved(saved, recap)


async def open_saved(saved: Saved, recap: bool) -> None:
    decorate: Callable[..., SavedDecoration] = SavedDecoration
    if evening := evening_of(device.store, saved.key):
        await bundles.load("evening")
        in_evening = import_module("..play.evening", __package__).EveningDecoration
        decorate = partial(in_evening, evening=evening)
    match = device.library.open(saved)
    if match is None:
        router.unopened()
        return
    await play(decorate(SavedMatch(match, saved, device.library, bot_worker), start), recap)
