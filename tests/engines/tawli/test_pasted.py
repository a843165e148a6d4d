"""IDs inside the text that people paste, and XGIDs against GNU Backgammon's reading of them."""

import json
import random
import re
import subprocess
from urllib.parse import quote

import pytest

from joodi import Match, RecordError
from support.tawli.oracle import find_gnubg
from tests.playouts import played

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:0:0:10"
BOARD, MATCH = "4HPwATDgc/ABMA", "cIkKAAAAAAAE"
ID = f"{BOARD}:{MATCH}"


def opened(text):
    return Match.new("tawli", options={"variant": "cube", "dice": "typed"}, position=text)


@pytest.mark.parametrize(
    "text",
    [
        XGID,
        XGID.removeprefix("XGID="),
        XGID.removesuffix(":10"),
        XGID.replace("XGID=", "xgid: "),
        XGID.replace("--", "—"),
        f'شنو تلعب؟ "\u200e{XGID}".',
        f"{XGID}\n\nX:Player 1   O:Player 2\nScore is X:0 O:0. Unlimited Game\n +13-14-15-+",
        f"https://example.org/position?id={quote(XGID)}&side=1",
        f"{XGID}\nGNUbg ID: {ID}",
        *(f"{label}{ID}" for label in ("GNU Backgammon ID: ", "GNUBGID=", "set gnubgid ", "ID ")),
        f"Match ID: {MATCH}\nPosition ID: {BOARD}",
        f"Position ID: {BOARD}, Match ID: {MATCH}.",
        f"Positions-ID: {BOARD}\nPartie-ID: {MATCH}",
        f"[12/03/2024, 21:15] AbuMohammed123: Congratulation `{ID}`",
        f"https://example.org/?gnubgid={quote(ID, safe='')}",
    ],
)
def test_an_id_is_found_in_what_surrounds_it(text):
    match = opened(text)
    assert match.position() == Match.loads(match.dumps()).position() == ID
    assert (match.turn, match.view(0).table["dice"]) == (1, [5, 2])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ID}\n4HPwATDgc/ABMA:cAkXAAAAAAAE", "several"),
        (f"{XGID} jM/gDQDYzeAJIA", "several"),
        (f"{XGID} {XGID.replace(':52:', ':61:')}", "several"),
        (f"Look: {ID[:-2]}", "unreadable"),
        (f"Position ID: {BOARD} Match ID: {MATCH[1:]}", "unreadable"),
        (XGID[:40], "xgid"),
        (XGID[:20], "xgid"),
        (XGID.replace("----B", "---B"), "xgid"),
        (XGID.replace("=-b", "=Ab"), "xgid"),
        (XGID.replace("C", "D"), "checkers"),
        (XGID.replace(":52:", ":72:"), "dice"),
        (XGID.replace(":52:", ":B:"), "beaver"),
    ],
)
def test_an_id_is_never_half_read(text, expected):
    with pytest.raises(RecordError) as refused:
        opened(text)
    assert refused.value.facts.get("fault", refused.value.reason) == expected


def xgids(count):
    """Boards from play, each with a cube, a score and a turn picked at random."""
    pick = random.Random(1)
    steps = played(Match.new("tawli", seed="x", options={"target": 5})).steps
    for state in pick.sample([each.state for each in steps if not each.state.ending], count):
        lower, upper = state.board.mine, state.board.theirs
        counts = [-upper[25], *(lower[p] - upper[25 - p] for p in range(1, 25)), lower[25]]
        board = "".join(chr(64 + n if n > 0 else 96 - n) if n else "-" for n in counts)
        turn, length, cube = pick.choice((1, -1)), pick.choice((0, 7, 11)), pick.choice((0, 0, 1))
        scores = [pick.randrange(4) if length else 0 for _ in range(2)]
        rule = 0 if length else pick.randrange(4)
        dice = pick.choice(("00", "52", "16", "33", "D"))
        owner = cube and (turn if dice == "D" else pick.choice((1, -1)))
        if length and not cube and dice != "D" and pick.random() < 0.4:
            scores[pick.randrange(2)], rule = length - 1, pick.randrange(2)
        fields = (board, cube, owner, turn, dice, *scores, rule, length, 10)
        yield "XGID=" + ":".join(map(str, fields))


SCRIPT = """
import json, gnubg
gnubg.command("set confirm default no")  # or it swaps the players, to have player 1 on roll
read = []
for xgid in json.load(open("xgids.json")):
    for command in ("set player 0 human", "set xgid " + xgid, "set jacoby off"):
        gnubg.command(command)
    if ":D:" in xgid:  # it steps back to before the double
        gnubg.command("double")
    read.append(gnubg.gnubgid())
json.dump(read, open("read.json", "w"))
"""


def gnubg(folder, *arguments, typed=""):
    if find_gnubg() is None:
        pytest.skip("gnubg is not installed")
    command = [find_gnubg(), "-t", "-q", "-r", *arguments]
    return subprocess.run(
        command, cwd=folder, input=typed, capture_output=True, text=True, check=True, timeout=60
    ).stdout


def test_xgids_are_read_as_gnubg_reads_them(tmp_path):
    given = list(xgids(200))
    (tmp_path / "xgids.json").write_text(json.dumps(given))
    (tmp_path / "script.py").write_text(SCRIPT)
    gnubg(tmp_path, "-p", "script.py")
    theirs = json.loads((tmp_path / "read.json").read_text())
    assert len(theirs) == 200
    assert [opened(each).state for each in given] == [opened(each).state for each in theirs]


def test_the_board_that_gnubg_prints_is_read(tmp_path):
    printed = gnubg(tmp_path, typed=f"set xgid {XGID}\n")
    diagram = re.search(r" GNU Backgammon  Position ID.*?\n\n", printed, re.DOTALL)[0]
    assert "|BAR|" in diagram
    assert opened(diagram).position() == ID
