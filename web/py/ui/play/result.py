"""The sheet at a match's end."""

from __future__ import annotations

from functools import partial
from importlib import import_module

from ...engines.core import Result
from ...locales import t
from ...match.match import ENDINGS
from ...wording.phrases import why_ended
from ..widgets import sheets
from ..widgets.controls import button
from ..widgets.faces import seat_face
from ..widgets.fetching import fetched
from ..widgets.icons import icon
from ..widgets.markup import Child, h
from .screen import TableScreen


def title(screen: TableScreen) -> str:
    result, own = screen.table.view.result, screen.ending.title if screen.ending else ""
    return own or (screen.verdict(result) if result else "")


def show(screen: TableScreen) -> None:
    view = screen.table.view
    if screen.ending is None or not screen.source.over(view):
        return
    # Asked again, since the rating may have come or the language changed.
    ending = screen.ending = screen.decoration.ending(view)
    if ending.title or view.result is None or screen.solo:
        sheets.show(title(screen), ending.body, name="result")
        return
    last_round = None if view.result.reason in ENDINGS else screen.table.round_end(view)
    # Where a round ended the match, its own lines say why.
    why = last_round[1] if last_round else h("p.centred", why_ended(view.game, view.result))
    winners = _winners(screen, view.result)
    word = screen.parting and screen.parting()
    sheets.show(title(screen), winners, word, why, ending.body, name="result")


def _winners(screen: TableScreen, result: Result) -> Child:
    source = screen.source
    drawn = len(result.winners) in (0, len(source.players))
    faces = [seat_face(source.players, seat, source.left) for seat in result.winners if not drawn]
    share = button("picture", t("common.picture"), partial(_share, screen), "share")
    ours = not drawn and screen.decoration.won(screen.table.view)
    look = "div.winners.ours" if ours else "div.winners"
    return h(look, icon("equal" if drawn else "cup"), h("span.crowned", faces), share)


async def _share(screen: TableScreen) -> None:
    if await fetched("picture"):
        await import_module(".picture", __package__).offer(screen, partial(show, screen))
