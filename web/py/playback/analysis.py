"""The coach's verdicts on one match as they come in, and their stored form."""

from __future__ import annotations

import json
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any

from ..bots.budget import TIME_CAP
from ..bots.jobs import Job, JudgeJob, Worker, decode_result, encode
from ..coach import Luck, Verdict
from ..coach.jobs import BatchJob, LuckJob, VerdictJob
from ..coach.reviewing import LEVEL, chance_steps, played_steps
from ..engines.core import CHANCE
from ..match import Match
from ..storage.coaching import StoredReview
from ..storage.tables import now

Finding = Verdict | Luck | None
# Given steps, it gives what it found of the first few.
Asker = Callable[[Match, Sequence[int], Worker], Awaitable[list[Finding]]]

LARGEST_BATCH = 32
PEOPLES_POINTS, BOTS_POINTS = 8, 3  # turning points, so that a weak bot's do not crowd out the rest
JUDGES_HALF_LOSS = 0.2
DIGITS = 4


async def ask_coach(match: Match, steps: Sequence[int], worker: Worker) -> list[Finding]:
    def job(at: int) -> Job[Any]:
        seat, action = match.steps[at][:2]
        if seat == CHANCE:
            return LuckJob(match.view(None, at - 1), match.view(None, at), at)
        return VerdictJob(match.view(seat, at - 1), action, at)

    jobs = [job(at) for at in steps]
    replies = await worker.run(BatchJob(match.game, [encode(each) for each in jobs]))
    return [decode_result(each, reply) for each, reply in zip(jobs, replies)]


async def ask_judge(match: Match, steps: Sequence[int], worker: Worker) -> list[Finding]:
    """For a game with no coach, whose bot has a judge."""
    at = steps[0]
    seat, action = match.steps[at][:2]
    if seat is None or seat == CHANCE:
        return [None]
    found = await worker.run(JudgeJob(match.view(seat, at - 1), action, LEVEL, "review", TIME_CAP))
    accuracy = 0.5 ** (found.loss / JUDGES_HALF_LOSS)
    advantage = -found.advantage if seat else found.advantage
    return [
        Verdict(seat, at, action, found.best, found.loss, found.mark, None, accuracy, advantage)
    ]


class Analysis:
    def __init__(self, match: Match, may_see: Callable[[int | None, int], bool]) -> None:
        """A decision is judged only if `may_see` allows the seat's view that it was made on."""
        self.match = match
        played = [at for at in played_steps(match) if may_see(match.steps[at].seat, at - 1)]
        self.steps = sorted([*played, *chance_steps(match)]) if played else []
        self.verdicts: dict[int, Verdict] = {}  # by step
        self.luck: dict[int, Luck] = {}
        self.asked: set[int] = set()

    @property
    def finished(self) -> bool:
        return len(self.asked) == len(self.steps)

    async def run(self, ask: Asker, worker: Worker, progressed: Callable[[], None]) -> None:
        """Called again after a cancel, it goes on where it stopped."""
        size = 1  # at first, so that the first verdict waits for no other
        while waiting := [at for at in self.steps if at not in self.asked]:
            findings = await ask(self.match, waiting[:size], worker)
            for at, found in zip(waiting, findings):
                self._take(at, found)
            size = min(LARGEST_BATCH, 2 * len(findings))
            progressed()

    def _take(self, at: int, found: Finding) -> None:
        self.asked.add(at)
        if isinstance(found, Verdict):
            figures = found.loss, found.accuracy, found.advantage, found.slip
            loss, accuracy, advantage, slip = (round(each, DIGITS) for each in figures)
            self.verdicts[at] = found._replace(
                loss=loss, accuracy=accuracy, advantage=advantage, slip=slip
            )
        elif found:
            self.luck[at] = found._replace(gain=round(found.gain, DIGITS))

    # What was found.

    def of_seat(self, seat: int) -> list[Verdict]:
        return [each for _, each in sorted(self.verdicts.items()) if each.seat == seat]

    def turning_points(self, people: Collection[int]) -> list[int]:
        """The steps of the worst marked decisions, in order."""
        marked = sorted((it for it in self.verdicts.values() if it.mark), key=lambda it: -it.loss)
        own = [each.step for each in marked if each.seat in people][:PEOPLES_POINTS]
        others = [each.step for each in marked if each.seat not in people][:BOTS_POINTS]
        return sorted(own + others)

    def mistakes(self, people: Collection[int]) -> list[int]:
        """Each marked step of a person's, and the bots' turning points."""
        own = {at for at, each in self.verdicts.items() if each.mark and each.seat in people}
        return sorted(own.union(self.turning_points(people)))

    def advantages(self, side: int) -> dict[int, float]:
        """`side`'s, by step. Where hands are hidden, only as that seat could see it."""
        shared = not self.match.rules.hidden and self.match.seats == 2
        return {
            at: each.advantage if each.seat == side else -each.advantage
            for at, each in sorted(self.verdicts.items())
            if shared or each.seat == side
        }

    # Storing.

    def stored(self, version: str) -> StoredReview:
        def row(at: int) -> Sequence[object]:
            if at in self.luck:
                return self.luck[at].seat, *self.luck[at][2:]
            return self.verdicts[at][3:] if at in self.verdicts else ()

        text = json.dumps([[at, *row(at)] for at in sorted(self.asked)], separators=(",", ":"))
        packed = b2a_base64(zlib.compress(text.encode(), 9), newline=False).decode()
        reached = max(self.asked, default=0)
        return StoredReview(now(), reached, self._checksum(version, reached, packed), packed)

    def restore(self, stored: StoredReview, version: str) -> None:
        """Nothing, if it is of another line of play, or from another `version` of the coach."""
        if stored.checksum != self._checksum(version, stored.reached, stored.packed):
            return
        wanted = set(self.steps)
        for at, *row in json.loads(zlib.decompress(a2b_base64(stored.packed))):
            if at in wanted:
                seat, action = self.match.steps[at][:2]
                if seat == CHANCE and row:
                    self._take(at, Luck(row[0], at, *row[1:]))
                else:
                    self._take(at, Verdict.from_plain([seat, at, action, *row]) if row else None)

    def _checksum(self, version: str, reached: int, packed: str) -> int:
        steps = [step[:2] for step in self.match.steps[: reached + 1]]
        return zlib.crc32(ascii((version, self.match.id, steps, packed)).encode())
