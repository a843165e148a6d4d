import contextlib
import io
import json
import sys

import chess.pgn
import pytest
from hypothesis import given
from hypothesis import strategies as st

from joodi import Match, RecordError, read_pgn, write_pgn
from joodi.engines.chess import fen, files, pgn
from joodi.match import Player
from tests.cases import case
from tests.playouts import played

MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
MATED = "r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def game(moves=MATE, **tags):
    head = "".join(f'[{name} "{value}"]\n' for name, value in {"Event": "Café", **tags}.items())
    return f"{head}\n{moves}\n\n"


def only(data):
    (found,) = read_pgn(data)
    return found


def names(match):
    return [player.name for player in match.players]


def actions(match):
    return [entry.action for entry in match.record.log]


def by_python_chess(match):
    found = chess.pgn.read_game(io.StringIO(write_pgn(match)))
    assert found.errors == []
    return found


def test_real_files_end_on_their_expected_positions_and_are_written_back():
    expected = json.loads(case("chess/pgn/expected.json").read_text())
    assert len(expected) == 20
    for name, facts in expected.items():
        matches = list(read_pgn(case(f"chess/pgn/{name}").read_bytes()))
        assert [each for each in matches if isinstance(each, RecordError)] == []
        ends = [{"fen": m.position(), "plies": len(m.view(0).table["san"])} for m in matches]
        assert ends == facts["games"], name
        for match in matches:
            assert by_python_chess(match).end().board().fen() == match.position()
            again = only(write_pgn(match))
            assert (again.steps, names(again)) == (match.steps, names(match))


@pytest.mark.parametrize(
    "moves",
    [
        "1.e4 e5 2.Bc4 Nc6 3.Qh5 Nf6 4.Qxf7#",
        "e4 e5 Bc4 Nc6 Qh5 Nf6 Qf7",
        "1 e4, e5 2 Bc4, Nc6 3 Qh5, Nf6 4 Q:f7++ 1–0",
        "1. e2-e4 e7-e5 2. Bf1-c4 Nb8-c6 3. Qd1-h5 Ng8-f6 4. Qh5xf7#",
        "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7",
        "1. e4 e5 2. ♗c4 ♞c6 3. ♕h5 ♞f6 4. ♕xf7#",
        "١. e4 \u200fe5 ٢.\u00a0Bc4 nc6 3. Qh5 3… Nf6 4. Qxf7#",
        "1. e4! $1 e5 = 2. Bc4!? 2...Nc6$6 3. Qh5 N Nf6?? +- 4. Qxf7#±",
        "{(} 1. e4 (1. d4 {)} (1. c4 --) d5 1-0) e5 ; 2. d4 {\n2. Bc4 Nc6\n%a4\n3. Qh5 Nf6 Qf7",
        '1. e4 {see\n[White "x"]\n\n[%clk 0:01:00]} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# {end}',
        f"My games (2024), from the club\n\n{MATE}\n\nSent from my phone\x1a",
        f'[Event Café]\n[Site “Basra”] [Round "1" ]\n{MATE}',
    ],
)
def test_moves_load_however_they_are_spelled(moves):
    assert only(moves).position() == Match.loads(moves).position() == MATED


@pytest.mark.parametrize(
    ("word", "action"),
    [
        *((word, "e1g1") for word in ("O-O", "0-0", "o-o", "0–0+", "Kg1")),
        *((word, "e1c1") for word in ("O-O-O", "0-0-0")),
        *((word, "b7b8q") for word in ("b8=Q", "b8Q", "b8q", "b8(Q)+", "b8/Q")),
        *((word, "e5d6") for word in ("exd6", "exd6 e.p.", "exd6ep", "ed6")),
    ],
)
def test_special_moves_load_however_they_are_spelled(word, action):
    position = "8/1P2k3/8/3pP3/8/8/8/R3K2R w KQ d6 0 1"
    assert actions(only(game(f"1.{word} *", FEN=position))) == [action]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((each, "علي Müller") for each in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        *((each, "علي Müller") for each in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
        ("latin-1", "Baños, Éric"),
        ("latin-1", "Jääskeläinen"),
        ("cp1252", "Šebek"),
        ("cp1256", "أبو گاطع"),
        ("cp1256", "طه"),
    ],
)
def test_names_survive_any_encoding_and_line_ending(encoding, name, ending):
    text = (game("; a note\n" + MATE, White=name) * 2).replace("\n", ending)
    found = list(read_pgn(text.encode(encoding)))
    assert [(names(match)[0], match.position()) for match in found] == [(name, MATED)] * 2


ARABIC = "علي,طه,نور,مي,ود,هدى,رؤى,زينب,أم علي,عبد الله,پروين,چاسم,فاطمة الزهراء"
LATIN = "Polgár,Lékó,Müller,Møller,Ólafsson,João,Weiß,Núñez,Åberg,Žilka,Öztürk,Ståhlberg"


