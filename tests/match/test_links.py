import json
import subprocess
import sys
import zlib
from urllib.parse import quote

import pytest

from joodi import Match, RecordError
from joodi.match import Player
from joodi.match.link import COMMON, ROUTE, from_digits, to_digits, write_link
from joodi.match.record import MAX_RECORD
from tests.playouts import played

SITE = "https://example.org/joodi/"
MATCH = played(Match.new("dominoes", seed="a", players=[Player("علي"), Player("\ud800")]), 30)
LINK = SITE + ROUTE + write_link(MATCH.record)


def reason(text):
    with pytest.raises(RecordError) as refusal:
        Match.loads(text)
    return refusal.value.reason


@pytest.mark.parametrize("length", range(70))
def test_digits_hold_any_bytes(length):
    for data in (b"\0" * length, b"\xff" * length):
        assert from_digits(to_digits(data)) == data


@pytest.mark.parametrize(
    "sent",
    [
        f"دورك: {LINK}.",
        f"({LINK})،",
        f"\u200f\u202a{LINK}\u202c\u200e",
        f"{LINK[:90]}\u200b{LINK[90:]}",
        LINK.replace("#", "?fbclid=Iw_AR-0#"),
        f"{LINK}?utm_source=chat",
        f"{LINK}&igsh=1",
        f"{LINK}%E2%80%8F",
        f"{LINK}\nوين صرت؟",
        "https://l.example.org/?u=" + quote(LINK, safe=""),
        LINK.replace("#/m/", "#%2Fm%2F"),
    ],
)
def test_a_link_survives_chat_apps(sent):
    assert Match.loads(sent).dumps() == MATCH.dumps()


def test_a_link_cut_short_anywhere_is_called_damaged():
    cuts = range(len(SITE + ROUTE), len(LINK))
    assert {reason(LINK[:cut]) for cut in cuts} == {"damaged_link"}


def test_a_link_with_any_one_letter_changed_is_refused():
    for at in range(len(SITE + ROUTE), len(LINK)):
        reason(LINK[:at] + "xy"[LINK[at] == "x"] + LINK[at + 1 :])


def test_a_newer_format_is_named_as_such():
    record = json.loads(MATCH.dumps())
    assert reason(LINK.replace(ROUTE + "1", ROUTE + "2")) == "newer_version"
    assert reason(json.dumps({**record, "format": 2})) == "newer_version"
    assert reason(json.dumps({**record, "rules": 2})) == "newer_version"


def test_a_record_with_an_illegal_action_names_it():
    record = json.loads(MATCH.dumps())
    record["log"][4][1] = "9-9 left"
    with pytest.raises(RecordError) as refusal:
        Match.loads(json.dumps(record))
    assert refusal.value.facts == {"number": 5, "cause": "unreadable"}


def test_input_past_a_limit_is_refused():
    assert reason("{" + " " * MAX_RECORD) == "too_large"
    assert reason('{"log":' + "[" * 100_000) == "too_deep"


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_a_compressed_bomb_is_refused_under_a_cap_on_memory_and_time():
    stream = zlib.compressobj(9, zdict=COMMON)
    bomb = b"".join(stream.compress(bytes(1 << 20)) for _ in range(400)) + stream.flush()
    script = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from joodi import Match, RecordError
try:
    Match.loads(sys.stdin.read())
except RecordError as error:
    print(error.reason)
"""
    link = f"{ROUTE}1{to_digits(bomb)}"
    done = subprocess.run(
        [sys.executable, "-c", script], input=link, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("too_large\n", "")


@pytest.mark.parametrize("start", [f'[Site "{LINK}"]', '{"a quote"}'], ids=["link", "comment"])
def test_pgn_is_not_mistaken_for_a_link_or_a_record(start):
    assert len(Match.loads(f"{start} 1. e4 e5 *").record.log) == 2


@pytest.mark.parametrize("width", [11, 27, 28, 76, len(LINK) - 1])
@pytest.mark.parametrize(
    "wrap", ["\n", "\r\n", " ", "\n> ", "=\r\n", "-\n", "\u200e\n\u200e", "%0A"]
)
def test_a_wrapped_link_is_joined_and_the_words_after_it_are_not(width, wrap):
    wrapped = wrap.join(LINK[at : at + width] for at in range(0, len(LINK), width))
    assert Match.loads(f"Look {wrapped}\nyour move 2").dumps() == MATCH.dumps()


def test_a_wrapped_link_that_lost_a_line_is_called_damaged():
    assert reason(f"{LINK[:60]}\n{LINK[120:]}\nyour move") == "damaged_link"
