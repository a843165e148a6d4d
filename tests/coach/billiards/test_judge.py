"""The choice of a shot is judged apart from the hand that played it."""

import pytest

from joodi import Match
from joodi.bots.billiards.worth import EVEN
from joodi.coach import review
from joodi.coach.billiards import PLUGIN, search
from joodi.coach.billiards.steady import SteadyHand
from joodi.coach.reviewing import effort
from joodi.engines.billiards.intent import meant_pot
from joodi.engines.billiards.shot import shot_of
from tests.engines.billiards.tables import at_the_break, table

from .shots import PRACTICE, SIDE_CUT, STRAIGHT, TOURNAMENT, after, full, pot, pots, solids, verdict

LONG = {0: (6000, 6000), 1: (14000, 3000), 8: (16000, 8000), 9: (3000, 8000)}


@pytest.mark.parametrize("power", [130, 330])
def test_the_same_shot_slightly_misaimed_has_the_same_loss_and_the_miss_is_a_slip(power):
    match = solids(LONG)
    shots = [pot(match, 1, 2, power, off=off) for off in (0, 110, -110, 180)]
    true, *missed = (verdict(match, shot) for shot in shots)

    assert [1 in pots(match, shot) for shot in shots] == [True, False, False, False]
    assert {each.loss for each in missed} == {true.loss}
    assert true.slip == 0 and all(each.slip > 0 for each in missed)


def test_the_right_shot_missed_has_a_reason_and_no_mark():
    match = solids(LONG)
    best = shot_of(verdict(match, pot(match, 1, 2, 30)).best)
    missed = verdict(match, str(best._replace(angle=best.angle + 100)))

    assert (missed.loss, missed.mark, missed.reason.code) == (0, "", "slip")
    assert missed.best == str(best)
    assert verdict(match, str(best))[4:7] == (0, "", None)


def test_a_miss_that_drops_elsewhere_earns_nothing():
    match = solids(LONG)
    shots = [pot(match, 1, 2, 420, off=off) for off in range(-130, 131, 4)]
    fluke = next(shot for shot in shots if pots(match, shot) in [{1: n} for n in (0, 1, 3, 4, 5)])

    assert after(match, fluke).turn == 0
    assert verdict(match, fluke).loss == verdict(match, pot(match, 1, 2, 420)).loss


def test_a_good_choice_that_drops_elsewhere_is_told_as_luck():
    match = solids({**LONG, 1: (14000, 2500)})
    best = shot_of(verdict(match, pot(match, 1, 2, 30)).best)
    shots = (str(best._replace(angle=best.angle + off)) for off in range(-200, 201, 4))
    fluke = next(shot for shot in shots if _kept(match, shot) and pots(match, shot)[1] != 2)

    assert verdict(match, fluke)[4:7] == (0, "", ("fluke", {"ball": 1, "pocket": 2}))


def test_a_wild_swing_that_happens_to_pot_is_marked_like_one_that_does_not():
    match = solids(SIDE_CUT)
    swings = (f"shoot {angle} 900 0 0" for angle in range(1000, 17000, 30))
    fluke = next(swing for swing in swings if [*pots(match, swing)] == [1] and _kept(match, swing))

    assert verdict(match, fluke).mark in ("mistake", "blunder")


def _kept(match, action):
    return after(match, action).turn == 0


def test_a_plain_combination_is_no_fluke():
    match = solids({0: (17000, 5500), 1: (17500, 3000), 2: (18800, 1000), 8: (14000, 2000)})
    shots = [f"shoot {angle} 150 0 0" for angle in (27500, 27700)]
    meant = SteadyHand(match.view(0)).meant(match.state, shot_of(shots[1]))

    assert [pots(match, shot) for shot in shots] == [{2: 2}] * 2
    assert not meant.line and meant.worth > EVEN
    assert [verdict(match, shot).reason for shot in shots] == [None] * 2


def test_side_spin_is_advised_only_where_it_is_clearly_better(monkeypatch):
    matches = [solids({**LONG, 1: spot}) for spot in ((11000, 8000), (15000, 3500), LONG[1])]

    def best(margin):
        monkeypatch.setattr(search, "WORTH_SIDE_SPIN", margin)
        return [search.best_plans(hand, each.state, effort())[1] for hand, each in hands]

    hands = [(SteadyHand(match.view(0)), match) for match in matches]
    advised, upright, strongest = best(search.WORTH_SIDE_SPIN), best(1), best(0)
    gains = [one.value - other.value for one, other in zip(strongest, upright)]

    assert any(0 < gain < 0.02 for gain in gains) and max(gains) >= 0.02
    assert not any(plan.shot.side for plan in upright)
    assert advised == [
        one if gain >= 0.02 else other for one, other, gain in zip(strongest, upright, gains)
    ]