@pytest.mark.parametrize("moves", [MATE, "{" + "A long note, in English. " * 200 + "} " + MATE])
@pytest.mark.parametrize(("encoding", "known"), [("cp1256", ARABIC), ("cp1252", LATIN)])
def test_one_short_name_is_enough_to_tell_the_code_page(encoding, known, moves):
    for name in known.split(","):
        assert names(only(game(moves, Event="Club", White=name).encode(encoding)))[0] == name


@pytest.mark.parametrize(
    "data",
    [
        game("1. e4 {½–½ ±} e5 *", Event="Club", White="Ljubojevic").encode("cp1252"),
        "1. e4 e5 ½-½".encode(),
        "1. e4 {😀👍🏽 ♔ →} e5".encode(),
        "طه\n1. e4 e5".encode("cp1256"),
        b"1. e4 e5 *\n" + bytes(501),
        game("1. e4 e5 *").encode("cp1252") + bytes(500),
        "\n1. e4 e5 *".encode("utf-16-le"),
    ],
    ids=range(7),
)
def test_odd_signs_and_padding_do_not_spoil_the_moves(data):
    assert actions(only(data))[:2] == ["e2e4", "e7e5"]


def test_joined_games_without_an_event_keep_their_names():
    parts = [("زينب", "cp1256"), ("Polgár", "cp1252"), ("علي", "utf-8")]
    data = b"".join(f'[White "{name}"]\n{MATE}\n'.encode(encoding) for name, encoding in parts)
    assert [names(match)[0] for match in read_pgn(data)] == [name for name, _ in parts]


def test_reading_text_does_without_the_library_that_reads_bytes(monkeypatch):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    assert only(game()).position() == Match.loads(MATED).position() == MATED
    with pytest.raises(ImportError):
        only(game().encode())


def test_files_joined_in_different_encodings_keep_their_names():
    parts = [("علي", "utf-8-sig"), ("زينب", "cp1256"), ("José", "latin-1"), ("نور", "utf-8-sig")]
    data = b"".join(game(White=name).encode(encoding) for name, encoding in parts)
    assert [names(match)[0] for match in read_pgn(data)] == [name for name, _ in parts]


@pytest.mark.parametrize(
    ("bad", "move", "cause"),
    [
        ("1. e4 e5 2. Ke3 1-0", "2. Ke3", "cannot_move_there"),
        ("1. e4 f6 2. Qh5+ a6 1-0", "2... a6", "must_answer_check"),
        ("1. Nf3 a6 2. d4 a5 3. Nd2 *", "3. Nd2", "ambiguous"),
        ("1. e4 Sf6 *", "1... Sf6", "unreadable"),
        ("1. e4 -- 2. d4 *", "1... --", "null_move"),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "3. a3", "match_over"),
        ("1. e4 e5 {never closed 2. Nf3 *", "1... e5", "unclosed_comment"),
        ("1. e4 (1. d4 e5 2. Nf3 *", "1. e4", "unclosed_variation"),
        ("1. e4 " + "(" * 201 + ")" * 201 + " *", "1. e4", "too_deep"),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n*', "", "bad_position"),
        ('[FEN "4k3/8/8/8/8/8/8/3QK3 w - - 0 1\n*', "", "bad_tag"),
        ('[Variant "Chess960"]\n1. e4 *', "", "variant"),
    ],
)
def test_a_bad_game_is_named_and_the_others_still_load(bad, move, cause):
    good = game("{start} " + MATE)
    first, error, last = read_pgn(good + game(bad, White="Ali", Black="Huda") + good)

    assert first.position() == last.position() == MATED
    assert error.reason == "bad_game"
    facts = {"number": 2, "white": "Ali", "black": "Huda", "move": move, "cause": cause}
    assert error.facts.items() >= facts.items()


def test_games_without_tags_or_results_are_told_apart():
    text = "1. e4 e5\n\n1. d4 d5 1-0\n1. c4\n" + game("") + game("1. Nf3")
    assert [actions(match)[:1] for match in read_pgn(text)] == [
        ["e2e4"],
        ["d2d4"],
        ["c2c4"],
        [],
        ["g1f3"],
    ]


