"""Each reason where it holds, borne out by playing the shot, and beside it where it does not."""

import pytest

from joodi.bots.billiards.lines import ease, open_lines
from joodi.coach.billiards import PLUGIN
from tests.engines.billiards.tables import at_the_break

from .shots import SIDE_CUT, STRAIGHT, TOURNAMENT, after, full, pot, pots, solids, verdict

# The 1 goes only as a very thin cut.
NO_GOOD_POT = {0: (2000, 9000), 1: (5000, 1000), 8: (9000, 2000), 9: (14000, 2000)}


def told(match, *actions):
    """The reason's code and facts, for a marked shot."""
    found = verdict(match, *actions)
    return found.reason if found.mark else ("", {})


def test_scratch():
    match = solids(STRAIGHT)
    followed = pot(match, 1, 1, 200, top=40)
    code, facts = told(match, followed)

    assert (code, facts["pocket"], facts["sure"]) == ("scratch", 1, True)
    assert pots(match, followed)[0] == 1 and 0 not in pots(match, *facts["line"])
    assert told(match, pot(match, 1, 1, 130, top=-45))[0] != "scratch"


def test_a_scratch_is_told_even_where_a_miss_avoided_it():
    match = solids(STRAIGHT)
    missed = pot(match, 1, 1, 200, top=40, off=200)
    assert 0 not in pots(match, missed) and told(match, missed)[0] == "scratch"


def test_eight_at_risk():
    match = solids({**STRAIGHT, 8: (9906, 400), 2: (16000, 1500)})
    code, facts = told(match, pot(match, 1, 1, 150))

    assert (code, facts["ending"]) == ("eight_at_risk", "early_eight")
    assert after(match, pot(match, 1, 1, 150)).result.winners == (1,)
    assert told(match, pot(match, 2, 2, 250))[0] != "eight_at_risk"


def test_wrong_ball():
    match = solids(SIDE_CUT)
    code, facts = told(match, full(match, 9, 120))

    assert (code, facts["ball"]) == ("wrong_ball", 9)
    assert after(match, full(match, 9, 120)).state.last.foul == "wrong_ball"
    own = solids({0: SIDE_CUT[0], 1: SIDE_CUT[1], 8: SIDE_CUT[8], 2: SIDE_CUT[9], 9: (900, 900)})
    assert told(own, full(own, 2, 120))[0] != "wrong_ball"


def test_blocked():
    balls = {**SIDE_CUT, 2: (13000, 6500)}
    shut, free = (solids({**balls, 10: spot}) for spot in ((17000, 8700), (17000, 5000)))
    code, facts = told(shut, pot(shut, 2, 5, 200))

    assert (code, facts["ball"], facts["by"]) == ("blocked", 2, 10)
    assert 2 not in pots(shut, pot(shut, 2, 5, 200)) and 2 in pots(free, pot(free, 2, 5, 200))
    assert told(free, pot(free, 2, 5, 200))[0] != "blocked"


def test_wrong_call():
    match = solids(SIDE_CUT, TOURNAMENT)
    shot = pot(match, 1, 1, 130)

    assert told(match, "call 4 1", shot)[0] == "wrong_call"
    assert after(match, "call 4 1", shot).turn == 1
    assert told(match, "call 1 1", shot)[0] == ""


def test_too_soft():
    match = solids(SIDE_CUT)

    assert told(match, pot(match, 1, 1, 45))[0] == "too_soft"
    assert pots(match, pot(match, 1, 1, 45)) == {}
    assert told(match, pot(match, 1, 1, 130))[0] == ""


def test_too_hard():
    match = solids({0: (5000, 2000), 1: (17000, 6000), 8: (19000, 5000), 9: (14000, 9000)})
    code, facts = told(match, pot(match, 1, 5, 800))

    assert (code, facts["drops"]) == ("too_hard", True)
    assert pots(match, pot(match, 1, 5, 800)) == pots(match, pot(match, 1, 5, 150)) == {1: 5}
    assert told(match, pot(match, 1, 5, 150))[0] == ""


def test_a_combination_is_not_told_to_change_its_power_for_the_first_ball():
    match = solids({0: (17000, 5500), 1: (17500, 3000), 2: (18800, 1000), 8: (9000, 9000)})
    stroke = "shoot 27500 150 0 0"

    assert pots(match, stroke) == {2: 2}
    assert told(match, stroke)[0] not in ("", "too_soft", "too_hard")


def test_foul():
    match = solids({**SIDE_CUT, 2: (5000, 5000)}, TOURNAMENT)
    tap, firm = full(match, 2, 45), full(match, 2, 150)
    code, facts = told(match, "call safety", tap)

    assert (code, facts["foul"]) == ("foul", "no_cushion")
    assert after(match, "call safety", tap).state.last.foul == "no_cushion"
    assert told(match, "call safety", firm)[0] != "foul"


def test_pot_was_on():
    match = solids({**SIDE_CUT, 2: (5000, 5000)}, TOURNAMENT)
    code, facts = told(match, "call safety", full(match, 2, 130))

    assert code == "pot_was_on"
    assert pots(match, *facts["line"])[facts["ball"]] == facts["pocket"]
    bare = solids(NO_GOOD_POT, TOURNAMENT)
    assert told(bare, "call safety", full(bare, 1, 130))[0] != "pot_was_on"


