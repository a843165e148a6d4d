"""The sheets of a match: its menu and its settings."""

from __future__ import annotations

from functools import partial

from ...locales import t
from ...match.match import RESIGN
from ...storage.settings import CHOICES
from ..widgets import setting_fields, sheets
from ..widgets.controls import button, switch
from ..widgets.markup import h
from . import rules_text
from .screen import TableScreen


def show(screen: TableScreen) -> None:
    source, table, viewer = screen.source, screen.table, screen.sequencer.state.viewer
    rules = partial(rules_text.show_over_match, source.game, str(table.view.options["variant"]))
    buttons = [
        screen.decoration.menu(),
        table.menu(),
        button("rules", t("common.rules"), rules, "rules"),
        button("settings", t("common.settings"), partial(_show_settings, screen), "settings"),
    ]
    if table.flips:
        buttons.append(button("flip", t("common.flip"), sheets.closing(screen.flip), "flip"))
    if source.can_resign() and viewer is not None and not (screen.ending or screen.solo):
        ask = partial(_ask_to_resign, screen, viewer)
        buttons.append(button("resign", t("common.resign"), ask, "flag", "danger"))
    facing = switch("face-to-face", t("common.face_to_face"), screen.face_to_face, screen.face)
    talks = any(player.bot for player in source.players)
    heard = {name: CHOICES[name] for name in ("sound", "remarks")[: 1 + talks]}
    sound = setting_fields.fields(heard, lambda: None)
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
    own = screen.decoration.resign_question(seat) or screen.table.resign_question(seat)
    question = own or screen.about(key, seat)
    label = t("common.resign")
    sheets.confirm(label, question, label, partial(screen.play, RESIGN, seat))
