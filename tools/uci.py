"""The chess bot behind the Universal Chess Interface."""

from __future__ import annotations

import re
import sys
import threading
import time
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from joodi import IllegalAction, RecordError, __version__
from joodi.bots.chess import skill_at
from joodi.bots.chess.moves import children
from joodi.bots.chess.nodes import uci
from joodi.bots.chess.player import Game, Skill, from_book, game_of, think
from joodi.bots.chess.search import MATE, MATED, Found, Search
from joodi.engines.chess import fen
from joodi.engines.chess.rules import Chess
from joodi.engines.chess.state import State, seen, set_up
from joodi.engines.core import Chance
from joodi.match import new_seed
from joodi.match.record import LEVELS

STRONG = 5  # the default level
NO_MOVE = "0000"
GREETING = f"""\
id name Joodi {__version__}
id author the Joodi project
option name Level type spin default {STRONG} min {LEVELS[0]} max {LEVELS[-1]}
option name OwnBook type check default true
option name Ponder type check default false
option name Seed type string default <empty>
uciok"""
COMMANDS = (
    *("uci", "debug", "isready", "setoption", "register", "ucinewgame"),
    *("position", "go", "stop", "ponderhit", "quit"),
)
LIMITS = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime")
GO_WORDS = (*LIMITS, "searchmoves", "ponder", "infinite")
# A mistyped move must be reported, not skipped as an unknown word.
_MOVE = re.compile(r"[A-Za-z]?[a-z][0-9].*|[O0]-?[O0].*")
_NUMBER = re.compile("-?[0-9]{1,17}")


def say(text: str) -> None:
    sys.stdout.write(text + "\n")  # in one piece, since two threads speak
    sys.stdout.flush()


def starting_at(known: tuple[str, ...], words: list[str]) -> list[str]:
    """The protocol asks that unknown words be skipped, and the rest of the line obeyed."""
    return list(dropwhile(lambda word: word not in known, words))


def read_position(words: list[str]) -> State:
    words = starting_at(("startpos", "fen"), words)
    cut = words.index("moves") if "moves" in words else len(words)
    text = fen.START if words[:1] == ["startpos"] else " ".join(words[1:cut])
    state, rules = set_up(fen.read(text, stale_rights=True)), Chess(2, {})
    for action in filter(_MOVE.fullmatch, words[cut + 1 :]):
        state = rules.apply(state, state.position.turn, action)
    return state


def read_limits(words: list[str]) -> dict[str, int]:
    known = [word for word in words if word in GO_WORDS or _NUMBER.fullmatch(word)]
    pairs = zip(known, known[1:])
    return {name: int(n) for name, n in pairs if name in LIMITS and n not in GO_WORDS}


def read_searchmoves(words: list[str], state: State) -> list[str]:
    """Those that are legal. With none, every move is searched."""
    named = takewhile(lambda word: word not in GO_WORDS, starting_at(("searchmoves",), words)[1:])
    return sorted(set(named) & set(Chess(2, {}).moves(state)))


def seconds_for(limits: dict[str, int], turn: int) -> float | None:
    if "movetime" in limits:
        return limits["movetime"] / 1000
    left, bonus = limits.get("wb"[turn] + "time"), limits.get("wb"[turn] + "inc", 0)
    if left is None:
        return None
    return min(left / 2, left / max(1, limits.get("movestogo", 30)) + bonus * 0.8) / 1000


def worth(value: int) -> str:
    if abs(value) <= MATED:
        return f"cp {value}"
    moves = (MATE - abs(value) + 1) // 2
    return f"mate {moves if value > 0 else -moves}"


