"""Positions, actions and links."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from joodi import IllegalAction, Match, RecordError
from joodi.engines.fifty_one import notation
from joodi.engines.fifty_one.cards import FACES
from joodi.match.link import ROUTE, write_link
from support.policies import bot, play_out
from support.probes import probe
from tests.engines.fifty_one.tables import table, throw_what_is_drawn
from tests.playouts import played

SOUND = json.loads(table("2C 9D KC JK", ["KS KD JK"], other="5D 6D", discards="3S").position())
WORDS = st.sampled_from([*FACES, "meld", "add", "swap", "discard", "take", ",", "0", "1", "low"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.floats() | WORDS | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3),
) | st.sampled_from(["draw", "play", "opened", "throw"])


def load(variant="standard", **changes):
    options = {"variant": variant, "rounds": 1}
    return Match.new("fifty_one", 2, "seed", options, json.dumps({**SOUND, **changes}))


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"discards": "3S JK"}, "cards"),
        ({"hands": ["2C 9D KC JK", ""]}, "hands"),
        ({"hands": ["2C 9D KC JK", "5D"]}, "melds"),
        ({"melds": [[1, "KS KD 4H"], *SOUND["melds"][1:]], "stock": ""}, "melds"),
        ({"phase": "draw"}, "melds"),
        ({"phase": "throw"}, "phase"),
        ({"phase": "nap"}, "phase"),
        ({"emptied": 3}, "stock"),
        ({"sheet": [[0, 9]]}, "sheet"),
        ({"ended": True}, "ending"),
        ({"variant": "hand", "taken": "QH"}, "taken"),
    ],
)
def test_a_position_that_cannot_arise_is_refused(changes, fault):
    assert load().turn == 0
    with pytest.raises(RecordError, match=f"bad_position.*{fault}"):
        load(**changes)


@pytest.mark.parametrize("variant", ["standard", "hand"])
def test_a_finished_round_is_a_position_too(variant):
    match = played(Match.new("fifty_one", 3, "over", {"variant": variant, "rounds": 1}))
    again = Match.new("fifty_one", 3, "other", match.record.options, match.position())
    assert (again.state, again.result) == (match.state, match.result)


@given(
    st.sampled_from(["standard", "hand"]),
    st.dictionaries(st.sampled_from([*SOUND]), VALUES, max_size=2),
)
def test_any_position_is_refused_or_plays_on(variant, changes):
    try:
        match = load(variant, **changes)
    except RecordError:
        assert changes
        return
    probe("fifty_one").check_pieces(played(match, 6).state)


@given(st.lists(WORDS, max_size=5).map(" ".join) | st.text())
def test_any_text_is_played_or_refused_and_packs_without_loss(text):
    match = load()
    with suppress(IllegalAction):
        match.play(text)
    probe("fifty_one").check_pieces(match.state)
    assert notation.unpack(notation.pack(text)) == text


@given(st.binary(max_size=8))
def test_any_bytes_unpack_to_text_or_a_value_error(packed):
    with suppress(ValueError):
        assert isinstance(notation.unpack(packed), str)


def link_length(match):
    assert match.result
    return len("https://example.org/joodi/" + ROUTE + write_link(match.record))


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("game", ["fifty_one", "dominoes"])
def test_the_link_of_a_default_match_stays_under_4000_characters(game, seats):
    assert link_length(played(Match.new(game, seats, "random"))) < 4000
    assert link_length(play_out(Match.new(game, seats, "bots"), [bot(1)] * seats)) < 4000


@pytest.mark.parametrize("seats", [2, 4])
def test_so_does_a_match_in_which_nobody_ever_melds(seats):
    match = Match.new("fifty_one", seats, "idle")
    while not match.result:
        throw_what_is_drawn(match, 1)
    assert link_length(match) < 4000
