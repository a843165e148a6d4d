"""Each reason where it holds, and where it does not. Each side is in its own numbering."""

import json
from pathlib import Path

import pytest

from joodi import locales
from joodi.coach import Reason
from joodi.coach.reviewing import judge
from joodi.coach.tawli import PLUGIN
from joodi.coach.tawli.faults import fault, faults
from joodi.coach.tawli.judge import outcome_of
from joodi.coach.tawli.merits import merits
from joodi.coach.verdict import figures
from joodi.coach.words import words_for
from joodi.engines.tawli.turn import Turn
from tests.engines.tawli.tables import STANDARD, after, table

BACK = {24: 2, 6: 13}  # an anchor on my 1-point
PAST = {6: 5, 5: 5, 4: 5}
STARTING = {24: 15}
HOME = {6: 3, 5: 3, 4: 3, 3: 3, 2: 3}


def opening(*dice):
    return table(STANDARD, STANDARD, dice)


def mahbousa(mine, theirs, dice, **fields):
    return table(mine, theirs, dice, "mahbousa", **fields)


def thirty_one(mine, theirs, dice):
    return table(mine, theirs, dice, "thirty_one")


def before_roll(mine, theirs):
    return table(mine, theirs, (), "cube", {"target": 7}, phase="cube")


def compared(match, played, best):
    view = match.view(0)
    turn = Turn.of(view)
    return view, outcome_of(turn, played), outcome_of(turn, best)


def true_of(match, played, best):
    return dict(reason for _, reason in faults(*compared(match, played, best)))


def good_about(match, action):
    turn = Turn.of(match.view(0))
    return dict(merits(match.view(0).options["variant"], turn, outcome_of(turn, action)))


BLOT = table({13: 3, 8: 2, 6: 2}, BACK, [6, 1])
TARGET = table(STANDARD, {24: 2, 18: 1, 13: 4, 8: 3, 6: 5}, [6, 2])
ANCHORED = table({20: 2, 13: 5, 8: 3, 6: 5}, STANDARD, [5, 2])
SPLIT = table({24: 1, 22: 1, 13: 5, 8: 3, 6: 5}, STANDARD, [4, 2])
WALLING = table({13: 4, 8: 3, 6: 3, 5: 2, 4: 2}, BACK, [6, 1])
BEARING = table(HOME, PAST, [4, 3])
COMING = table({12: 1, 9: 1, 6: 5, 5: 4, 4: 4}, PAST, [5, 3])
AHEAD = table({20: 1, 6: 6, 5: 4, 4: 4}, {13: 8, 8: 3, 6: 4}, [6, 3])
BEHIND = table({20: 1, 11: 8, 10: 6}, {13: 2, 3: 7, 2: 6}, [6, 3])
DOOMED = table({7: 1, 6: 6, 5: 4, 4: 4}, {1: 2}, [6, 1], options={"target": 5})
PINNABLE = mahbousa({24: 13, 14: 2}, {24: 14, 16: 1}, [3, 2])
PINNING = mahbousa({24: 14, 9: 1}, {24: 14, 16: 1}, [3, 2], pins=[[], [16]])
MOTHERED = mahbousa({24: 2, 12: 13}, {24: 13, 7: 2}, [4, 1])
EXPOSING = mahbousa({24: 11, 9: 2, 12: 2}, {24: 13, 19: 2}, [3, 3])
RUNNING = thirty_one({24: 14, 8: 1}, STARTING, [2, 1])
FREED = thirty_one({24: 12, 12: 2, 5: 1}, {24: 14, 4: 1}, [2, 1])

