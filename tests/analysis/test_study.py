import json

import pytest

from joodi import IllegalAction, Match, RecordError
from joodi.analysis.study import Study
from joodi.analysis.worth import Scale, worth_text
from joodi.coach.verdict import Line
from joodi.match.link import ROUTE, write_link
from tests.playouts import played, short_match

CUBE_ID = "4HPwATDgc/ABMA:QQkAAAAAAAAA"  # the start, with the cube at 2


def actions(study):
    return [step.action for step in study.match.steps[1:]]


def chess(*moves):
    study = Study.new("chess")
    for move in moves:
        study.play(move)
    return study


def test_the_lines_own_move_goes_on_along_it():
    study = chess("e2e4", "e7e5", "g1f3")
    study.go(1)
    study.play("e7e5")
    assert (actions(study), study.cursor, study.aside) == (["e2e4", "e7e5", "g1f3"], 2, None)


def test_another_move_starts_a_side_line_and_the_first_line_comes_back_whole():
    study = chess("e2e4", "e7e5", "g1f3")
    study.go(2)
    study.play("f2f4")
    study.go(1)
    study.play("c7c5")
    assert actions(study) == ["e2e4", "c7c5"]
    study = Study.restored("chess", json.loads(json.dumps(study.plain())))
    assert (actions(study), study.cursor) == (["e2e4", "c7c5"], 2)
    study.resume()
    assert (actions(study), study.cursor, study.aside) == (["e2e4", "e7e5", "g1f3"], 1, None)


def test_an_illegal_move_changes_nothing():
    study = chess("e2e4", "e7e5")
    study.go(1)
    with pytest.raises(IllegalAction):
        study.play("e7e4")
    assert (actions(study), study.cursor, study.aside) == (["e2e4", "e7e5"], 1, None)


def test_a_match_comes_without_its_clock_offers_and_resignation():
    match = Match.new("chess", options={"clock": "5+0"})
    for action in ("e2e4", "offer_draw", "e7e5", "g1f3", "resign"):
        match.play(action)
    study = Study.of(match, at=3)
    assert (actions(study), study.cursor) == (["e2e4", "e7e5", "g1f3"], 2)
    assert study.match.result is None
    assert study.match.view(0).clocks is None


@pytest.mark.parametrize("variant", ["standard", "cube", "mahbousa", "thirty_one"])
def test_a_tawli_link_opens_with_its_rolls_and_further_ones_are_typed(variant):
    match = played(Match.new("tawli", seed="a", options={"variant": variant}), 12)
    study = Study.pasted(
        "tawli", f"look https://x.example/{ROUTE}{write_link(match.record)}", "standard"
    )
    assert study.match.position() == match.position()
    assert (study.variant, study.match.rules.typed_in()) == (variant, True)


def test_an_id_opens_in_the_variant_that_it_fits():
    assert Study.pasted("tawli", CUBE_ID, "standard").variant == "cube"
    assert Study.pasted("tawli", "4HPwATDgc/ABMA", "standard").variant == "standard"


def test_a_pasted_game_stands_at_its_end():
    study = Study.pasted("chess", "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0", "standard")
    assert (study.cursor, study.match.result.winners) == (7, (0,))


def test_a_pasted_game_may_run_past_an_automatic_draw():
    dance = " ".join(f"{2 * n + 1}. Nf3 Nf6 {2 * n + 2}. Ng1 Ng8" for n in range(4))
    study = Study.pasted("chess", f"{dance} 9. e4 *", "standard")
    assert actions(Study.restored("chess", study.plain()))[-1] == "e2e4"


@pytest.mark.parametrize("game", ["chess", "tawli"])
def test_nonsense_and_another_games_link_are_refused(game):
    for text in ("hello", ROUTE + write_link(short_match("dominoes", seed="a").record)):
        with pytest.raises(RecordError):
            Study.pasted(game, text, "standard")


@pytest.mark.parametrize("plain", [None, 3, [], [["1. e4", 1]], [[7, "x"]], [["{}", 0]]])
def test_a_damaged_note_gives_a_new_board(plain):
    assert Study.restored("chess", plain).match.position() == Match.new("chess").position()


def test_chess_is_valued_for_white_and_tawli_for_the_mover():
    pawns, points = Scale(1, True), Scale(3, False)
    assert worth_text(Line([], 0.84), 1, pawns) == "−0.8"
    assert worth_text(Line([], 0.02), 1, pawns) == "0.0"
    assert worth_text(Line([], 99, mate=2), 1, pawns) == "#−2"
    assert worth_text(Line([], 0.1234), 1, points) == "+0.123"
