import asyncio
import json
from functools import wraps

from joodi import Match
from joodi.match import Player
from joodi.playback.local import LocalMatch
from joodi.playback.review import ReviewedMatch
from joodi.playback.state import Phase
from support.greedy.dominoes import highest_score
from support.stores import Device
from tests.playouts import played

from .screen import Screen

LINE = ["6-0", "0-1", "1-1", "1-3", "3-2", "2-2", "2-0", "0-5", "5-1", "1-4"]


def in_a_loop(test):
    return wraps(test)(lambda: asyncio.run(test()))


def dominoes(*hands, bot=0):
    position = json.dumps({"hands": [hand.split() for hand in hands], "line": LINE})
    return Match.new("dominoes", 2, "a", None, position, players=[Player(), Player("", bot)])


def new_device():
    return Device().store


async def opened(match, device=None):
    screen = await Screen(LocalMatch(match, bots=None), device or new_device()).open()
    await screen.settle()
    return screen


async def lift(screen):
    screen.sequencer.lift()
    return await screen.settle()


@in_a_loop
async def test_a_round_is_read_once_on_each_device():
    match, device = dominoes("6-3", "5-5 5-2 3-3", bot=1), new_device()
    screen = await opened(match, device)
    screen.sequencer.play("6-3")
    assert await screen.settle() is Phase.ROUND_SHEET
    screen = await opened(match, device)
    assert [view.scores for view in screen.sheets] == [[23, 0]]
    await screen.advance()
    assert (await opened(match, device)).sheets == []
    assert len((await opened(match)).sheets) == 1


@in_a_loop
async def test_a_round_is_read_on_arriving_though_the_next_has_already_scored():
    position = json.dumps({"hands": [["6-3"], ["5-5", "5-2", "3-3"]], "line": LINE})
    players = [Player("", 1), Player()]
    match = Match.new("dominoes", 2, "a", {"variant": "aznif"}, position, players=players)
    match.play("6-3")
    ended = match.view(0).scores
    match.play(highest_score(match.view(0), "a"))
    assert match.view(0).scores != ended
    assert [view.scores for view in (await opened(match)).sheets] == [ended]


@in_a_loop
async def test_undo_behind_the_cover_covers_the_hand_that_it_goes_back_to():
    match = dominoes("6-3 4-3 2-1", "5-5 6-2 4-2")
    screen = await opened(match)
    await lift(screen)
    screen.sequencer.play("6-3")
    await screen.settle()
    assert (screen.sequencer.state.covered_for, screen.sequencer.can_undo) == (1, True)
    assert not (await opened(Match.loads(match.dumps()))).sequencer.can_undo  # by link
    screen.sequencer.undo()
    await screen.settle()
    assert (screen.sequencer.state.covered_for, match.record.log) == (0, [])


@in_a_loop
async def test_a_forced_draw_is_played_and_takes_no_input_meanwhile():
    match = dominoes("5-5 3-3", "6-3 4-3 2-1", bot=1)
    screen = await Screen(LocalMatch(match, bots=None), new_device()).open()
    assert (screen.phase, screen.sequencer.active, match.record.log) == (Phase.MOVING, False, [])
    await screen.settle()
    assert {entry.action for entry in match.record.log} == {"draw"}
    assert screen.sequencer.active


@in_a_loop
async def test_a_tap_hurries_only_the_motion_under_way():
    screen = await opened(Match.new("chess"))
    screen.sequencer.hurry()
    screen.sequencer.play("e2e4")
    assert not screen.sequencer.state.hurried
    screen.sequencer.hurry()
    assert screen.sequencer.state.hurried
    await screen.settle()
    assert not screen.sequencer.state.hurried


@in_a_loop
async def test_a_review_shows_the_chosen_hand_and_stops_at_no_round():
    source = ReviewedMatch(played(Match.new("dominoes", seed="a")))
    screen = await Screen(source, new_device()).open()
    source.go(0)
    source.watch(1)
    for step in range(1, source.end + 1):
        source.go(step)
        assert await screen.settle() is Phase.RESTING
        assert screen.view == source.match.view(1, step)
    assert not screen.sequencer.active
