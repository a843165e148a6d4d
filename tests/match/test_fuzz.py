"""Each input gives a playable match or our own error."""

import zlib
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given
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


@given(st.text())
def test_any_text_is_refused_or_opens(text):
    with suppress(RecordError):
        check_playable(Match.loads(text))


@EVERY_GAME
@given(data=st.data())
def test_a_damaged_record(game, data):
    with suppress(RecordError):
        check_playable(Match.loads(data.draw(changed(sample(game).dumps()))))


@EVERY_GAME
@given(data=st.data())
def test_a_link_that_was_damaged_before_it_was_deflated(game, data):
    code = write_link(sample(game).record)
    body = zlib.decompressobj(zdict=COMMON).decompress(from_digits(code[1:])).decode("latin-1")
    stream = zlib.compressobj(zdict=COMMON)
    packed = stream.compress(data.draw(changed(body)).encode("latin-1", "replace")) + stream.flush()
    with suppress(RecordError):
        check_playable(Match.loads(f"{ROUTE}1{to_digits(packed)}"))


@EVERY_GAME
@given(data=st.data())
def test_a_damaged_position(game, data):
    position, options = data.draw(changed(sample(game).position())), sample(game).record.options
    with suppress(RecordError):
        check_playable(Match.new(game, options=options, position=position))


@EVERY_GAME
@given(data=st.data())
def test_a_damaged_action(game, data):
    match = Match.loads(sample(game).dumps())
    at = data.draw(
        st.sampled_from([n for n, step in enumerate(match.steps) if step.seat in (0, 1)])
    )
    action = data.draw(changed(match.steps[at].action.partition(" = ")[0]))
    match.rewind(at - 1)
    with suppress(IllegalAction):
        match.play(action)
    check_playable(match)
