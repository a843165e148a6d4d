import json
import subprocess
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from joodi import Match, RecordError
from joodi.engines.tawli import VARIANTS
from joodi.engines.tawli.gnubg_id import read_match, write_match
from support.probes.tawli import check_pieces
from support.tawli.oracle import find_gnubg
from tests.engines.tawli.tables import STANDARD, after, checkers, moves, seen, table, typed
from tests.playouts import played, short_match

BOARD, MATCH = "4HPwATDgc/ABMA", "cAkXAAAAAAAE"


def opened(position, variant="standard"):
    return Match.new("tawli", options={"variant": variant, "dice": "typed"}, position=position)


def changed(**fields):
    return f"{BOARD}:{write_match(read_match(MATCH)._replace(**fields))}"


def fault(open_it):
    with pytest.raises(RecordError) as refused:
        open_it()
    return refused.value.facts.get("fault", refused.value.reason)


@pytest.mark.parametrize(
    "text",
    [
        f" {BOARD}:{MATCH}\r\n",
        f"\ufeff\u200f{BOARD} : {MATCH}\u200e",
        f"{BOARD}\n{MATCH}",
        f"GNUbg ID: {BOARD}:{MATCH}",
        f" GNU Backgammon  Position ID: {BOARD}\n                 Match ID   : {MATCH}",
    ],
)
def test_an_id_is_read_as_people_paste_it(text):
    match = opened(text)
    assert (match.turn, seen(match)["dice"], checkers(match, 0)) == (1, [6, 5], STANDARD)
    assert match.position() == f"{BOARD}:{MATCH}"


def test_a_position_id_alone_has_seat_0_to_roll():
    assert (opened(BOARD).turn, opened(BOARD).chance) == (0, "roll")


def test_the_match_length_of_an_id_holds_and_a_money_game_takes_the_option():
    longer = seen(opened(changed(length=11, first_score=9)))
    assert (longer["target"], longer["money"]) == (11, False)
    assert (seen(opened(changed()))["target"], seen(opened(changed()))["money"]) == (3, True)


def test_gnubg_reads_our_id_and_writes_the_same_one_after_a_redouble(tmp_path):
    if find_gnubg() is None:
        pytest.skip("gnubg is not installed")
    fields = {"phase": "cube", "mover": 1, "cube": 2, "owner": 1, "scores": [3, 1], "length": 7}
    match = table(STANDARD, {**STANDARD, 24: 1, "bar": 1}, (), "cube", **fields)
    (tmp_path / "script.py").write_text(
        "import json, gnubg\n"
        "gnubg.command('set player 0 human')\n"
        f"gnubg.command('set gnubgid {match.position()}')\n"
        "read = [gnubg.cubeinfo(), gnubg.board()]\n"
        "gnubg.command('double')\n"
        "json.dump([*read, gnubg.gnubgid()], open('read.json', 'w'))\n"
    )
    command = [find_gnubg(), "-t", "-q", "-r", "-p", "script.py"]
    subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True, check=True, timeout=60)

    cube, board, doubled = json.loads((tmp_path / "read.json").read_text())

    keys = ("cube", "cubeowner", "move", "matchto", "score")
    assert [cube[key] for key in keys] == [2, 1, 1, 7, [3, 1]]
    assert [side[24] for side in board] == [0, 1]
    assert after(match, "double").position() == doubled


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "unreadable"),
        (f"{BOARD[:-1]}:{MATCH}", "unreadable"),
        (f"{BOARD}:{MATCH}A", "unreadable"),
        (f"{BOARD}:////////////", "unreadable"),
        ("x" * 3000, "too_large"),
        ("//////////////", "checkers"),
        ("AAAAAAAAAAAAAA", "finished"),
        (changed(first_die=7), "dice"),
        (changed(second_die=0), "dice"),
        (changed(cube_power=1, owner=0), "cube"),
        (changed(owner=2), "cube"),
        (changed(game=4, second_score=1), "cube"),
        (changed(turn=0), "phase"),
        (changed(resigned=1), "phase"),
        (changed(game=2), "phase"),
        (changed(length=5, first_score=5), "scores"),
        (changed(length=65), "scores"),
        (changed(length=5, crawford=1), "crawford"),
    ],
)
def test_an_impossible_id_is_refused_with_its_fault(text, expected):
    assert fault(lambda: opened(text)) == expected


