"""What the release before Hand's options stored. Change no sample."""

import json
from pathlib import Path

import pytest

from joodi import Match
from joodi.by_link import Seat, SharedMatch
from joodi.match.link import ROUTE
from joodi.online.audit import VERIFIED
from joodi.online.client_log import mark
from joodi.online.fields import digest
from support.by_link import deliver
from support.network import Network
from support.policies import bot, play_out

SAMPLE = json.loads((Path(__file__).parent / "hand-1.json").read_text())


def views_hash(match):
    return digest(
        [mark(match.view(seat, at)) for at in range(len(match.steps)) for seat in (None, 0)]
    )


def test_a_new_match_of_hand_is_the_same_record_with_the_same_views():
    sample = SAMPLE["match"]
    old = Match.loads(sample["link"])
    assert (old.dumps(), old.position()) == (sample["record"], sample["position"])
    new = Match.new("fifty_one", 3, "released", {"variant": "hand", "rounds": 1})
    for entry in old.record.log:
        new.play(entry.action)
    assert (new.dumps(), views_hash(new)) == (sample["record"], sample["views"])


def test_a_match_by_link_takes_the_next_link():
    sample = SAMPLE["by_link"]
    seat = Seat(sample["seat"], bytes.fromhex(sample["secret"]), SharedMatch.read(sample["code"]))
    assert seat.shared.code() == sample["code"]
    deliver(seat, sample["link"])
    assert seat.match.position() == Match.loads(ROUTE + sample["link"]).position()
    assert seat.match.position() == sample["position"]


def test_an_online_table_resumes_and_is_verified_at_its_end():
    sample = SAMPLE["table"]
    network = Network.resumed(sample["stored"], sample["now"] + 5_000)
    assert network.live.journal.heads[-1] == sample["head"]
    network.finish()
    assert [phone.verdict().finding for phone in network.phones] == [VERIFIED, VERIFIED]


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "hand"])
def test_the_bots_play_as_they_did(variant):
    for number, played in enumerate(SAMPLE["bots"][variant]):
        match = Match.new("fifty_one", 3, f"as before {number}", {"variant": variant, "rounds": 1})
        play_out(match, [bot(5), bot(4 - number % 2), bot(2 - number % 2)])
        assert digest(match.dumps()) == played
