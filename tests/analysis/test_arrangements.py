import json

import chess
import pytest

from joodi import IllegalAction, RecordError
from joodi.analysis.arrangement import MOVE, REMOVE
from joodi.analysis.plugin import analysis_for
from joodi.analysis.study import Study


def arranged(game, position=None, variant="standard"):
    return analysis_for(game).arrange(Study.new(game, position, variant).match, 0)


def tap(arrangement, tool, *places):
    arrangement.choose(tool)
    for place in places:
        arrangement.tap(place)


def opened(game, arrangement):
    return Study.new(game, arrangement.position(), arrangement.variant).match


def test_pieces_are_put_moved_and_removed_and_a_side_has_one_king():
    pieces = arranged("chess")
    pieces.clear()
    tap(pieces, "K", "a1", "e1")
    tap(pieces, "k", "e8")
    tap(pieces, "R", "h1", "b2")
    tap(pieces, REMOVE, "b2")
    tap(pieces, MOVE, "c3", "e8", "d8")
    pieces.turn = 1
    assert opened("chess", pieces).position() == "3k4/8/8/8/8/8/8/4K2R b K - 0 1"
    pieces.allow("K", False)
    assert chess.Board(pieces.position()).castling_rights == 0


def test_an_untouched_position_keeps_its_rights_and_its_capture_en_passant():
    text = "r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 20"
    assert arranged("chess", text).position() == text


def test_a_board_without_kings_names_its_fault():
    pieces = arranged("chess")
    pieces.clear()
    with pytest.raises(RecordError) as refused:
        opened("chess", pieces)
    assert refused.value.facts["fault"] == "kings"


def test_checkers_are_added_moved_and_put_on_the_bar():
    checkers = arranged("tawli")
    with pytest.raises(IllegalAction):
        tap(checkers, "0", "point:5")
    tap(checkers, MOVE, "point:24", "point:5", "point:1", "bar:0")
    tap(checkers, REMOVE, "point:6")
    checkers.turn = 1
    view = opened("tawli", checkers).view(None)
    assert [view.table["points"][0][point - 1] for point in (24, 6, 5)] == [1, 4, 1]
    assert (view.table["bar"], view.table["off"], view.turn) == ([0, 1], [1, 0], 1)


def test_in_mahbousa_a_checker_pins_a_lone_one():
    checkers = arranged("tawli")
    checkers.choose_variant("mahbousa")
    tap(checkers, MOVE, "point:1", "point:10", "point:24", "point:10")
    match = opened("tawli", checkers)
    assert match.view(None).table["pins"] == [[], [15]]
    assert analysis_for("tawli").arrange(match, 0).board == checkers.board


def test_the_cubes_owner_is_asked_whether_to_double():
    checkers = arranged("tawli")
    checkers.choose_variant("cube")
    checkers.owner = 0
    assert opened("tawli", checkers).view(0).moves == ["double", "roll"]
    checkers.owner = 1
    assert opened("tawli", checkers).chance == "roll"


@pytest.mark.parametrize(("game", "place"), [("chess", "e2"), ("tawli", "point:6")])
def test_an_arrangement_is_restored_but_not_from_damage(game, place):
    changed, fresh = arranged(game), arranged(game)
    tap(changed, REMOVE, place)
    for damage in (None, [], ["x", 0, ""], [["0" * 16] * 26, 0, None, "standard"]):
        fresh.restore(damage)
    assert fresh.position() == arranged(game).position() != changed.position()
    fresh.restore(json.loads(json.dumps(changed.plain())))
    assert fresh.position() == changed.position()