# The position, the move played, the better one, and the facts; None where it must not be said.
FAULTS = {
    "shots": [
        (BLOT, "13/7 13/12", "13/6", {"shots": 18, "points": [7, 12, 13], "fewer": 0}),
        (opening(6, 5), "13/7 8/3", "24/13", None),  # 24 shots against 22
    ],
    "costly_blot": [
        (opening(6, 5), "13/7 8/3", "24/13", {"shots": 17, "point": 7}),
        (opening(6, 2), "13/7 13/11", "13/7 24/22", None),
    ],
    "pin_shots": [
        (EXPOSING, "24/21(3) 12/9", "24/21(4)", {"shots": 16, "points": [12], "fewer": 0}),
        (mahbousa(STARTING, STARTING, [2, 1]), "24/22 24/23", "24/21", None),
    ],
    "mother": [
        (MOTHERED, "24/19", "12/7", {"shots": 17}),
        (mahbousa({24: 3, 12: 12}, {24: 13, 7: 2}, [4, 1]), "24/19", "12/7", None),
    ],
    "missed_hit": [
        (TARGET, "24/16", "13/7* 13/11", {"point": 7}),
        (TARGET, "13/7*/5", "13/7* 13/11", None),
    ],
    "missed_pin": [
        (PINNABLE, "24/19", "14/9*", {"point": 9}),
        (PINNABLE, "24/19", "14/11 14/12", None),
    ],
    "freed_pin": [(PINNING, "9/4", "24/19", {"point": 9}), (PINNING, "9/4", "9/6 24/22", None)],
    "missed_point": [
        (opening(3, 1), "24/20", "8/5 6/5", {"point": 5}),
        (FREED, "12/9", "24/23 12/10", {"point": 23}),
        (table({12: 1, 10: 1, 6: 13}, PAST, [4, 2]), "12/6", "12/8 10/8", None),  # a race
    ],
    "missed_anchor": [
        (SPLIT, "8/4 6/4", "24/20 22/20", {"point": 20}),
        (SPLIT, "8/4 6/4", "24/20 13/11", None),
    ],
    "broke_point": [
        (BLOT, "8/2 8/7", "13/6", {"point": 8}),
        (opening(5, 2), "8/3 13/11", "13/6", None),
    ],
    "broke_anchor": [
        (ANCHORED, "20/13", "13/6", {"point": 20}),
        (ANCHORED, "20/13", "20/15 13/11", None),
    ],
    "short_wall": [
        (WALLING, "13/6", "13/7 8/7", {"count": 5}),
        (opening(6, 1), "13/6", "13/7 8/7", None),  # three in a row
    ],
    "not_off": [
        (BEARING, "6/2 3/off", "4/off 3/off", {"count": 2}),
        (BEARING, "6/2 3/off", "4/off 6/3", None),
    ],
    "not_home": [(COMING, "6/1 6/3", "9/6 12/7", {"count": 2}), (COMING, "12/4", "9/6 12/7", None)],
    "ran_behind": [
        (BEHIND, "20/11", "11/5 11/8", {"own": 159, "other": 59}),
        (AHEAD, "20/11", "20/14 6/3", None),
    ],
    "missed_race": [
        (AHEAD, "20/14 6/3", "20/11", {"own": 83, "other": 152}),
        (BEHIND, "11/5 11/8", "20/11", None),
    ],
    "piled": [
        (opening(5, 2), "13/6", "13/8 24/22", {"point": 6, "count": 6}),
        (opening(5, 2), "13/8 13/11", "24/22 8/3", None),
    ],
    "stayed_back": [(opening(6, 5), "13/2", "24/13", {}), (opening(3, 1), "13/9", "24/20", None)],
    "buried": [
        (opening(4, 2), "8/2", "8/4 6/4", {"point": 2}),
        (BEARING, "6/2 5/2", "4/off 3/off", None),
    ],
    "mars": [
        (DOOMED, "7/1 6/5", "7/6 6/off", {"risk": 99, "least": 0}),
        (table({7: 1, 6: 6, 5: 4, 4: 4}, {1: 2}, [6, 1], length=1), "7/1 6/5", "7/6 6/off", None),
    ],
}

# The position, the action, and the facts or None.
MERITS = {
    "hits": [(TARGET, "13/7*/5", {"points": [7]}), (TARGET, "24/16", None)],
    "pins": [(PINNABLE, "14/9*", {"points": [9]}), (PINNING, "24/19", None)],
    "runner_home": [(RUNNING, "8/5", {}), (FREED, "5/2", None)],
    "builds_wall": [(WALLING, "13/7 8/7", {"count": 5}), (opening(6, 1), "13/7 8/7", None)],
    "makes_point": [(opening(3, 1), "8/5 6/5", {"point": 5}), (opening(5, 2), "13/6", None)],
    "makes_anchor": [(SPLIT, "24/20 22/20", {"point": 20}), (ANCHORED, "13/6", None)],
    "races": [(AHEAD, "20/11", {"own": 83, "other": 152}), (BEHIND, "20/11", None)],
    "safe": [(BLOT, "13/6", {}), (BLOT, "13/7 13/12", None), (BEARING, "4/off 3/off", None)],
    "safe_from_pins": [(EXPOSING, "24/21(4)", {}), (EXPOSING, "24/21(3) 12/9", None)],
    "bears_off": [(BEARING, "4/off 3/off", {"count": 2}), (BEARING, "6/2 5/2", None)],
    "brings_in": [(COMING, "12/7 9/6", {"count": 1}), (COMING, "6/3 6/1", None)],
    "escapes": [(opening(6, 5), "24/13", {}), (opening(3, 1), "24/20", None)],
}

