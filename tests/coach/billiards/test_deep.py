"""The deeper look."""

import pytest

from joodi.bots.billiards.deep.lanes import Site
from joodi.coach.reviewing import deeper_look, judge
from tests.engines.billiards.tables import BREAK_OUT, at_the_break, table

from .shots import PRACTICE, SIDE_CUT, STRAIGHT, TOURNAMENT, after, full, pot, pots, solids, verdict


def deeper(match, *actions):
    played = after(match, *actions)
    return deeper_look(played, len(played.steps) - 1)


def test_the_first_look_is_as_it_was():
    match = solids(STRAIGHT)
    found = verdict(match, pot(match, 1, 1, 260, top=45))

    assert (found.best, found.loss, found.advantage) == ("shoot 27000 240 0 -22", 0.744, -0.26)


def test_it_marks_a_scratch_as_the_first_look_does_and_its_advice_earns_no_mark():
    match = solids(STRAIGHT)
    follow = pot(match, 1, 1, 260, top=45)
    found = deeper(match, follow)

    assert (found.mark, found.reason.code) == (verdict(match, follow).mark, "scratch")
    assert pots(match, found.best) == {1: 1}
    assert deeper(match, found.best).loss == 0


def test_it_sees_that_a_pot_should_have_freed_a_tied_up_ball():
    match = solids({**BREAK_OUT, 3: (800, 1400)})
    draw = pot(match, 2, 2, 300, top=-45)
    found = deeper(match, draw)

    assert pots(match, draw) == {2: 2}
    assert found.mark and not verdict(match, draw).mark
    _, freed, *others = after(match, found.best).state.balls
    assert Site(1, freed).access(filter(None, others)).lines


def test_with_ball_in_hand_its_line_places_calls_and_pots():
    match = solids(SIDE_CUT, TOURNAMENT, hand="anywhere")
    found = deeper(match, "call safety", full(match, 9, 100))

    assert found.mark and 1 in pots(match, *found.reason.facts["line"])


def test_a_weak_break_is_marked_as_at_the_first_look():
    found, first = (look(at_the_break(), "shoot 0 150 0 0") for look in (deeper, verdict))

    assert found.reason.code == "weak_break"
    assert found._replace(advantage=0) == first._replace(advantage=0)


@pytest.mark.parametrize("options", [None, PRACTICE])
def test_it_gives_a_verdict_however_little_time_it_has(options):
    match = table(SIDE_CUT, options)

    assert judge(match.view(0), full(match, 8, 20), 1, time_cap=0, level=6).mark
