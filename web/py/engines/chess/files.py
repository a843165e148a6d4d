"""Games from and to PGN."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..core import IllegalAction, RecordError, Result
from ..core.time_control import read_time_control
from ..core.transcript import Transcript
from . import fen, pgn, san, termination
from .decoding import decoded_games
from .moves import read_uci
from .pgn_tokens import BLACK_WINS, DRAW, NULL_MOVES, UNFINISHED, WHITE_WINS, result_of
from .rules import ACCEPT, OFFER
from .state import State, advance, automatic_draw, set_up

SUFFIX = ".pgn"
OPTIONS = ("run_on",)
MAX_FILE = 20_000_000
WIDTH = 79
QUOTED = 60  # characters of a name or a move that an error repeats

_STANDARD = ("", "standard", "chess", "normal", "classical", "from position")
_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?"}
# Tags that are written from the match and never kept, since playing on would make them stale.
_DERIVED = ("white", "black", "result", "setup", "fen", "plycount", "variant", "currentposition")
_TAG_NAME = re.compile("[A-Za-z0-9][A-Za-z0-9_]*")
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")

stated_result = termination.stated_result


def recognise(text: str) -> bool:
    return next(pgn.games(text), None) is not None


def read(data: bytes | str) -> Iterator[Transcript | RecordError]:
    if not isinstance(data, (bytes, bytearray, str)):
        yield RecordError("unreadable")
        return
    if len(data) > MAX_FILE:
        yield RecordError("too_large", limit=MAX_FILE)
        return
    number = 0
    texts = [data] if isinstance(data, str) else decoded_games(data)
    for number, game in enumerate(pgn.games_in(texts), 1):
        yield _transcript(game, number)
    if not number:
        yield RecordError("unreadable")


def _transcript(game: pgn.Game, number: int) -> Transcript | RecordError:
    tags = {name.lower(): value for name, value in game.tags.items()}
    names = [_known(tags.get(colour, "")) for colour in ("white", "black")]

    def refused(cause: str, move: str = "", **more: object) -> RecordError:
        white, black = (name[:QUOTED] for name in names)
        facts = {"white": white, "black": black, "move": move[:QUOTED], "cause": cause, **more}
        return RecordError("bad_game", number=number, **facts)

    if _known(tags.get("variant", "")).lower() not in _STANDARD:
        return refused("variant")
    try:
        state = set_up(fen.read(tags.get("fen") or game.position or fen.START, stale_rights=True))
    except RecordError as error:
        return refused("bad_position", fault=error.facts.get("fault", "fields"))
    start, steps, run_on = fen.write(state.position), [], False
    gap = game.misnumbered(state.position.ply)
    for at, word in enumerate(game.moves):
        if at == gap:
            return refused("move_number", f"{game.numbers[at]}. {word}")
        try:
            if state.stuck or word in NULL_MOVES:
                raise IllegalAction("match_over" if state.stuck else "null_move")
            move = san.read(state.position, word)
        except IllegalAction as refusal:
            return refused(refusal.reason, f"{_numbered(state.position.ply)} {word}")
        run_on = run_on or bool(automatic_draw(state))
        steps.append((state.position.turn, move.uci))
        state = advance(state, move)
    if game.fault:
        before = state.before
        return refused(
            game.fault, f"{_numbered(before.position.ply)} {state.san}" if before else ""
        )

    stated = result_of(tags.get("result", "")) or UNFINISHED
    result = game.result if stated == UNFINISHED else stated
    if automatic_draw(state) and not state.stuck and result in (WHITE_WINS, BLACK_WINS):
        run_on = True
    if not state.stuck and (run_on or not automatic_draw(state)):
        steps += _ending(state, result)
    kept = {
        name: value
        for name, value in game.tags.items()
        if name.lower() not in _DERIVED and _known(value)
    }
    position = None if start == fen.START else start
    return Transcript(names, {"run_on": run_on}, position, steps, kept)


def _known(value: str) -> str:
    return value if value.strip("?.") else ""


def _numbered(ply: int) -> str:
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"


def _ending(state: State, result: str) -> list[tuple[int, str]]:
    """The actions that give a result which the board does not show."""
    turn = state.position.turn
    return {
        WHITE_WINS: [(1, "resign")],
        BLACK_WINS: [(0, "resign")],
        DRAW: [(1 - turn, OFFER), (turn, ACCEPT)],
    }.get(result, [])


def write(transcript: Transcript) -> str:
    state, words = set_up(fen.read(transcript.position or fen.START)), []
    for _, action in transcript.steps:
        if move := read_uci(action):
            ply, opening = state.position.ply, state.before is None
            state = advance(state, move)
            words.append(f"{_numbered(ply)} {state.san}" if opening or ply % 2 == 0 else state.san)
    lines = [""]
    for word in (*words, _result(transcript.result)):
        if len(lines[-1]) + len(word) >= WIDTH:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    head = [f'[{name} "{_quoted(value)}"]' for name, value in _tags(transcript, state).items()]
    # The blank line at the end lets games be joined into one file.
    return "\n".join([*head, "", *lines, "", ""])


def _tags(transcript: Transcript, end: State) -> dict[str, str]:
    """The standard's seven in its order, then the others in ASCII order."""
    white, black = (name.strip() or "?" for name in transcript.names)
    roster = {**_ROSTER, "White": white, "Black": black, "Result": _result(transcript.result)}
    tags = {
        name: value
        for name, value in termination.tagged(transcript.tags, end, transcript.result).items()
        if _TAG_NAME.fullmatch(name) and name.lower() not in _DERIVED
    }
    if transcript.position:
        tags.update(SetUp="1", FEN=fen.write(fen.read(transcript.position)))
    if control := read_time_control(transcript.options.get("clock")):
        tags["TimeControl"] = f"{control.minutes * 60}+{control.seconds}"
    return {**roster, **dict(sorted(tags.items()))}


def _result(result: Result | None) -> str:
    if result is None:
        return UNFINISHED
    return (WHITE_WINS, BLACK_WINS)[result.winners[0]] if result.winners else DRAW


def _quoted(value: str) -> str:
    return _UNPRINTABLE.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')