EVEN = (STANDARD, STANDARD)
LAST_ROLL = ({4: 1, 2: 1}, {1: 1})  # 23 rolls of 36 bear both off
CERTAIN = ({2: 1, 1: 1}, {1: 1})
CRUSHING = ({6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2, 8: 3}, {"bar": 3, 13: 5, 8: 3, 6: 4})
# The sides; the wrong action and its reason; the right one and its reason; the chance to win.
CUBES = [
    (LAST_ROLL, "roll", "missed_double", "double", "doubles", 64),
    (EVEN, "double", "early_double", "roll", "waits", 52),
    (CRUSHING, "double", "too_good", "roll", "plays_on", 96),
    (CERTAIN, "take", "bad_take", "drop", "drops", 0),
    (LAST_ROLL, "drop", "bad_drop", "take", "takes", 36),
]


def cases(listed):
    return [
        pytest.param(code, *case, id=f"{code}-{at}")
        for code, some in listed.items()
        for at, case in enumerate(some)
    ]


def assert_worded(view, reason):
    for language in locales.LANGUAGES:
        locales.speak(language)
        said = words_for("tawli").reason(view, reason, str)
        assert said.endswith(".") and "{" not in said and len(said) < 125
        for name in {"shots", "point", "own", "other", "risk", "least"} & set(reason.facts):
            assert str(reason.facts[name]) in said


@pytest.mark.parametrize(("code", "match", "played", "best", "facts"), cases(FAULTS))
def test_a_fault_is_found_only_where_it_holds(code, match, played, best, facts):
    assert true_of(match, played, best).get(code) == facts
    assert true_of(match, played, played) == {}
    if facts is not None:
        assert true_of(match, best, played).get(code) != facts
        assert_worded(match.view(0), Reason(code, facts))


@pytest.mark.parametrize(("code", "match", "action", "facts"), cases(MERITS))
def test_a_merit_is_found_only_where_it_holds(code, match, action, facts):
    assert good_about(match, action).get(code) == facts
    if facts is not None:
        assert_worded(match.view(0), Reason(code, facts))


@pytest.mark.parametrize(("sides", "wrong", "fault_", "right", "merit", "win"), CUBES)
def test_a_cube_action_has_its_reason_and_its_chances(sides, wrong, fault_, right, merit, win):
    match = before_roll(*sides)
    if wrong in ("take", "drop"):
        after(match, "double")
    view = match.view(match.turn)
    verdict, praised = judge(view, wrong, 1), PLUGIN.explain(view, right)
    assert (verdict.best, verdict.reason.code, praised.code) == (right, fault_, merit)
    assert verdict.reason.facts["win"] == pytest.approx(win, abs=2)
    assert judge(view, right, 1).reason is None and PLUGIN.explain(view, wrong) is None
    assert_worded(view, verdict.reason)
    assert_worded(view, praised)


def test_of_several_true_reasons_the_dearest_is_told():
    assert set(true_of(opening(4, 2), "8/2", "8/4 6/4")) >= {"buried", "missed_point"}
    assert fault(*compared(opening(4, 2), "8/2", "8/4 6/4")).code == "missed_point"
    assert fault(*compared(MOTHERED, "24/19", "12/7")).code == "mother"


def test_where_nothing_fits_nothing_is_made_up():
    assert fault(*compared(BEARING, "6/2 5/2", "6/3 5/1")) is None
    assert PLUGIN.explain(BEARING.view(0), "6/2 5/2") is None
    assert_worded(BEARING.view(0), figures(0.5, -0.001))


def test_every_reason_with_words_is_tested_here_and_each_fault_has_a_kind():
    keys = json.loads(Path(locales.__file__).with_name("coach_tawli.json").read_text("utf-8"))
    marked = {*FAULTS, *(case[2] for case in CUBES), "figures"}
    said = {*marked, *MERITS, *(case[4] for case in CUBES)}
    assert {key[7:] for key in keys if key.startswith("reason.")} == said
    assert {key[5:] for key in keys if key.startswith("kind.")} == marked


def test_several_blots_are_listed_and_the_better_moves_shots_are_told():
    locales.speak("en")
    reason = Reason("shots", {"shots": 24, "points": [3, 7, 11], "fewer": 2})
    assert words_for("tawli").reason(BLOT.view(0), reason, str) == (
        "It leaves blots on points 3, 7 and 11, and 24 of the 36 rolls can hit one."
        " After the better move, only 2."
    )
