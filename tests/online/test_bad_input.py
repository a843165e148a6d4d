"""Frames, messages, invitations and stored tables that make no sense."""

import json
from contextlib import suppress
from functools import cache
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from joodi import RecordError
from joodi.online import Invitation, read_invitation, read_relay, resume
from joodi.online.audit import VERIFIED, Audit
from joodi.online.changes import changed, changes
from joodi.online.envelope import VERSION, Frame
from joodi.online.participant import Participant
from joodi.online.stream import HEAD, Stream
from support.network import Network

LEAVES = st.none() | st.booleans() | st.integers(-2, 5) | st.integers() | st.text(max_size=4)
VALUES = st.recursive(
    LEAVES | st.sampled_from([0.0, 1.0, 1e300]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=12,
)
INVITATION = Invitation(bytes(range(16)), bytes(range(32)), "tawli", "wss://broker.example/mqtt")


def spoiled(data, value):
    """The value with one part of it, at any depth, replaced by anything."""
    if isinstance(value, (dict, list)) and value and data.draw(st.integers(0, 7)):
        key = data.draw(
            st.sampled_from(list(value) if isinstance(value, dict) else range(len(value)))
        )
        copy = value.copy()
        copy[key] = spoiled(data, value[key])
        return copy
    return data.draw(VALUES)


@cache
def finished(game):
    network = Network(game).start()
    network.play(4)
    network.host.act("resign")
    network.until(network.caught_up)
    return network, network.overheard(network.guests[0])


@settings(max_examples=300)
@given(VALUES, VALUES)
def test_changes_turn_one_value_into_exactly_the_other(old, new):
    before = repr(old)

    assert repr(changed(old, json.loads(json.dumps(changes(old, new))))) == repr(new)
    assert repr(old) == before


@settings(max_examples=250)
@given(st.sampled_from(["dominoes", "tawli"]), st.data())
def test_whatever_a_host_sends_a_guest_reaches_a_verdict_and_can_reload(game, data):
    network, heard = finished(game)
    guest = network.guests[0]
    person = Participant(guest.ports, guest.me.seed, "Guest", game)
    at = data.draw(st.integers(0, len(heard) - 1))
    bad = spoiled(data, heard[at])

    for message in (*heard[:at], bad if isinstance(bad, dict) else {}, *heard[at + 1 :]):
        with suppress(RecordError):
            person.handle(person.decode(message))
        person.requests()

    again = Participant.restore(json.loads(json.dumps(person.plain())), guest.ports, game)
    assert json.dumps(again.plain()) == json.dumps(person.plain())
    if again.log:
        audit = Audit(again.log, network.crypto)
        for _ in heard:
            audit.advance()
        assert audit.verdict


@settings(max_examples=120)
@given(st.data())
def test_whatever_a_guest_sends_the_match_stays_sound(data):
    network = Network("dominoes").start()
    guest = network.guests[0]
    match, word = network.table.lobby.match, "0" * 64
    honest = [
        guest.me.greet(),
        {"t": "commit", "match": match, "commitment": word},
        {"t": "reveal", "match": match, "share": word, "commitment": word},
        {"t": "act", "match": match, "action": "draw", "signed": [2, word * 2]},
        {"t": "rematch", "match": match},
        {"t": "say", "phrase": "hello"},
    ]

    for _ in range(3):
        guest.send(spoiled(data, data.draw(st.sampled_from(honest))))
    network.wait()

    assert network.match.record.log == []
    guest.act("resign")
    network.until(network.caught_up)
    assert guest.verdict().finding == VERIFIED


@pytest.mark.parametrize(
    "line", ["{", "[" * 5_000, "9" * 7_000, '"' + "x" * 200_000, "\u00e9"], ids=len
)
def test_a_broken_or_oversized_line_is_dropped_and_the_next_is_read(line):
    network = Network("chess").start()

    network.guests[0].device.lines()[0].stream.send(line)
    network.guests[0].act("resign")
    network.until(network.caught_up)

    assert network.match.result.winners == (0,)


@given(st.binary(min_size=32, max_size=32), st.binary(max_size=200), st.booleans())
def test_a_frame_of_noise_changes_nothing(key, body, known):
    network, _ = finished("dominoes")
    stored = [phone.stored for phone in network.phones]

    for phone, peer in zip(network.phones, network.phones[::-1]):
        phone.device.receive(body)
        sender = bytes.fromhex(peer.me.key) if known else key
        phone.device.receive(Frame(VERSION, sender, body).write())

    assert [phone.stored for phone in network.phones] == stored


NUMBERS = st.integers(0, 4) | st.integers(0, 2**64 - 1)


@given(st.lists(st.tuples(st.tuples(*[NUMBERS] * 5), st.binary(max_size=30))))
def test_a_stream_takes_any_numbers(packets):
    stream = Stream(1, 10)
    stream.send("hello")

    for now, (numbers, data) in enumerate(packets):
        assert all(len(line) <= 10 for line in stream.take(HEAD.pack(*numbers) + data, now))
        assert all(len(packet) <= HEAD.size + 6 for packet in stream.packets(now))


@settings(max_examples=300)
@given(st.integers(0, 1), st.data())
def test_a_damaged_stored_table_resumes_or_is_refused(side, data):
    network, _ = finished("dominoes")
    phone = Network("chess", guests=0).host
    text = json.dumps(spoiled(data, json.loads(network.phones[side].stored)))

    with suppress(RecordError):
        resume(phone.ports, text).set_connected(True)


def test_a_table_stored_by_a_newer_version_is_refused_as_such():
    phone = Network("chess", guests=0).host

    with pytest.raises(RecordError, match="newer_version"):
        resume(phone.ports, json.dumps({**json.loads(phone.stored), "format": 2}))


@pytest.mark.parametrize(
    "text",
    [
        "{code}",
        "https://joodi.example/#/join/{code}",
        "1 تعال العب: \u200fhttps://joodi.example/?utm_source=x#/join/{code}\u200e).",
        "https://joodi.example/#/join/{code}?fbclid=abc",
        "https://joodi.example/#/jo\nin/{code}",
        "https://out.example/?u=" + quote("https://joodi.example/#/join/", safe="") + "{code}",
    ],
)
def test_an_invitation_survives_chat_apps(text):
    assert read_invitation(text.format(code=INVITATION.code())) == INVITATION


@pytest.mark.parametrize("gap", ["\n", "\r\n", " ", "\n> ", "%0A", "%20"])
def test_an_invitation_opens_wherever_it_was_wrapped(gap):
    link = f"https://joodi.example/#/join/{INVITATION.code()}"

    for at in range(len(link)):
        assert read_invitation(f"{link[:at]}{gap}{link[at:]}\nsee you at 8") == INVITATION


def test_an_invitation_cut_anywhere_is_refused():
    code = INVITATION.code()

    for length in range(len(code)):
        with pytest.raises(RecordError, match="damaged_link"):
            read_invitation(f"#/join/{code[:length]}")


@given(st.text() | st.text("019azAZ").map("#/join/1{}".format))
def test_no_other_text_is_an_invitation(text):
    with pytest.raises(RecordError):
        read_invitation(text)


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" broker.example/mqtt ", "wss://broker.example/mqtt"),
        ("WS://192.0.2.1:9001", "ws://192.0.2.1:9001"),
        ("wss://[2001:db8::1]:8084/", "wss://[2001:db8::1]:8084/"),
    ],
)
def test_a_relay_address_is_read_as_people_type_it(typed, address):
    assert read_relay(typed) == address


@pytest.mark.parametrize(
    "typed",
    ["", "https://a.example", "wss://good.example@bad.example", "a.example:99999", "аб.example"],
)
def test_a_relay_address_that_could_mislead_is_refused(typed):
    with pytest.raises(RecordError, match="bad_relay"):
        read_relay(typed)
    with pytest.raises(RecordError, match="bad_relay"):
        read_invitation(INVITATION._replace(relay=typed or " ").code())
