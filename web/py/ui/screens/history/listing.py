"""Every match that the family has finished, and who has beaten whom."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....engines.core.registry import GAMES
from ....locales import number, t
from ....storage import scorecards
from ....storage.entries import PAD
from ....storage.saved import Saved
from ....storage.scorecard import Scorecard
from ....wording.head_to_head import head_to_head
from ....wording.match_lines import lines_of
from ... import router
from ...platform.device import library, people, store
from ...widgets import regions, scorecard_rows
from ...widgets.controls import bar, button, choices, link_button, sheet_table
from ...widgets.markup import Child, h
from ...widgets.match_row import match_row
from .place import PAGE, Place

RIVALS = 6  # rows of the tally for all games together


async def show() -> None:
    place = Place()
    router.page(bar(t("common.history"), import_button()), h("div.page", id="history"))
    _draw(library.history(), place)
    await place.stay()


def import_button() -> Child:
    return link_button("import", t("history.import"), "#/history/import", "download", "bare")


def row(saved: Saved, deleted: Callable[[Saved], None]) -> Child:
    def delete() -> None:
        people.results()  # so that the match has been counted before it goes
        library.remove(saved.key)
        if library.find(saved.key) is None:
            deleted(saved)

    return match_row(saved.key, saved.game, lines_of(saved), f"#/history/{saved.key}", delete)


def _draw(every: list[Saved], place: Place) -> None:
    def deleted(gone: Saved) -> None:
        _draw([saved for saved in every if saved is not gone], place)

    def any_row(each: Saved | Scorecard) -> Child:
        if isinstance(each, Saved):
            return row(each, deleted)
        return scorecard_rows.row(PAD, each, partial(_draw, every, place))

    def move(game: str, most: int) -> None:
        place.game, place.most = game, most
        _draw(every, place)
        place.keep()

    history = [saved for saved in every if not saved.imported]
    count = len(every) - len(history)
    label = t("history.imports_door", count=count)
    imports = link_button("imports", label, "#/history/imports", "sheet") if count else None
    pads = scorecards.listed(store, PAD, over=True)
    if not (history or pads):
        regions.fill("history", imports, h("p.card.centred", t("history.empty")))
        return
    listed: list[Saved | Scorecard] = sorted([*history, *pads], key=_when, reverse=True)
    played = [each for each in GAMES if any(it.game == each for it in listed)]
    game, most = place.game if place.game in played else "", place.most
    offered = [("", t("history.all")), *((each, t(f"{each}.name")) for each in played)]
    shown = [each for each in listed if game in ("", each.game)]
    more = button("more", t("common.show_more"), partial(move, game, most + PAGE))
    regions.fill(
        "history",
        imports,
        choices("game", t("history.game"), offered, game, lambda to: move(to, PAGE)),
        _tally([each for each in shown if isinstance(each, Saved)], RIVALS if not game else most),
        h("ul.rows", map(any_row, shown[:most])),
        more if shown[most:] else None,
    )


def _when(each: Saved | Scorecard) -> int:
    """A pad keeps its place when it is corrected."""
    return each.updated if isinstance(each, Saved) else each.edits[0]


def _tally(history: list[Saved], most: int) -> Child:
    def who(game: str, person: str, others: str) -> Child:
        return h("span.faint", t(f"{game}.name")), t("history.against", name=person, others=others)

    rivals = sorted(head_to_head(history).items(), key=lambda row: -sum(row[1]))[:most]
    rows = [(False, (who(*key), *map(number, counts))) for key, counts in rivals]
    heads = ("", t("history.wins"), t("history.draws"), t("history.losses"))
    return h("section.card.rivals", sheet_table(heads, rows)) if rows else None
