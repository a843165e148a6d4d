"""Positions that GNU Backgammon answered."""

import json

import pytest

from joodi import Match
from joodi.engines.tawli.gnubg_id import write_board
from joodi.engines.tawli.turn import Turn
from tests.cases import case


@pytest.fixture(scope="module")
def cases():
    found = [json.loads(line) for line in case("tawli/moves.jsonl").read_text().splitlines()]
    assert any(each.get("plays") and len(each["outcomes"]) <= 12 for each in found)
    return found


def outcome(match, action):
    mover = match.turn
    state = match.rules.apply(match.state, mover, action)
    return write_board(state.board_of(mover))


def test_the_listed_moves_have_exactly_gnubgs_outcomes(cases):
    for each in cases:
        match = Match.new("tawli", position=each["id"])
        moves = match.view(match.turn).moves
        assert match.position() == each["id"]
        if each["outcomes"]:
            assert sorted(outcome(match, move) for move in moves) == each["outcomes"], each["id"]
        else:
            assert moves == ["pass"]


def test_gnubgs_spelling_is_accepted_and_logged_as_listed(cases):
    for each in cases:
        match = Match.new("tawli", position=each["id"])
        moves = match.view(match.turn).moves
        for play, expected in zip(each.get("plays", []), each["outcomes"]):
            logged = match.rules.spell(match.state, match.turn, play)
            assert logged in moves
            assert outcome(match, logged) == expected, (each["id"], play)


def test_a_turn_built_hop_by_hop_reaches_exactly_gnubgs_outcomes(cases):
    def ends(turn, seen):
        if (turn.board, turn.left) in seen:
            return set()
        seen.add((turn.board, turn.left))
        hops = turn.next_hops()
        assert turn.complete == (not hops)
        if not hops:
            return {write_board(turn.board)}
        return {end for hop in hops for end in ends(turn.then(hop), seen)}

    for each in cases:
        if 0 < len(each["outcomes"]) <= 12:
            match = Match.new("tawli", position=each["id"])
            assert sorted(ends(Turn.of(match.view(None)), set())) == each["outcomes"]
