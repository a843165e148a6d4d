"""The sheets of a match: its menu, its settings and its result."""

from __future__ import annotations

from functools import partial

from ...locales import t
from ...match.match import ENDINGS, RESIGN
from ...storage.settings import CHOICES
from ...wording.phrases import why_ended
from ..widgets import setting_fields, sheets
from ..widgets.controls import button, switch
from ..widgets.icons import icon
from ..widgets.markup import h
from . import rules_text
from .screen import TableScreen


def show(screen: TableScreen) -> None:
    source, table, viewer = screen.source, screen.table, screen.sequencer.state.viewer
    buttons = [
        screen.decoration.menu(),
        table.menu(),
        button(
            "rules", t("common.rules"), partial(rules_text.show_over_match, source.game), "rules"
        ),
        button("settings", t("common.settings"), partial(_show_settings, screen), "settings"),
    ]
    if table.flips:
        buttons.append(button("flip", t("common.flip"), sheets.closing(screen.flip), "flip"))
    if source.can_resign() and viewer is not None and not (screen.ending or screen.solo):
        ask = partial(_ask_to_resign, screen, viewer)
        buttons.append(button("resign", t("common.resign"), ask, "flag", "danger"))
    facing = switch("face-to-face", t("common.face_to_face"), screen.face_to_face, screen.face)
    sound = setting_fields.fields({"sound": CHOICES["sound"]}, lambda: None)
    offered = facing if table.flips and len(screen.here) == 2 else None
    sheets.show(t("common.match_menu"), h("div.tiles", buttons), sound, offered, name="menu")


def _show_settings(screen: TableScreen) -> None:
    def changed() -> None:
        screen.lay_out()
        _show_settings(screen)

    game = screen.source.game
    own = {f"{game}.{name}": values for name, values in screen.table.preferences.items()}
    sheets.show(
        t("common.settings"), setting_fields.fields({**own, **CHOICES}, changed), name="settings"
    )


def _ask_to_resign(screen: TableScreen, seat: int) -> None:
    key = "common.resign_question" if screen.table.view.seats == 2 else "common.resign_to_bot"
    question = screen.table.resign_question(seat) or t(key, name=screen.name(seat))
    label = t("common.resign")
    sheets.confirm(label, question, label, partial(screen.play, RESIGN, seat))


def show_result(screen: TableScreen) -> None:
    view, ending = screen.table.view, screen.ending
    if ending is None:
        return
    if ending.title or view.result is None:
        sheets.show(ending.title, ending.body, name="result")
        return
    if screen.solo:
        sheets.show(screen.verdict(view.result), ending.body, name="result")
        return
    last_round = screen.table.round_end(view)
    # Where a round ended the match, its own lines say why.
    why = h("p", why_ended(view.game, view.result))
    crown = h("div.verdict", icon("cup" if view.result.winners else "equal"), why)
    forfeit = view.result.reason in ENDINGS
    sheets.show(
        screen.verdict(view.result),
        last_round[1] if last_round and not forfeit else crown,
        ending.body,
        name="result",
    )