class Engine:
    def __init__(self) -> None:
        self.state: State | None = read_position(["startpos"])
        self.level, self.book, self.seed = STRONG, True, ""
        self._stop = threading.Event()
        self._thread: threading.Thread | None = None
        self._endless = False
        self._names_reply = False  # the move to ponder on
        self._may_answer = threading.Event()  # clear while it ponders or has no end
        self._seconds = self._deadline = float("inf")

    def obey(self, command: str, words: list[str]) -> None:
        if command == "uci":
            say(GREETING)
        elif command == "isready":
            say("readyok")
        elif command == "setoption" and (named := starting_at(("name",), words)[1:]):
            self._set(named[0].lower(), starting_at(("value",), named)[1:])
        elif command == "position":
            try:
                self.state = read_position(words)
            except (IllegalAction, RecordError) as error:
                self.state = None
                say(f"info string {error!s}".encode("ascii", "replace").decode())
        elif command == "go":
            self.finish()
            self._go(words)
        elif command == "stop":
            self.finish(now=True)
        elif command == "ponderhit" and not self._may_answer.is_set():
            self._start_clock()

    def finish(self, now: bool = False) -> None:
        """Wait for the search under way, which is stopped if it has no end of its own."""
        if now or not self._may_answer.is_set():
            self._stop.set()
            self._may_answer.set()
        if self._thread:
            self._thread.join()

    def _set(self, name: str, words: list[str]) -> None:
        value = "".join(words[:1]).lower()
        if name == "level" and value in map(str, LEVELS):
            self.level = int(value)
        elif name == "ownbook":
            self.book = value == "true"
        elif name == "ponder":
            self._names_reply = value == "true"
        elif name == "seed":
            self.seed = " ".join(words).replace("<empty>", "")
        else:
            say("info string no such option or value")

    def _go(self, words: list[str]) -> None:
        state, limits, skill = self.state, read_limits(words), skill_at(self.level)
        seconds = seconds_for(limits, state.position.turn) if state else None
        self._endless = "infinite" in words
        self._seconds = float("inf") if seconds is None else seconds
        self._deadline = float("inf")
        # The strong levels think for as long as they are told to; the others keep their budgets.
        if self.level >= STRONG and (self._endless or seconds is not None or "depth" in limits):
            skill = skill._replace(nodes=sys.maxsize)
        skill = skill._replace(
            nodes=limits.get("nodes", skill.nodes),
            depth=max(1, min(skill.depth, limits.get("depth", skill.depth))),
            book=skill.book if self.book and not self._endless else 0,
        )
        self._stop.clear()
        self._may_answer.clear()
        if "ponder" not in words:
            self._start_clock()
        work = (state, skill, limits.get("depth", sys.maxsize), words)
        self._thread = threading.Thread(target=self._answer, args=work, daemon=True)
        self._thread.start()

    def _start_clock(self) -> None:
        self._deadline = time.monotonic() + self._seconds
        if not self._endless:
            self._may_answer.set()

    def _stopped(self) -> bool:
        return self._stop.is_set() or time.monotonic() >= self._deadline

    def _answer(self, state: State | None, skill: Skill, depth: int, words: list[str]) -> None:
        line = [NO_MOVE]
        if state and not state.stuck:
            line = self._best_line(state, skill, depth, read_searchmoves(words, state))
        self._may_answer.wait()
        names_reply = len(line) > 1 and (self._names_reply or "ponder" in words)
        say(f"bestmove {line[0]}" + (f" ponder {line[1]}" if names_reply else ""))

    def _best_line(self, state: State, skill: Skill, depth: int, among: list[str]) -> list[str]:
        table, chance, began = seen(state, False), Chance(self.seed or new_seed()), time.monotonic()
        if not among and (action := from_book(table, skill, chance)):
            return [action]
        game = game_of(table)
        line: list[str] = []
        for found, search in (
            self._think_among(game, skill, among)
            if among
            else think(game, skill, chance, self._stopped)
        ):
            if line and found.depth > depth:
                break
            line = [uci(move) for move in search.line(game.node, found.move)]
            say(
                f"info depth {found.depth} score {worth(found.value)} nodes {search.nodes} "
                f"time {(time.monotonic() - began) * 1000:.0f} pv {' '.join(line)}"
            )
        return line

    def _think_among(
        self, game: Game, skill: Skill, among: list[str]
    ) -> Iterator[tuple[Found, Search]]:
        search = skill.search(game.keys, skill.nodes, self._stopped)
        roots = [(move, child, 0) for move, child in children(game.node) if uci(move) in among]
        return ((found, search) for found in search.deepen(roots, skill.depth))


def main() -> None:
    engine = Engine()
    for line in sys.stdin.buffer:
        said = line.decode("utf-8-sig", "replace").split()
        command, *words = starting_at(COMMANDS, said) or [""]
        if command == "quit":
            engine.finish(now=True)
            return
        engine.obey(command, words)
    engine.finish()
