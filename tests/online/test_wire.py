"""The JSON of each message."""

import json
from dataclasses import is_dataclass

import pytest

from joodi import RecordError
from joodi.online import messages as m
from joodi.online.wire import LAYOUTS, PHONE_WIRE
from support.network import Network

A, B = "a" * 64, "b" * 64
REQUESTS = [
    (m.Hello("Ali", 2, A, ("x",)), {"name": "Ali", "seen": 2, "head": A, "knows": ["x"]}, "hello"),
    (m.Commit(A, B), {"match": A, "commitment": B}, "commit"),
    (m.Reveal(A, B, A), {"match": A, "share": B, "commitment": A}, "reveal"),
    (m.Act(A, "e2e4", (2, B * 2)), {"match": A, "action": "e2e4", "signed": [2, B * 2]}, "act"),
    (m.Reading(A, True), {"match": A, "on": True}, "reading"),
    (m.Rematch(A), {"match": A}, "rematch"),
    (m.Say("hurry"), {"phrase": "hurry"}, "say"),
    (m.Bye(True), {"listening": True}, "bye"),
    (m.SetBot(1, 4), {"seat": 1, "level": 4}, "set_bot"),
]
REPLIES = [
    (m.Denied("locked"), {"why": "locked"}, "door"),
    (
        m.ActRefused(A * 2, "stale", {}),
        {"signature": A * 2, "reason": "stale", "facts": {}},
        "refused",
    ),
    (m.Time(5), {"elapsed": 5}, "time"),
    (m.PhraseSaid(A, "☕"), {"key": A, "phrase": "☕"}, "said"),
]


@pytest.mark.parametrize(("message", "fields", "word"), REQUESTS + REPLIES)
def test_a_message_keeps_its_words_and_goes_one_way(message, fields, word):
    plain = {"t": word, **fields}
    right, wrong = PHONE_WIRE.decode_request, lambda *given: PHONE_WIRE.decode_reply(*given, 2)
    if isinstance(message, m.Reply):
        right, wrong = wrong, right

    assert PHONE_WIRE.encode(message) == plain
    assert right(plain, "chess") == message
    with pytest.raises(RecordError):
        wrong(plain, "chess")


def test_lobbies_terms_and_events_keep_their_words():
    network = Network("chess").start()
    heard = network.overheard(network.guests[0])

    assert {each["t"]: list(each)[1:] for each in heard} == {
        "lobby": ["lobby", "knows"],
        "terms": ["terms"],
        "event": ["number", "event", "views", "undo"],
        "time": ["elapsed"],
    }
    for plain in heard:
        again = PHONE_WIRE.encode(PHONE_WIRE.decode_reply(plain, "chess", 2))
        assert json.loads(json.dumps(again)) == plain


def test_what_the_first_release_leaves_out_is_optional():
    hello = {"t": "hello", "name": "Ali", "seen": 0, "head": ""}

    assert PHONE_WIRE.decode_request(hello, "chess") == m.Hello("Ali", 0, "")
    assert PHONE_WIRE.decode_request({"t": "bye"}, "chess") == m.Bye(False)


def test_every_message_has_a_word_but_the_runners_own():
    kinds = {each for each in vars(m).values() if is_dataclass(each)} - {m.MatchRequest, m.Lobby}
    own = set(m.RunnerMessage.__subclasses__())

    assert own >= {m.Presence, m.BotAnswer, m.Pause, m.Tick}
    assert {kind for kind, _ in LAYOUTS.values()} == kinds - own


def test_a_guest_cannot_command_a_hosting_phone():
    network = Network("chess")

    for word in ("start", "close", "tick"):
        network.guests[0].send({"t": word})
    network.wait()

    assert (network.live, network.table.closed) == (None, False)
    assert network.guests[0].refusals == [("not_owner", {})] * 2
