"""GNU Backgammon as a teacher and a judge, in a process of its own."""

from __future__ import annotations

import os
import pickle
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from joodi.engines.tawli.board import CHECKERS, OFF, Board
from support.runs import RUNS

HERE = Path(__file__).parent
WORK = RUNS / "tawli"

Needs = tuple[int, ...]  # the points that each side still needs; none in money play

# gnubg sleeps 10 ms while it waits for an evaluation that takes 0.02 ms.
NO_SLEEP = "int sched_yield(void); void g_usleep(unsigned long us) { sched_yield(); }"


def find_gnubg() -> str | None:
    return shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")


def _no_sleep_environment() -> dict[str, str]:
    """Preloads NO_SLEEP. Without a C compiler the answers are the same, only slower."""
    library = WORK / "no_sleep.so"
    if not library.exists() and shutil.which("cc"):
        WORK.mkdir(parents=True, exist_ok=True)
        command = ["cc", "-shared", "-fPIC", "-x", "c", "-o", str(library), "-"]
        subprocess.run(command, input=NO_SLEEP, text=True, check=True)
    return {"LD_PRELOAD": str(library)} if library.exists() else {}


class Oracle:
    """Money play, with a backgammon worth 3. gnubg ends when this process does."""

    def __init__(self) -> None:
        program = find_gnubg()
        if program is None:
            raise SystemExit("gnubg is not installed")
        (its_in, our_out), (our_in, its_out) = os.pipe(), os.pipe()
        self._process = subprocess.Popen(
            [program, "-t", "-q", "-r", "-p", str(HERE / "inside_gnubg.py")],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            pass_fds=(its_in, its_out),
            env={**os.environ, **_no_sleep_environment(), "JOODI_PIPES": f"{its_in} {its_out}"},
        )
        os.close(its_in)
        os.close(its_out)
        self._questions, self._answers = os.fdopen(our_out, "wb"), os.fdopen(our_in, "rb")

    def _ask(
        self, boards: Iterable[Board], plies: int, cubeful: int, needs: Needs = ()
    ) -> list[Any]:
        sides = [(board.theirs[1:], board.mine[1:]) for board in boards]
        pickle.dump((sides, plies, cubeful, needs), self._questions, 4)
        self._questions.flush()
        answers: list[Any] = pickle.load(self._answers)
        return answers

    def chances(self, boards: Iterable[Board], plies: int = 0) -> list[tuple[float, ...]]:
        """For the side on roll: a win, gammon, backgammon; a lost gammon, backgammon; equity."""
        return self._ask(boards, plies, 0)

    def equities(self, outcomes: Sequence[Board], plies: int, needs: Needs = ()) -> list[float]:
        """For the side that has just moved; at a score, if its need and the other's are given."""
        return [-each[5] for each in self._ask(map(Board.flipped, outcomes), plies, 0, needs[::-1])]

    def cube(self, board: Board) -> tuple[float, float, float]:
        """The 2-ply equities of no double, double and take, and double and drop."""
        _, held, taken, dropped, *_ = self._ask([board], 2, 1)[0]
        return held, taken, dropped


@cache
def oracle() -> Oracle:
    """One gnubg for the whole process, started when first asked for."""
    return Oracle()


def finishes(outcome: Board) -> bool:
    return outcome.mine[OFF] == CHECKERS
