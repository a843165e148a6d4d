"""A player's way through a script: which step is up, and what becomes of each action."""

from __future__ import annotations

from ..engines.core import IllegalAction
from ..match import Match, Player
from .script import Step, script_of

PLAYER = 0
PLAYERS = (Player(), Player("", 1))
OFF_SCRIPT, READ_FIRST = "off_script", "read_first"  # why a legal action is not played


class Walkthrough:
    match: Match
    _new_position: bool  # whether the step's position is still to be set up
    _due: list[str]  # what is still to be played before the step
    _begun_at: int | None  # how many steps the match had when the player's part began

    def __init__(self, game: str, at: int = 0) -> None:
        """`at` counts the steps that are done. They are replayed as the script has them."""
        self.game, self.script, self.at = game, script_of(game), at
        self.slips = 0  # wrong actions and misses in this step
        self.missed = False  # whether the table shows a miss, which is about to be taken back
        self.set_ups = 0  # how often the table has jumped to a position
        self._set_up()

    @property
    def finished(self) -> bool:
        return self.at == len(self.script.steps)

    @property
    def step(self) -> Step:
        """The last one, once it is finished."""
        return self.script.steps[self.at - self.finished]

    @property
    def waiting(self) -> bool:
        """Whether `proceed` has something to do before the player may go on."""
        return self.jumps or bool(self._due)

    @property
    def jumps(self) -> bool:
        """Whether the next thing that `proceed` does is to set the table up."""
        return self.missed or self._new_position

    def proceed(self) -> None:
        if self.jumps:
            self._set_up()
            self.set_ups += 1
        else:
            self._enter(self._due.pop(0))
        if self._begun_at is None and not self.waiting:
            self._begun_at = len(self.match.steps)

    def advance(self) -> None:
        """On to the next step."""
        self.at, self.slips = self.at + 1, 0
        self._new_position = bool(self.step.position) and not self.finished
        self._queue()

    def play(self, action: str) -> None:
        """Raises IllegalAction, and changes nothing, for an action that is not to be played."""
        step, match, last = self.step, self.match, len(self.match.steps) - 1
        if self.waiting:
            raise IllegalAction("not_your_turn")
        match.play(action, PLAYER)
        if step.goal:
            met = step.goal(match.view(PLAYER))
            if met:
                self.advance()
            elif met is not None:
                self.missed, self.slips = True, self.slips + 1
            return
        played = match.steps[last + 1].action
        match.rewind(last)
        if not (step.do and self.script.same(played, step.do[0])):
            self.slips += 1
            raise IllegalAction(READ_FIRST if step.only_read else OFF_SCRIPT)
        match.play(step.do[0], PLAYER)
        self.advance()

    @property
    def wanted(self) -> str | None:
        """The script's next action, for as long as the player keeps to its way."""
        if self.waiting or self.finished:
            return None
        made = tuple(each.action for each in self.match.steps[self._begun_at :])
        way = self.step.do
        return way[len(made)] if made == way[: len(made)] != way else None

    @property
    def advice(self) -> str | None:
        """What the table points out, as a hint. A shot is set up only after a second miss."""
        helped = self.slips >= (2 if self.step.goal else 1)
        return self.wanted if helped or self.script.arrows else None

    def _set_up(self) -> None:
        steps = self.script.steps
        start = max(at for at, step in enumerate(steps[: self.at + 1]) if step.position)
        self.match = Match.new(
            self.game,
            seed="guide",
            options=self.script.options,
            position=steps[start].position,
            players=PLAYERS,
            handed=True,
        )
        for step in steps[start : self.at]:
            for action in (*step.first, *step.do):
                self._enter(action)
        self._new_position = False
        self._queue()
        # Who tries again has seen what led here.
        while self.missed and self._due:
            self._enter(self._due.pop(0))
        self.missed = False

    def _queue(self) -> None:
        self._due = [] if self.finished else list(self.step.first)
        self._begun_at = None if self._due or self.jumps else len(self.match.steps)

    def _enter(self, action: str) -> None:
        if self.match.chance:
            self.match.hand(action)
        else:
            self.match.play(action)