SHUT = {"bar": 1, **dict.fromkeys(range(1, 7), 2)}


@pytest.mark.parametrize(
    ("variant", "mine", "theirs", "fields", "expected"),
    [
        ("standard", {6: 15, 5: 1}, {6: 1}, {}, "checkers"),
        ("standard", {6: 1}, {19: 1}, {}, "shared_point"),
        ("standard", {6: 1}, {6: 1}, {"pins": [[6], []]}, "pins"),
        ("standard", SHUT, SHUT, {}, "stuck"),
        ("standard", {6: 1}, {6: 1}, {"phase": "opening"}, "phase"),
        ("standard", {6: 1}, {6: 1}, {"phase": "cube"}, "cube"),
        ("cube", {6: 1}, {6: 1}, {"cube": 2}, "cube"),
        ("cube", {6: 1}, {6: 1}, {"cube": 3, "owner": 0}, "cube"),
        ("cube", {6: 1}, {6: 1}, {"cube": 2, "owner": 1, "phase": "answer"}, "cube"),
        ("mahbousa", {"bar": 1}, {6: 1}, {}, "bar"),
        ("mahbousa", {6: 1}, {19: 1}, {}, "pins"),
        ("mahbousa", {6: 2}, {19: 1}, {"pins": [[6], []]}, "pins"),
        ("mahbousa", {6: 1}, {19: 1}, {"pins": [[6], [19]]}, "pins"),
        ("mahbousa", {1: 1}, {24: 1}, {"pins": [[], [24]]}, "finished"),
        ("thirty_one", {24: 13, 12: 2}, {24: 15}, {}, "runner"),
        ("thirty_one", {6: 1}, {19: 1, 2: 1}, {}, "shared_point"),
    ],
)
def test_an_impossible_board_is_refused_with_its_fault(variant, mine, theirs, fields, expected):
    assert fault(lambda: table(mine, theirs, (), variant, **fields)) == expected


def test_json_stands_in_where_an_id_would_let_the_mover_double_after_all():
    match = after(typed("cube", "6-5"), "24/13", "roll")
    assert json.loads(match.position())["phase"] == "roll"
    assert opened(match.position(), "cube").chance == "roll"


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_moment_of_a_match_is_read_back_as_it_stood(variant):
    match = played(short_match("tawli", variant))
    rules = match.rules
    for step in match.steps:
        again = rules.read_position(rules.write_position(step.state))
        ours, theirs = rules.table(step.state, 0), rules.table(again, 0)
        assert {key for key in ours if ours[key] != theirs[key]} <= {"last", "opening", "round"}
        assert (rules.turn(again), rules.result(again)) == (rules.turn(step.state), step.result)


SMALL = st.integers(-1, 8)
SIDES = st.dictionaries(st.sampled_from(["bar", "1", "2", "6", "19", "23", "24"]), SMALL)
JUNK = st.recursive(st.none() | st.booleans() | SMALL | st.text(max_size=3), st.lists, max_leaves=4)
PAIR = st.lists(SMALL, min_size=2, max_size=2)
FIELDS = st.fixed_dictionaries(
    {"checkers": st.lists(SIDES, min_size=2, max_size=2) | JUNK},
    optional={
        "phase": st.sampled_from(["opening", "cube", "answer", "roll", "move", "over"]) | JUNK,
        **dict.fromkeys(["dice", "scores", "pins"], PAIR | JUNK),
        **dict.fromkeys(["mover", "cube", "owner", "length", "crawford"], JUNK),
    },
)
IDS = st.tuples(st.binary(min_size=10, max_size=10), st.integers(0, 2**24)).flatmap(
    lambda both: st.sampled_from(
        [
            f"{b64encode(both[0]).decode()[:14]}:{MATCH}",
            f"{BOARD}:{b64encode(both[1].to_bytes(9, 'little')).decode()}",
        ]
    )
)


@pytest.mark.parametrize("variant", VARIANTS)
@given(text=st.text() | IDS | FIELDS.map(json.dumps))
def test_any_text_is_a_playable_position_or_is_refused(variant, text):
    try:
        match = Match.new("tawli", seed="fuzz", options={"variant": variant}, position=text)
    except RecordError:
        return
    check_pieces(match.state)
    if not match.result:
        match.play(moves(match)[0])
