"""What each of the four nets learns, from which examples and for how long."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from joodi.bots.tawli.deep.nets import FILTER_WIDTHS, WIDTHS
from joodi.bots.tawli.net import OUTPUTS, PLACES
from support.tawli import native
from support.tawli.native import Array
from support.tawli.oracle import WORK

from ..soap import Matrix
from ..train import EQUITY
from .learner import Learner, Rolls

FOLDER = WORK / "deep"
# Whether it starts a roll's outcomes, whether the roll was in a race, the board, gnubg's chances.
ROW = np.dtype(
    [("first", "?"), ("race", "?"), ("board", "u1", PLACES), ("chances", "<f4", OUTPUTS)]
)
HELD = 4_000  # the last rolls are kept to test on
RANKING = 3.0  # how much more an error counts where it differs between one roll's outcomes
APART = 2.0  # the weight of each chance's own error, beside that of the equity
SOFTNESS = {False: 0.02, True: 0.004}  # the equity of one unit of a filter's value


def written() -> Array:
    return np.concatenate([np.fromfile(path, ROW) for path in sorted(FOLDER.glob("examples.*"))])


class Lesson(NamedTuple):
    """Of a net that gives chances."""

    race: bool
    widths: tuple[int, ...]
    steps: int
    rolls: int  # in a batch
    rate: float

    def examples(self, rows: Array) -> Rolls:
        kept = self.kept(rows)
        sizes = np.bincount(np.cumsum(rows["first"])[kept])
        boards = rows["board"][kept]
        return Rolls(sizes[sizes > 0], boards, self.told(boards), rows["chances"][kept])

    def kept(self, rows: Array) -> Array:
        return np.equal(native.races(rows["board"]), self.race)

    def told(self, boards: Array) -> Array:
        return native.features(boards, self.race)

    def errors(self, rolls: Rolls, x: Matrix) -> tuple[Array, Array]:
        """Of the chances, and the slopes of their squashing."""
        bent = x + x * x * x / 6
        root = 1 / np.sqrt(1 + bent * bent)
        errors = 0.5 + 0.5 * bent * root - rolls.chances
        # The bot knows that a side with a checker off cannot lose a mars.
        errors[:, 1:3] *= rolls.boards[:, PLACES // 2, None] == 0
        errors[:, 3:5] *= rolls.boards[:, 0, None] == 0
        return errors, 0.5 * root * root * root * (1 + x * x / 2) + 0.005

    def gradient(self, rolls: Rolls, x: Matrix) -> Matrix:
        errors, slopes = self.errors(rolls, x)
        shared, own = _split(rolls, errors @ EQUITY)
        pull = shared.clip(-0.04, 0.04) + RANKING * own.clip(-0.02, 0.02)
        back: Matrix = (APART * errors.clip(-0.05, 0.05) + pull[:, None] * EQUITY) * slopes
        return back

    def report(self, rolls: Rolls, x: Matrix) -> str:
        shared, own = _split(rolls, self.errors(rolls, x)[0] @ EQUITY)
        return f"equity error {np.abs(shared).mean():.4f}, within a roll {np.abs(own).mean():.4f}"

    def teach(self, learner: Learner, examples: Rolls, until: int) -> str:
        starts, usable = examples.starts(), len(examples.sizes) - HELD
        while learner.done < min(until, self.steps):
            rate = self.rate * min((learner.done + 1) / 100, 1 - learner.done / self.steps)
            batch = examples.picked(starts, learner.rng.integers(usable, size=self.rolls))
            learner.learn(batch, self.gradient, rate)
        held = examples.picked(starts, usable + np.arange(HELD))
        report = self.report(held, learner.outputs(held.boards, held.told))
        return f"{len(examples.boards)} examples, step {learner.done} of {self.steps}: {report}"


class FilterLesson(Lesson):
    """Of a net that only orders a roll's outcomes, from the checkers alone."""

    def kept(self, rows: Array) -> Array:
        kept: Array = rows["race"] == self.race
        return kept

    def told(self, boards: Array) -> Array:
        return boards[:, :0]

    def gradient(self, rolls: Rolls, x: Matrix) -> Matrix:
        wanted = _shares(rolls, rolls.chances @ EQUITY / -SOFTNESS[self.race])
        return (_shares(rolls, x[:, 0]) - wanted)[:, None]

    def report(self, rolls: Rolls, x: Matrix) -> str:
        worths = -(rolls.chances @ EQUITY)
        chosen = x[:, 0] == rolls.each_roll(np.maximum, x[:, 0])
        return f"loses {(rolls.each_roll(np.maximum, worths) - worths)[chosen].mean():.4f}"


def _split(rolls: Rolls, errors: Array) -> tuple[Array, Array]:
    """The mean error of each roll's outcomes, and what is left of each."""
    shared = rolls.each_roll(np.add, errors) / np.repeat(rolls.sizes.astype("f"), rolls.sizes)
    return shared, errors - shared


def _shares(rolls: Rolls, values: Array) -> Matrix:
    raised = np.exp(np.maximum(values - rolls.each_roll(np.maximum, values), -30))
    shares: Matrix = raised / rolls.each_roll(np.add, raised)
    return shares


# Each is for contact, then for a race.
NETS = Lesson(False, WIDTHS[0], 9_000, 480, 0.002), Lesson(True, WIDTHS[1], 4_000, 320, 0.005)
FILTERS = (
    FilterLesson(False, (FILTER_WIDTHS[0], 1), 3_000, 480, 0.02),
    FilterLesson(True, (FILTER_WIDTHS[1], 1), 1_000, 320, 0.005),
)
