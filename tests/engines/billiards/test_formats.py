"""Positions, packed actions and links."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from joodi import Match, RecordError
from joodi.engines.billiards import VARIANTS
from joodi.engines.billiards.packing import pack, unpack
from joodi.match.link import ROUTE, write_link
from support.probes.billiards import check_pieces, random_action
from tests.engines.billiards.tables import at_the_break, logged, table
from tests.playouts import played, short_match

TWO = {0: (2000, 2000), 8: (9000, 5000)}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 31) | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("018", max_size=1), inner),
    max_leaves=4,
)
PLAUSIBLE = st.sampled_from(
    [
        *("head", "anywhere", "safety", ["solids", "stripes"], ["spot", "break"], [1, 0], TWO),
        *({"pocket": 1}, {"reason": "eight", "winner": 0}, {"reason": "rerack"}, {0: TWO[0]}),
    ]
)
FIELDS = json.loads(at_the_break().position())


@pytest.mark.parametrize(
    ("balls", "fields", "fault"),
    [
        ({**TWO, 1: (9500, 5000)}, {}, "overlap"),
        ({**TWO, 1: (5000, 200)}, {}, "overlap"),
        ({**TWO, 1: (100, 100)}, {}, "overlap"),
        ({8: TWO[8]}, {}, "balls"),
        ({0: TWO[0], 1: TWO[8]}, {}, "balls"),
        (TWO, {"scores": [1, 0]}, "scores"),
        (TWO, {"breaking": True}, "breaking"),
        (TWO, {"hand": "head"}, "hand"),
        (TWO, {"dry": 30}, "dry"),
        (TWO, {"choices": ["play_on", "from_head"]}, "choices"),
        (TWO, {"call": "safety"}, "call"),
        (TWO, {"scores": [1, 0], "ending": {"reason": "eight", "winner": 0}}, "ending"),
    ],
)
def test_an_impossible_position_is_refused_with_its_fault(balls, fields, fault):
    with pytest.raises(RecordError) as refused:
        table(balls, **fields)
    assert refused.value.facts == {"fault": fault}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_position_at_every_step_reads_back_the_finished_ones_too(variant):
    for seed in "abc":
        match = played(short_match("billiards", variant, seed=seed), seed=seed)
        for at in range(len(match.steps)):
            options, text = match.record.options, match.position(at)
            again = Match.new("billiards", options=options, position=text, handed=True)
            assert (again.position(), again.result) == (text, match.steps[at].result)


@given(
    st.sampled_from(list(VARIANTS)),
    st.sampled_from([FIELDS, {"balls": TWO}]),
    st.dictionaries(st.sampled_from(list(FIELDS)), PLAUSIBLE | JSON, max_size=3),
)
def test_any_position_is_refused_or_can_be_played(variant, fields, changes):
    text = json.dumps({**fields, **changes})
    try:
        match = Match.new("billiards", seed="s", options={"variant": variant}, position=text)
    except RecordError:
        return
    check_pieces(played(match, 3).state)


@given(
    st.sampled_from(["", "place ", "call ", "choose ", "shoot ", "shoot 0 9 0 0 = 1 1 1"]),
    st.text("0123456789 -=>:,x٣", max_size=20),
)
def test_any_text_packs_exactly_and_is_played_or_refused(start, rest):
    assert unpack(pack(start + rest)) == start + rest
    try:
        match = logged(table(hand="anywhere"), start + rest)
    except RecordError:
        return
    check_pieces(match.state)


@given(st.binary(max_size=120))
def test_any_bytes_are_refused_or_are_the_packing_of_their_text(packed):
    try:
        text = unpack(packed)
    except ValueError:
        return
    assert pack(text) == packed


def test_a_shot_that_moves_every_ball_packs_into_under_70_bytes():
    match = at_the_break()
    match.play("shoot 0 1200 50 -50")
    action = match.record.log[-1].action

    assert action.count(":") + action.count(">") == 16
    assert len(pack(action)) < 70
    assert unpack(pack(action)) == action


def hundred_shots(seed):
    """One rack of wild shots that empties evenly. A shot that would hurry it is taken back."""
    match, rng, shots = Match.new("billiards", seed=f"{seed:032x}"), random.Random(seed), 0
    while shots < 100:
        at, view = len(match.steps) - 1, match.view(match.turn)
        action = random_action(view, rng)
        if action.startswith("shoot") and rng.random() < 0.2:
            action = f"shoot {rng.randrange(36000)} {action.split(' ', 2)[2]}"
        match.play(action)
        if match.result or match.state.balls.count(None) > 1 + shots * 14 // 100:
            match.rewind(at)
        else:
            shots += action.startswith("shoot")
    return match


@pytest.mark.parametrize("seed", range(8))
def test_a_link_with_a_hundred_hard_shots_stays_under_4000_characters(seed):
    match = hundred_shots(seed)

    link = "https://example.org/joodi/" + ROUTE + write_link(match.record)

    assert len(link) < 4000
    assert Match.loads(link).state == match.state
