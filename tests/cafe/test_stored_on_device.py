"""A browser's copy of a café's table, as the first release with a café stored it."""

from pathlib import Path

import pytest

from joodi import RecordError
from joodi.online import stored_at_cafe
from joodi.online.cafe.table import CafeTable
from support.cafe_client import CafeClient

STORED = (Path(__file__).parents[1] / "samples" / "cafe" / "device-table.json").read_text("utf-8")


def resumed(seed):
    return CafeTable.resume(CafeClient("", seed).line, lambda _: None, STORED)


def test_it_opens_with_its_owner_its_talk_and_its_unsent_move():
    table = resumed(bytes(range(32)))

    assert stored_at_cafe(STORED)
    assert table.owner == table.me.key
    assert [player.name for player in table.me.log.terms.players] == ["Amal", "Basim"]
    assert ([said.text for said in table.me.talk], table.me.waiting) == (["hello"], ["e2e4"])


def test_it_does_not_open_under_another_key():
    with pytest.raises(RecordError, match="other_player"):
        resumed(bytes(32))