@pytest.mark.parametrize(
    ("text", "winners", "reason"),
    [
        (game("1. e4 1-0"), (0,), "resign"),
        (game("1. e4", Result="0-1"), (1,), "resign"),
        (game("1. e4 ½-½", Result="*"), (), "agreement"),
        (game("1. f3 e5 2. g4 Qh4# *"), (1,), "checkmate"),
        (game(SHUFFLE * 4 + "1/2-1/2"), (), "fivefold_repetition"),
        (game(SHUFFLE * 4 + "0-1"), (1,), "resign"),
    ],
)
def test_a_game_keeps_its_result(text, winners, reason):
    result = only(text).result
    assert (result.winners, result.reason) == (winners, reason)


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        (game(SHUFFLE * 5 + "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7# 1-0"), 27),
        (game("Kxd1 Kd8 Ke1 1-0", FEN="4k3/8/8/8/8/8/8/3qK3 w - - 0 1"), 3),
        (game("Rd2 Kf8 Rd3 1-0", FEN="4k3/8/8/8/8/8/8/3RK3 w - - 149 99"), 3),
    ],
)
def test_a_game_that_ran_on_past_an_automatic_draw_keeps_its_moves_and_result(text, plies):
    match = only(text)
    for kept in (match, Match.loads(match.dumps()), Match.loads(write_pgn(match))):
        assert (len(kept.view(0).table["san"]), kept.result.winners) == (plies, (0,))


def test_a_fen_alone_and_one_with_stale_castling_rights_load():
    assert Match.loads(f" {MATED}\n").result.reason == "checkmate"
    match = only(game("*", FEN="4k3/8/8/8/8/8/8/4K2R b KQkq - 0 7"))
    assert match.position() == "4k3/8/8/8/8/8/8/4K2R b K - 0 7"


def test_a_set_up_with_black_to_move_and_a_clock_is_written_in_full():
    position = "4k3/8/8/8/8/8/4P3/4K2R b K - 0 7"
    match = Match.new("chess", options={"clock": "3+2"}, position=position)
    for action in ("e8d8", "offer_draw", "e1g1"):
        match.play(action)
    match.play("flag", ms=200_000)

    assert write_pgn(match) == (
        '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n'
        '[White "?"]\n[Black "?"]\n[Result "1-0"]\n'
        f'[FEN "{position}"]\n[SetUp "1"]\n[Termination "time forfeit"]\n[TimeControl "180+2"]\n'
        "\n7... Kd8 8. O-O 1-0\n\n"
    )


@pytest.mark.parametrize("name", ['a"] [Result "0-1', "back\\", "<b>{x}</b>;(", "\u202eعلي"])
def test_a_name_stays_text(name):
    match = played(Match.new("chess", players=[Player(name), Player('x"]\n\n1. d4')]), 6)

    assert names(only(write_pgn(match).encode())) == [name.lstrip("\u202e"), 'x"]  1. d4']
    assert by_python_chess(match).headers["Result"] == "*"
    assert by_python_chess(match).end().board().fen() == match.position()


def test_python_chess_reads_whole_random_games():
    for seed in range(3):
        match = played(Match.new("chess"), seed=seed)
        found = by_python_chess(match)
        assert [move.uci() for move in found.mainline_moves()] == actions(match)
        assert found.headers["Result"] == found.end().board().result()
        assert max(map(len, write_pgn(match).splitlines())) < 80


def test_games_are_read_one_at_a_time(monkeypatch):
    read, original = [], files._transcript
    monkeypatch.setattr(files, "_transcript", lambda *game: read.append(1) or original(*game))
    next(read_pgn(game() * 1000))
    assert read == [1]


@pytest.mark.parametrize("data", [b"", "hello", "{only a comment}", b"\x89PNG\r\n\x1a\n\0", None])
def test_what_holds_no_game_is_unreadable(data):
    assert only(data).reason == "unreadable"


def test_sizes_past_the_limits_are_refused():
    assert only(b" " * (files.MAX_FILE + 1)).reason == "too_large"
    assert only(SHUFFLE * (pgn.MAX_PLIES // 4 + 1)).facts["cause"] == "too_long"


PIECES = [
    *MATE.split(),
    *'{ } ( ) [ ] " ; % $ \\ * -- O-O e8=Q 1... 99999999999999999999. ٣ ² \ud800'.split(),  # noqa: SIM905
    *("\n", '[Event "x"]', '[FEN "', fen.START, MATED, '"]', '[Result "0-1"]'),
]


@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join))
def test_any_input_gives_matches_or_our_own_error(data):
    found = list(read_pgn(data))
    assert found
    for match in found:
        if not isinstance(match, RecordError):
            assert only(write_pgn(match).encode()).position() == match.position()
    with contextlib.suppress(RecordError):
        Match.loads(data)


@given(st.data())
def test_a_damaged_file_gives_matches_or_our_own_error(data):
    text = game("1. e4 {a} e5 (1... c5 $1) 2. Nf3 1-0", FEN=fen.START).encode() * 2
    start = data.draw(st.integers(0, len(text)))
    damaged = text[:start] + data.draw(st.binary(max_size=3)) + text[start + 3 :]
    assert any(isinstance(found, Match) for found in read_pgn(damaged))
