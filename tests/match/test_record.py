import json

import pytest

from joodi import Match, RecordError
from joodi.match.link import ROUTE, read_link, write_link
from joodi.match.record import MAX_ACTION, Entry


def test_a_link_keeps_the_time_of_each_move():
    match = Match.new("chess", options={"clock": "5+0"})
    match.play("e2e4", ms=1234)
    match.play("e7e5", ms=20_000)
    assert Match.loads(ROUTE + write_link(match.record)).view(0).clocks == [298_766, 280_000]


@pytest.mark.parametrize("length", [254, 255, 256, 510, MAX_ACTION])
def test_a_link_keeps_an_action_too_long_for_one_byte_of_length(length):
    record = Match.new("dominoes").record
    record.log += [Entry(0, "x" * length), Entry(1, "draw")]
    assert read_link(write_link(record)).log == record.log


@pytest.mark.parametrize("bad", ["", "a-2", "a.b", "../x", "علي", "a" * 33])
def test_an_id_that_is_unfit_for_a_route_or_a_storage_key_is_refused(bad):
    with pytest.raises(RecordError, match="id"):
        Match.loads(json.dumps({**Match.new("chess").record.plain(), "id": bad}))
