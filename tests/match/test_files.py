"""What an export says of a match, and what an import makes of it."""

import pytest

from joodi import Match, read_pgn, write_pgn
from joodi.match import Player
from joodi.match.files import is_imported, play_on, write_file
from tests.playouts import played

QUEEN = "4k3/8/8/8/8/8/8/3QK3 w - - 0 1"
SHUFFLE = "g1f3 g8f6 f3g1 f6g8 " * 2
ON_TIME = (
    '[Event "Blitz"]\n[Site "Basra"]\n[Date "2020.01.02"]\n[White "Ali"]\n[WhiteElo "1500"]\n'
    '[Termination "Time forfeit"]\n[ECO "C20"]\n\n1. e4 e5 1-0'
)


def tags(text):
    return dict(line[1:-2].split(' "') for line in text.splitlines() if line.startswith("["))


@pytest.mark.parametrize(
    ("told", "result", "reason"),
    [
        ("Time forfeit", "1-0", "flag"),
        ("Ali won on time", "1-0", "flag"),
        ("Game drawn by timeout vs insufficient material", "1/2-1/2", "flag"),
        ("Time Lord won by resignation", "0-1", "resign"),
        ("Normal", "0-1", "resign"),
        ("Normal", "1/2-1/2", "agreement"),
        ("Game drawn by repetition", "1/2-1/2", "threefold_repetition"),
        ("Game drawn by 50-move rule", "1/2-1/2", "fifty_moves"),
        ("Ali won - game abandoned", "1-0", "abandoned"),
        ("adjudication", "1/2-1/2", "adjudication"),
        ("Rules infraction", "0-1", "rules_infraction"),
        ("emergency", "0-1", "stated"),
    ],
)
def test_an_import_ends_as_its_file_says(told, result, reason):
    match = Match.loads(f'[Termination "{told}"]\n1. e4 e5 {result}')
    assert match.result.reason == reason
    assert Match.loads(match.dumps()).result == Match.loads(write_pgn(match)).result == match.result
    assert tags(write_pgn(match))["Termination"] == told


def test_the_tags_of_an_import_do_not_name_an_ending_that_is_played_here():
    match = Match.loads(ON_TIME)
    match.rewind(1)
    match.play("resign")
    assert match.result.reason == "resign"
    assert "Termination" not in tags(write_pgn(match))


@pytest.mark.parametrize(
    ("position", "log", "reason"),
    [
        (QUEEN, "resign", "resign"),
        (QUEEN, "flag", "flag"),
        (None, "e2e4 flag", "flag"),
        (None, "offer_draw decline_draw e2e4 resign", "resign"),
        (None, "offer_draw accept_draw", "agreement"),
        (None, SHUFFLE + "claim_draw", "threefold_repetition"),
        (None, SHUFFLE + "offer_draw accept_draw", "agreement"),
    ],
)
def test_our_own_export_comes_back_with_its_result(position, log, reason):
    match = Match.new("chess", options={"clock": "5+0"}, position=position)
    for action in log.split():
        match.play(action, ms=300_000 if action == "flag" else 0)
    again = Match.loads(write_pgn(match))
    assert (again.result, again.position()) == (match.result, match.position())
    assert again.result.reason == reason


def test_a_stated_win_stands_but_a_resignation_played_here_may_draw():
    assert Match.loads(f'[FEN "{QUEEN}"]\n0-1').result.winners == (1,)
    match = Match.loads(QUEEN)
    match.play("resign")
    assert match.result.winners == ()


def test_a_file_gives_the_record_that_version_1_0_made_of_it():
    assert Match.loads(ON_TIME).dumps() == (
        '{"format":1,"id":"d7bb4b4c2b42","game":"chess","rules":1,"players":[["Ali",0],["",0]],"o'
        'ptions":{"variant":"standard","clock":"none","run_on":false},"position":null,"seed":"c9b'
        '9e5479bf5a013","handed":false,"tags":{"Event":"Blitz","Site":"Basra","Date":"2020.01.02"'
        ',"WhiteElo":"1500","Termination":"Time forfeit","ECO":"C20"},"log":[[0,"e2e4",0],[1,"e7e'
        '5",0],[1,"resign",0]]}'
    )


def test_an_export_names_the_bot_and_the_day():
    match = Match.new("chess", players=[Player("\u202eAli\u2069"), Player(bot=3)])
    alone = tags(write_pgn(match))
    assert (alone["White"], alone["Black"]) == ("Ali", "Joodi level 3 (computer)")
    given = tags(write_file("chess", match, names=["\u2067علي\u2069", ""], date=(2025, 3, 9)))
    assert given == {**alone, "White": "علي", "Date": "2025.03.09"}


@pytest.mark.parametrize(("text", "date"), [(ON_TIME, "2020.01.02"), ("1. e4 1-0", "????.??.??")])
def test_an_import_is_not_given_the_day_on_which_it_was_read(text, date):
    assert tags(write_file("chess", Match.loads(text), date=(2025, 3, 9)))["Date"] == date


def test_extra_tags_are_in_ascii_order_without_direction_marks():
    (match,) = read_pgn('[annotator "\u202ex"]\n' + ON_TIME)
    written = tags(write_pgn(match))
    assert list(written)[7:] == ["ECO", "Termination", "WhiteElo", "annotator"]
    assert written["annotator"] == "x"


def test_a_mat_file_names_the_bot_and_the_day():
    match = played(Match.new("tawli", players=[Player("A\u202eli"), Player(bot=2)]), 4)
    lines = write_file("tawli", match, date=(2025, 3, 9)).splitlines()
    assert lines[0] == '; [EventDate "2025.03.09"]'
    assert " ".join(lines[5].split()) == "Ali : 0 Joodi level 2 computer : 0"


def test_playing_on_makes_a_new_match_without_the_tags_of_the_old():
    old = Match.loads(ON_TIME)
    new = play_on(old, 1)
    assert (new.position(), new.result, new.players) == (old.position(1), None, old.players)
    assert (is_imported(old.record), is_imported(new.record), new.id == old.id) == (
        True,
        False,
        False,
    )
    assert set(tags(write_pgn(new)).values()) == {"?", "????.??.??", "Ali", "*"}
    assert new.record.rules == Match.new("chess").record.rules


@pytest.mark.parametrize("game", ["dominoes", "tawli"])
def test_playing_on_keeps_the_deal_and_the_dice(game):
    old = played(Match.new(game, seed="a"), 12)
    for at, step in enumerate(old.steps):
        if not old.view(None, at).chance:
            assert play_on(old, at).state == step.state
