"""A match that is played by sending a link back and forth."""

from __future__ import annotations

from dataclasses import replace

from ....locales import t
from ....match import Player
from ....storage.setups import Setup
from ...widgets import sheets
from .. import table


def start(setup: Setup, name: str) -> None:
    """From the set-up screen. Raises RecordError if the set-up cannot be played by link."""
    people = [Player(name), *(player._replace(bot=0) for player in setup.players[1:])]
    table.start(replace(setup, players=people).match())
    sheets.toast(t("by_link.help"))
