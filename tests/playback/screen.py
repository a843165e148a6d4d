"""A screen with no browser. Each animation, pause and sheet waits until the test lets it end."""

import asyncio

from joodi.playback.sequencer import Sequencer
from joodi.playback.state import Phase
from joodi.storage.notes import MatchNotes


class Screen:
    def __init__(self, source, store):
        self.source = source
        self.sequencer = Sequencer(source, MatchNotes(store, "match"))
        self.view = self.sequencer.view  # what stands on the table
        self.shown = [self.view]  # every view that the table was given, for a test to take
        self.sheets = []  # the view of each round's sheet
        self.refusals = []
        self._waiting = asyncio.Event()

    @property
    def phase(self):
        return self.sequencer.state.phase

    async def open(self, recap=False):
        self.task = asyncio.ensure_future(self.sequencer.run(self, recap))
        await self.spin()
        return self

    async def spin(self):
        for _ in range(4):
            await asyncio.sleep(0)
        if self.task.done():
            self.task.result()

    async def advance(self):
        """End the animation, pause or sheet that is under way."""
        self._waiting.set()
        await self.spin()

    async def settle(self, until=(Phase.RESTING, Phase.COVERED, Phase.ROUND_SHEET)):
        await self.spin()
        for _ in range(500):
            if self.phase in until:
                return self.phase
            await self.advance()
        raise AssertionError("the table never came to rest")

    async def _wait(self):
        self._waiting.clear()
        await self._waiting.wait()

    # The sequencer's `Display`.

    def show(self, view):
        self.view = view
        self.shown.append(view)

    jump_to = show

    async def animate(self, before, after):
        assert before is self.view
        self.shown.append(after)
        await self._wait()

    async def pause(self, ms):
        await self._wait()

    def ends_round(self, view):
        return view.table.get("ending") is not None

    async def read_round(self, view):
        self.sheets.append(view)
        await self._wait()

    def forced(self):
        return self.view.moves[0] if self.view.moves in (["draw"], ["pass"]) else None

    def refuse(self, error):
        self.refusals.append(error.reason)

    def conceal(self):
        pass

    refresh = mark = conceal

    def rest(self, arrived):
        pass
