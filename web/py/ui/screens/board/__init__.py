"""`#/board`, `…/<game>`, `…/<game>/set-up`, and `…/<game>/<key>/<step>` for a stored match."""

from __future__ import annotations

from ....analysis.study import Study
from ....engines.core.registry import LISTINGS
from ....locales import t
from ....playback.board import StudiedMatch, board_notes
from ....storage.fair_play import remote_match
from ... import router
from ...platform import bundles, device
from ...play.run import play
from ...widgets.controls import bar, link_button
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from .arranging import SET_UP, Arranging
from .decoration import BoardDecoration

GAMES = [game for game, listing in LISTINGS.items() if listing.board]


async def show(game: str = "", key: str = "", step: str = "", *_: str) -> None:
    if not game:
        rows = h("ul.rows", map(_row, GAMES))
        router.page(bar(t("common.board")), h("div.page", h("p.faint", t("board.about")), rows))
    elif game not in GAMES:
        router.not_found()
    elif route := remote_match(device.store, game):
        way = link_button("to-match", t("board.to_match"), route, look="primary")
        router.message(t("common.board"), t("board.closed"), way)
    else:
        for bundle in (game, f"{game}-coach", f"{game}-board"):
            await bundles.load(bundle)
        await _open(game, key, step)


async def _open(game: str, key: str, step: str) -> None:
    notes = board_notes(device.store, game)
    if key in ("", SET_UP):
        study = Study.restored(game, notes.get("study"))
        await (Arranging(study, notes).run() if key else _analyse(study))
    elif (saved := device.library.find(key)) is None or saved.game != game:
        router.not_found()
    elif match := device.library.open(saved):
        router.rename(f"#/board/{game}", "")  # so that a reload keeps what is played here
        await _analyse(Study.of(match, int(step[:9]) if step.isdecimal() else None))
    else:
        router.unopened()


async def _analyse(study: Study) -> None:
    await play(BoardDecoration(StudiedMatch(study, board_notes(device.store, study.match.game))))


def _row(game: str) -> Child:
    words = h("span.words", h("b", t(f"{game}.name")), h("span.faint", t(f"board.{game}.paste")))
    link = h("a", h(f"span.art.{game}"), words, icon("next"), href=f"#/board/{game}", key=game)
    return h("li.row", link)