def test_a_ball_in_hand_is_advised_no_side_spin():
    fixed, in_hand = (solids({**LONG, 1: (16000, 3000)}, hand=hand) for hand in (None, "anywhere"))

    def sides(match):
        plans = search.best_plans(SteadyHand(match.view(0)), match.state, effort())
        return [plan.shot.side for plan in plans]

    assert all(sides(fixed)) and not any(sides(in_hand))


def test_a_called_safety_and_a_shot_far_from_any_line_mean_no_pot():
    match = solids(SIDE_CUT, TOURNAMENT)
    shot = shot_of(pot(match, 1, 1, 150))

    assert meant_pot(after(match, "call 1 1").view(0).table, shot)[:2] == (1, 1)
    assert meant_pot(after(match, "call safety").view(0).table, shot) is None
    assert meant_pot(match.view(0).table, shot._replace(angle=9000)) is None


def test_placings_and_calls_are_judged_with_their_shot():
    match = solids(SIDE_CUT, TOURNAMENT, hand="anywhere")
    for action in ("place 1000 1000", "call safety", "place 9000 5000", "call 1 1"):
        match.play(action)
    assert list(review(match)) == []

    found = verdict(match, pot(match, 1, 1, 130))
    assert (found.step, found.mark) == (5, "")


def test_a_ball_deep_in_the_jaws_can_be_advised():
    match = solids({0: (10587, 7379), 8: (19415, 22), 9: (2118, 987)})
    found = verdict(match, "call 0", full(match, 8, 200))

    assert (found.mark, found.reason.code, found.best) == ("blunder", "eight_at_risk", "call 2")
    assert after(match, *found.reason.facts["line"]).result.winners == (0,)


def test_practice_has_no_safeties_and_racking_is_no_decision():
    match = table(SIDE_CUT, PRACTICE)

    assert verdict(match, pot(match, 1, 1, 130)).mark == ""
    assert verdict(match, full(match, 9, 60)).mark
    assert list(review(after(match, "rack"))) == []


def test_the_graph_follows_what_happened():
    match = solids({0: (9000, 5000), 8: (9906, 1800), 9: (3000, 8000)})
    won, lost = (verdict(match, f"call {n}", pot(match, 8, 1, 130)) for n in (1, 4))
    missed = verdict(match, "call 1", pot(match, 8, 1, 130, off=400))

    assert (won.advantage, lost.advantage) == (1, -1)
    assert missed.loss == won.loss and abs(missed.advantage) < 0.5


def test_a_break_is_judged_by_its_power_and_never_by_what_drops():
    match = at_the_break()
    hard = [verdict(match, f"shoot {angle} 1100 0 0") for angle in (0, 100)]
    soft, away = verdict(match, "shoot 0 150 0 0"), verdict(match, "shoot 18000 30 0 0")

    assert [each[4:7] for each in hard] == [(0, "", None)] * 2
    assert (soft.mark, soft.reason.code) == ("inaccuracy", "weak_break")
    assert away.reason == ("foul", {"foul": "no_contact"})


def test_a_choice_after_the_break_is_judged_by_the_shot_that_it_gives():
    match = table(SIDE_CUT, TOURNAMENT, choices=["play_on", "break", "give_break"])
    given = verdict(match, "choose give_break")

    assert (given.best, given.reason.code) == ("choose play_on", "better_choice")
    assert verdict(match, "choose play_on")[4:7] == (0, "", None)


def test_a_shot_solves_if_it_is_as_good_and_comes_off():
    match = solids(STRAIGHT)
    answer = verdict(match, pot(match, 1, 1, 250, top=40)).best
    best, view = shot_of(answer), match.view(0)
    near = best._replace(angle=best.angle + 15, power=best.power + 4)
    missed = best._replace(angle=best.angle + 400)

    tries = (answer, str(near), str(missed), pot(match, 1, 1, 250, top=40))
    assert [PLUGIN.solves(view, each, [answer]) for each in tries] == [True, True, False, False]


def test_an_own_mistake_with_ball_in_hand_is_solved_from_any_good_place():
    match = solids({**SIDE_CUT, 0: (2000, 600)}, hand="anywhere")
    answers = [verdict(match, full(match, 1, 200)).best]
    placed = after(match, "place 9300 3900")

    assert answers[0].startswith("place")
    assert PLUGIN.solves(placed.view(0), pot(placed, 1, 1, 80), answers)
    assert not PLUGIN.solves(match.view(0), full(match, 1, 200), answers)


def test_the_answers_stroke_does_not_solve_after_another_call_or_placing():
    match = solids(SIDE_CUT, TOURNAMENT, hand="anywhere")
    answer = pot(match, 1, 1, 130)
    readied = (["call 1 1"], ["call 4 1"], ["call safety"], ["place 2000 2000", "call 1 1"])
    solved = [PLUGIN.solves(after(match, *each).view(0), answer, [answer]) for each in readied]

    assert solved == [True, False, False, False]


def test_a_saved_match_is_judged_as_it_was_played():
    match = after(solids(LONG), "shoot 0 200 0 0")
    assert list(review(Match.loads(match.dumps()))) == list(review(match)) != []