def forgiven(match, ball, pocket, power=200):
    """In how many of a fan of aims the ball drops."""
    tries = (pot(match, ball, pocket, power, off=off) for off in range(-45, 46, 9))
    return sum(pots(match, shot).get(ball) == pocket for shot in tries)


def test_easier_pot():
    match = solids({0: (1000, 5000), 1: (13000, 6000), 8: (14000, 4000), 9: (9000, 2000)})
    code, facts = told(match, pot(match, 1, 2, 250))

    assert (code, facts["ball"], facts["pocket"]) == ("easier_pot", 1, 5)
    assert forgiven(match, 1, 5) > forgiven(match, 1, 2, 250)
    assert told(match, pot(match, 1, 5, 60))[0] not in ("", "easier_pot")


def test_position_lost():
    balls = {0: (5000, 2000), 1: (9000, 2000), 2: (16000, 8000), 8: (16000, 7000)}
    match, free = (solids({**balls, 9: spot}) for spot in ((7000, 2000), (1000, 9000)))
    stroke = pot(match, 2, 5, 250)
    code, facts = told(match, stroke)

    def easiest(*actions):
        left = after(match, *actions)
        lines = open_lines(left.state.balls, 1)
        return max(ease(left.state.balls, left.state.balls[0], line, 35) for line in lines)

    assert (code, facts["ball"], facts["next"], facts["none"]) == ("position_lost", 2, 1, True)
    assert pots(match, stroke) == {2: 5} and easiest(stroke) < 0.45 < easiest(*facts["line"])
    assert told(free, pot(free, 2, 5, 70))[0] not in ("", "position_lost")


def test_poor_place():
    match = solids({**SIDE_CUT, 0: (2000, 3500)}, hand="anywhere")
    found = verdict(match, pot(match, 1, 2, 260))

    assert (found.reason.code, found.best[:5]) == ("poor_place", "place")
    _, named = PLUGIN.explain(match.view(0), found.best)
    assert pots(match, *found.reason.facts["line"]) == {named["ball"]: named["pocket"]}
    fixed = solids({**SIDE_CUT, 0: (2000, 3500)})
    assert told(fixed, pot(fixed, 1, 2, 260))[0] != "poor_place"


def test_safety_better():
    match = solids(NO_GOOD_POT)
    code, facts = told(match, pot(match, 1, 2, 150))
    safe = after(match, *facts["line"])

    assert code == "safety_better" and (safe.turn, safe.state.last.foul) == (1, None)
    assert PLUGIN.explain(match.view(0), facts["line"][0]) == ("safe", {})
    easy = solids({**NO_GOOD_POT, 0: (8000, 2000)})
    assert told(easy, pot(easy, 1, 0, 40))[0] not in ("", "safety_better")


def test_left_open():
    balls = {0: (17000, 7000), 1: (19000, 6000), 8: (18000, 2000)}
    match, harmless = (
        after(solids({**balls, 9: spot}, TOURNAMENT), "call safety")
        for spot in ((19000, 1000), (8000, 300))
    )
    stroke = full(match, 1, 150)
    code, facts = told(match, stroke)
    left = after(match, stroke, "call 2 9")

    assert (code, facts["ball"], facts["pocket"]) == ("left_open", 9, 2)
    assert pots(left, pot(left, 9, 2, 200))[9] == 2
    assert told(harmless, stroke)[0] != "left_open"


def test_a_hint_out_of_a_snooker_is_a_kick():
    match = solids({0: (5000, 2000), 1: (11000, 2000), 8: (8000, 2000), 9: (9906, 9000)})
    said = [PLUGIN.explain(match.view(0), f"shoot {angle} 150 0 0") for angle in (32700, 0)]
    assert said == [("kick", {"ball": 1}), None]


@pytest.mark.parametrize(
    ("balls", "stroke", "expected"),
    [
        (SIDE_CUT, (1, 1, 130), ("pots_and_leaves", {"ball": 1, "pocket": 1, "next": 8})),
        ({**SIDE_CUT, 8: (300, 5000)}, (1, 1, 130), ("pots", {"ball": 1, "pocket": 1})),
        (STRAIGHT, (1, 1, 200, 40), None),
    ],
)
def test_a_hint_is_explained_by_what_its_stroke_does(balls, stroke, expected):
    match = solids(balls)
    assert PLUGIN.explain(match.view(0), pot(match, *stroke)) == expected


def test_hints_for_the_eight_a_call_a_placing_and_the_break():
    match = solids({0: (9000, 5000), 8: (9906, 1800), 9: (3000, 8000)}, hand="anywhere")
    view, eight = match.view(0), {"ball": 8, "pocket": 1}
    called = after(match, "call 1").view(0)
    racked = at_the_break().view(0)

    assert PLUGIN.explain(called, pot(match, 8, 1, 130)) == ("finishes", eight)
    assert [PLUGIN.explain(view, f"call {n}") for n in (1, 4)] == [("open_line", eight), None]
    assert PLUGIN.explain(view, "place 9906 4000") == ("open_line", eight)
    assert PLUGIN.explain(view, "place 2400 8550") is None
    assert PLUGIN.explain(racked, "shoot 0 1100 0 0") == ("spreads", {})
    assert PLUGIN.explain(racked, "shoot 0 150 0 0") is None
