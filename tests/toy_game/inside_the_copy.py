"""Tests that `test_adding_a_game.py` runs in its copy of the project, where sticks is a game."""

import pytest

from joodi import Match
from joodi.bots.budget import BotJob
from joodi.bots.jobs import decode_result, encode
from joodi.bots.worker import answer
from joodi.challenges.daily import daily
from joodi.engines.core.registry import GAMES
from joodi.match.link import ROUTE, _open, write_link
from joodi.online.invitation import Invitation, read_invitation


def played(variant):
    match = Match.new("sticks", options={"variant": variant})
    while match.turn is not None:
        job = BotJob(match.view(match.turn), 5, "")
        match.play(decode_result(job, answer(encode(job))))
    return match


@pytest.mark.parametrize(("variant", "opening"), [("standard", "take 1"), ("rows", "leave 1 in 0")])
def test_its_bot_finds_the_one_winning_start_and_wins(variant, opening):
    match = played(variant)
    assert (match.record.log[0].action, match.result.winners) == (opening, (0,))
    assert Match.loads(ROUTE + write_link(match.record)).steps == match.steps


def test_the_variant_has_its_own_state_and_packing():
    heap, rows = played("standard"), played("rows")
    assert not isinstance(rows.state, type(heap.state))
    assert _open(write_link(heap.record))[1].startswith(b"\x06take 1")
    assert _open(write_link(rows.record))[1].startswith(bytes([1, 10]))


def test_it_takes_its_turn_as_the_daily_challenge():
    assert daily(GAMES.index("sticks")).game == "sticks"


def test_an_invitation_names_it():
    invitation = Invitation(bytes(16), bytes(32), "sticks")
    assert read_invitation(invitation.code()) == invitation
