"""Whatever the order of taps, animations, bots, undo and other tabs."""

import asyncio
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from joodi import Match
from joodi.match import Player
from joodi.playback.local import LocalMatch
from joodi.playback.state import Phase
from support.probes import probe
from support.stores import Device
from tests.playouts import played

from .screen import Screen

EVENTS = ["advance"] * 4 + ["move"] * 3 + ["lift", "settle", "settle", "bot", "bot"]
EVENTS += ["undo", "hurry", "perform", "resign", "other_tab"]
TABLES = [
    ("dominoes", (0, 0)),
    ("dominoes", (0, 0, 1)),
    ("dominoes", (0, 1, 0, 0)),
    ("dominoes", (1, 0)),
    ("fifty_one", (0, 0, 0)),
    ("tawli", (0, 1)),
    ("chess", (0, 0)),
]


class WatchedMatch(LocalMatch):
    """Checks each move from the screen as it lands."""

    def play(self, action, seat):
        if action != "resign":
            assert self.screen.view == self.match.view(seat), "a move on a view not yet shown"
            assert self.screen.phase not in (Phase.COVERED, Phase.ROUND_SHEET)
        super().play(action, seat)


class Evening:
    def __init__(self, game, levels, seed, opening):
        players = [Player("", level) for level in levels]
        self.match = played(Match.new(game, seed=str(seed), players=players), opening)
        self.source = WatchedMatch(self.match, bots=None)
        self.screen = self.source.screen = Screen(self.source, Device().store)
        self.sequencer, self.rng = self.screen.sequencer, random.Random(seed)
        here = self.source.here
        self.holder = here[0] if len(here) == 1 else None  # who has the device in hand

    def action(self, view):
        return probe(self.match.game).random_action(view, self.rng)

    def viewers_action(self):
        """What the viewer would play on the view that stands, however old it is."""
        view = self.screen.view
        on_turn = view.seat is not None and view.seat == view.turn and not view.chance
        return self.action(view) if on_turn else None

    async def happen(self, event):
        match, sequencer = self.match, self.sequencer
        if event in ("advance", "settle"):
            await getattr(self.screen, event)()
        elif event in ("undo", "hurry"):
            getattr(sequencer, event)()
        elif event == "lift":
            if sequencer.state.phase is Phase.COVERED:
                self.holder = sequencer.state.covered_for
            sequencer.lift()
        elif event == "move" and (action := self.viewers_action()):
            sequencer.play(action)
        elif event == "perform" and (action := self.viewers_action()):
            sequencer.perform(action, lambda: self.screen.pause(0))
        elif event == "resign" and self.rng.random() < 0.3:
            sequencer.play("resign")
        elif event == "other_tab" or (event == "bot" and self.source.bot_to_act() is not None):
            played(match, 1, self.rng.random())
            self.source.epoch += event == "other_tab"
            self.source.moved()
        if self.rng.random() < 0.7:  # else the next event comes before the loop has woken
            await self.screen.spin()
        self.check()

    def check(self):
        state, shown, self.screen.shown = self.sequencer.state, self.screen.shown, []
        if self.match.rules.hidden:
            assert {view.seat for view in shown} <= {None, self.holder}, "another seat's hand"
        if state.phase is Phase.COVERED:
            assert self.screen.view.seat is None
            self.holder = None
        if state.takes_input:
            assert self.screen.view == self.match.view(state.viewer)
        assert set(self.screen.refusals) <= {"already_left", "match_over"}


@pytest.mark.parametrize(("game", "levels"), TABLES)
@settings(max_examples=25)
@given(seed=st.integers(0, 10**6), opening=st.integers(0, 25), recap=st.booleans())
def test_no_hand_shows_to_another_seat_and_no_move_lands_on_an_unshown_view(
    game, levels, seed, opening, recap
):
    async def evening():
        table = Evening(game, levels, seed, opening)
        await table.screen.open(recap)
        for event in random.Random(seed).choices(EVENTS, k=80):
            await table.happen(event)
        # And it always comes to rest on the newest step.
        await table.screen.spin()
        await table.screen.settle(until=(Phase.RESTING, Phase.COVERED))
        assert table.screen.view == table.match.view(table.screen.view.seat)

    asyncio.run(evening())
