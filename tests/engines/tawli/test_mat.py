"""What GNU Backgammon makes of our `.mat` files."""

import json
import subprocess

import pytest

from joodi import Match, RecordError
from joodi.engines.tawli.dice import is_turn
from joodi.engines.tawli.gnubg_id import write_board
from joodi.match import Player
from joodi.match.files import write_file
from support.tawli.oracle import find_gnubg
from tests.playouts import played

SCRIPT = """
import json, gnubg
gnubg.command("import mat match.mat")
json.dump(gnubg.match(analysis=0, boards=1, statistics=0), open("match.json", "w"))
"""
SEATS = {"X": 0, "O": 1}


@pytest.fixture
def imported(tmp_path):
    program = find_gnubg()
    if program is None:
        pytest.skip("gnubg is not installed")

    def run(match, **more):
        (tmp_path / "match.mat").write_text(write_file("tawli", match, **more), encoding="utf-8")
        (tmp_path / "script.py").write_text(SCRIPT)
        done = subprocess.run(
            [program, "-t", "-q", "-r", "-p", "script.py"],
            cwd=tmp_path,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
            timeout=60,
        )
        assert b"WARNING" not in done.stdout + done.stderr
        return json.loads((tmp_path / "match.json").read_text())

    return run


def our_actions(match):
    """A turn is its dice and the board before it, so the next turn shows that it was the same."""
    found = []
    for before, step in zip(match.steps, match.steps[1:]):
        if is_turn(step.action):
            found.append((step.seat, sorted(before.state.dice), write_board(before.state.board)))
        elif step.action in ("double", "take", "drop"):
            found.append((step.seat, step.action))
    return found


def their_actions(read):
    return [
        (SEATS[each["player"]], sorted(each["dice"]), each["board"])
        if each["action"] == "move"
        else (SEATS[each["player"]], each["action"])
        for game in read["games"]
        for each in game["game"]
    ]


def our_rounds(match):
    ends = [step.state for step in match.steps if step.state.ending]
    before = [(0, 0), *(state.scores for state in ends)]
    return [(scores, s.mover, s.ending.worth * s.cube) for scores, s in zip(before, ends)]


def their_rounds(read):
    infos = [game["info"] for game in read["games"]]
    return [((i["score-X"], i["score-O"]), SEATS[i["winner"]], i["points-won"]) for i in infos]


def backgammons(match):
    ends = [step.state for step in match.steps if step.state.ending]
    return [s.round for s in ends if s.ending.worth > 1 and any(s.board.theirs[19:])]


def first_match(wanted, options):
    matches = (played(Match.new("tawli", 2, f"mat {n}", options), seed=n) for n in range(200))
    return next(match for match in matches if wanted(match))


def test_gnubg_reads_the_same_moves_and_score(imported):
    match = first_match(lambda match: not backgammons(match), {})

    read = imported(match)

    assert read["match-info"]["match-length"] == 3
    assert their_actions(read) == our_actions(match)
    assert their_rounds(read) == our_rounds(match)


def test_gnubg_reads_the_date_and_the_moves_after_it(imported):
    match = first_match(lambda match: not backgammons(match), {})

    read = imported(match, date=(2024, 3, 12))

    assert read["match-info"]["date"] == [12, 3, 2024]
    assert their_actions(read) == our_actions(match)


def test_gnubg_reads_doubles_takes_drops_and_the_crawford_round(imported):
    def wanted(match):
        actions = {step.action for step in match.steps}
        return {"take", "drop"} <= actions and any(step.state.crawford for step in match.steps)

    match = first_match(wanted, {"variant": "cube", "target": 7})

    read = imported(match)

    assert their_actions(read) == our_actions(match)
    assert their_rounds(read) == our_rounds(match)
    ends = [step.state for step in match.steps if step.state.ending]
    assert [bool(game["info"].get("crawford")) for game in read["games"]] == [
        s.crawford for s in ends
    ]


def test_gnubg_stops_reading_where_its_3_for_a_backgammon_would_end_the_match(imported):
    match = first_match(lambda match: 1 in backgammons(match), {})
    scores, winner, points = our_rounds(match)[0]

    read = imported(match)

    assert points == 2
    assert their_rounds(read) == [(scores, winner, 3)]
    assert their_actions(read) == our_actions(match)[: len(their_actions(read))]


def test_gnubg_counts_a_backgammon_as_3_but_takes_the_next_rounds_score_from_the_file(imported):
    match = first_match(lambda match: backgammons(match) == [1], {"target": 5})
    ours = our_rounds(match)

    read = imported(match)

    assert (ours[0][2], their_rounds(read)[0][2]) == (2, 3)
    assert [each[:2] for each in their_rounds(read)] == [each[:2] for each in ours]
    assert their_actions(read) == our_actions(match)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("أم علي", "أم علي"),
        ("", "Player 1"),
        ('a: 7\n Game 9; "b", c', "a 7 Game 9 b c"),
        ("ع" * 40, "ع" * 15),
        ("Game 2 Wins 5 point match", "Game 2 Wins 5 point match"),
    ],
)
def test_a_name_stays_a_name(imported, name, expected):
    match = played(Match.new("tawli", seed="names", players=[Player(name), Player("Zaid")]), 9)
    match.play("resign")

    read = imported(match)

    assert [read["match-info"][side]["name"] for side in SEATS] == [expected, "Zaid"]
    assert their_actions(read) == our_actions(match)


@pytest.mark.parametrize(
    ("more", "what"),
    [
        ({"options": {"variant": "mahbousa"}}, "variant"),
        ({"options": {"variant": "thirty_one"}}, "variant"),
        ({"position": "4P9gBgDw/yEAIA:cAkXAAAAAAAE"}, "position"),
    ],
)
def test_what_the_format_cannot_hold_is_refused(more, what):
    with pytest.raises(RecordError, match="not_in_mat") as refusal:
        write_file("tawli", Match.new("tawli", **more))
    assert refusal.value.facts == {"what": what}
