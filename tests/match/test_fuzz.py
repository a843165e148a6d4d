"""Each input gives a playable match or our own error."""

import zlib
from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from joodi import IllegalAction, Match, RecordError
from joodi.engines.core.registry import GAMES
from joodi.match.link import COMMON, ROUTE, from_digits, to_digits, write_link
from support.probes import probe
from tests.mutations import changed
from tests.playouts import played, short_match

EVERY_GAME = pytest.mark.parametrize("game", GAMES)


@cache
def sample(game):
    return played(short_match(game), 6)


def check_playable(match):
    for seat in (None, *range(match.seats)):
        match.view(seat).dumps()
    if not match.chance:
        probe(match.game).check_pieces(match.state)
        played(match, 2)
    assert Match.loads(ROUTE + write_link(match.record)).dumps() == match.dumps()


def check_damaged(sound, read, harmless, refusal=RecordError):
    """Only `read` may refuse. `harmless` is a change that must open, so the checks always run."""
    outcomes = {}

    @given(changed(sound))
    @example(harmless)
    def check(text):
        try:
            match = read(text)
        except refusal:
            outcomes[text] = "refused"
        else:
            outcomes[text] = "opened"
            check_playable(match)

    check()
    assert harmless != sound
    assert outcomes[harmless] == "opened"
    assert "refused" in outcomes.values()


@given(st.text())
@example("1. e4 e5")
def test_any_text_is_refused_or_opens(text):
    try:
        match = Match.loads(text)
    except RecordError:
        assert text != "1. e4 e5"
    else:
        check_playable(match)


@EVERY_GAME
def test_a_damaged_record(game):
    record = sample(game).dumps()
    check_damaged(record, Match.loads, record.replace('["",0]', '["\\ud800",3]', 1))


@EVERY_GAME
def test_a_link_that_was_damaged_before_it_was_deflated(game):
    def read(body):
        stream = zlib.compressobj(zdict=COMMON)
        packed = stream.compress(body.encode("latin-1", "replace")) + stream.flush()
        return Match.loads(f"{ROUTE}1{to_digits(packed)}")

    code = write_link(sample(game).record)
    body = zlib.decompressobj(zdict=COMMON).decompress(from_digits(code[1:])).decode("latin-1")
    check_damaged(body, read, body.replace('["",0]', '["x",3]', 1))


@EVERY_GAME
def test_a_damaged_position(game):
    def read(position):
        return Match.new(game, options=sample(game).record.options, position=position)

    check_damaged(sample(game).position(), read, sample(game).position() + " ")


@EVERY_GAME
@given(data=st.data())
def test_a_damaged_action(game, data):
    match = Match.loads(sample(game).dumps())
    at = data.draw(
        st.sampled_from([n for n, step in enumerate(match.steps) if step.seat in (0, 1)])
    )
    sound = match.steps[at].action.partition(" = ")[0]
    action = data.draw(changed(sound))
    match.rewind(at - 1)
    before = match.dumps()
    try:
        match.play(action)
    except IllegalAction:
        assert action != sound
        assert match.dumps() == before
    check_playable(match)
