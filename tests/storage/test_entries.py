"""What is written under any key reads back the same, and the docs list every key."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from joodi.engines.core.registry import GAMES, variants
from joodi.match import Player
from joodi.match.record import LEVELS, MAX_ACTION, MAX_MS, MAX_SEATS, MAX_TEXT
from joodi.online.lobby import MAX_PEOPLE
from joodi.storage import entries
from joodi.storage.backup import read_backup, write_backup
from joodi.storage.coaching import MatchMistakes, Mistake, PuzzleRating, Report, StoredReview
from joodi.storage.entries import PendingLeave, StoredAttempt, StoredSeat, StoredSetup, TableSummary
from joodi.storage.person import PICTURES, Person
from joodi.storage.played import KINDS, Played
from joodi.storage.saved import CONTINUED, RECEIVED, SHOWN, Imported, Saved
from joodi.storage.scorecard import MAX_EDITS, MAX_NAMES, Scorecard
from joodi.storage.settings import Settings
from support.stores import Device

ROOT = Path(__file__).parents[2]
NAME = "a.1"


def text(longest):
    return st.text(max_size=20) | st.just("ع" * longest)


def up_to(most, each):
    """The longest list is tried often: a reader's limit is where it fails its writer."""
    return st.lists(each, max_size=5) | each.map(lambda one: [one] * most)


TIMES = st.integers(0, 2**42)
GAME = st.sampled_from(GAMES)
PLAYER = st.builds(Player, text(5000), st.sampled_from([0, *LEVELS]))
PLAYERS = st.lists(PLAYER, min_size=2, max_size=MAX_SEATS)
SCALAR = st.booleans() | st.integers() | st.text(max_size=8)
NAMED = st.dictionaries(st.text(max_size=8).filter("format".__ne__), SCALAR, max_size=4)


@st.composite
def saves(draw):
    game, players = draw(GAME), draw(PLAYERS)
    seats = len(players)
    seat = st.integers(0, seats - 1)
    return Saved(
        key=NAME,
        game=game,
        variant=draw(st.sampled_from(list(variants(game)))),
        code=draw(text(5000)),
        players=players,
        scores=draw(st.lists(st.integers(-9999, 9999) | st.just(0.5), **exactly(seats))),
        turn=draw(st.none() | seat),
        winners=draw(st.lists(seat, unique=True)),
        reason=draw(text(30)),
        left=draw(st.lists(seat, unique=True)),
        updated=draw(TIMES),
        pending=draw(text(MAX_ACTION)),
        spent=draw(st.integers(0, MAX_MS)),
        tally=draw(st.lists(st.integers(0, 999), **exactly(seats))),
        imported=draw(st.none() | st.builds(Imported, TIMES, TIMES, text(SHOWN), text(SHOWN))),
        origin=draw(st.sampled_from(["", RECEIVED, CONTINUED])),
        helped=draw(st.booleans()),
        seated=draw(st.booleans()),
    )


def exactly(size):
    return {"min_size": size, "max_size": size}


@st.composite
def seats(draw):
    saved = draw(saves())
    return StoredSeat(
        key=NAME,
        game=saved.game,
        variant=saved.variant,
        names=[draw(text(MAX_TEXT)) for _ in saved.players],
        seat=draw(st.integers(0, len(saved.players) - 1)),
        secret=draw(st.binary(**exactly(32))).hex(),
        code=saved.code,
        turn=saved.turn,
        link=draw(st.sampled_from(["", entries.UNSENT, entries.SENT])),
        pending=saved.pending,
        restored=draw(st.booleans()),
        updated=saved.updated,
    )


@st.composite
def results(draw):
    saved = draw(saves())
    sitters = [draw(st.none() | st.sampled_from(LEVELS) | text(24)) for _ in saved.players]
    outcomes = draw(st.text("wdl", **exactly(len(sitters))))
    kind, searched = draw(st.sampled_from(KINDS)), draw(st.booleans())
    return Played(saved.updated, saved.game, saved.variant, kind, sitters, outcomes, searched)


FEATS = st.dictionaries(st.text(max_size=8), st.tuples(TIMES, text(32)), max_size=3)
PERSON = st.builds(Person, text(24), st.sampled_from(PICTURES), TIMES, up_to(9, text(24)), FEATS)
SCORECARD = saves().flatmap(
    lambda saved: st.builds(
        Scorecard,
        *map(st.just, (NAME, saved.game, saved.variant)),
        st.lists(text(24), min_size=4, max_size=MAX_NAMES),
        st.lists(st.integers(-9999, 9999), min_size=2, max_size=4),
        st.lists(st.integers(0, 1), unique=True),
        st.booleans(),
        NAMED,
        up_to(MAX_EDITS, TIMES).filter(bool).map(tuple),
    )
)
COUNT = st.integers(1, 9999)
KINDS_COUNTED = st.dictionaries(st.text(max_size=8), COUNT, max_size=3)
MISTAKE = st.builds(Mistake, text(24), COUNT, COUNT, text(MAX_ACTION), COUNT, COUNT, TIMES)
VALUES = {
    "settings": NAMED,
    "open.": saves(),
    "done.": saves(),
    "link.": seats(),
    "pad.": SCORECARD,
    "evening.": SCORECARD,
    "notes": st.dictionaries(st.text(max_size=8), NAMED, max_size=3),
    "progress": st.dictionaries(st.text(max_size=8), st.integers(1, 3), max_size=4),
    "people": st.lists(PERSON, max_size=3),
    "results": st.dictionaries(text(32), st.none() | results(), max_size=3),
    "attempt.": st.builds(
        StoredAttempt,
        text(5000),
        text(MAX_ACTION),
        st.booleans(),
        st.none() | st.integers(0, 10**5),
    ),
    "review.": st.builds(StoredReview, TIMES, COUNT, st.integers(0, 2**32 - 1), text(5000)),
    "reports": up_to(
        9, st.builds(Report, text(24), GAME, text(12), TIMES, st.integers(0, 100), KINDS_COUNTED)
    ),
    "mistakes.": st.builds(MatchMistakes, GAME, TIMES, text(5000), up_to(48, MISTAKE)),
    "puzzles": up_to(
        3, st.builds(PuzzleRating, text(24), GAME, COUNT, COUNT, COUNT, up_to(99, text(32)), TIMES)
    ),
    "table.": st.builds(
        TableSummary,
        GAME,
        text(30),
        text(1000).map("#/join/".__add__),
        up_to(MAX_PEOPLE, text(MAX_TEXT)),
        TIMES,
        st.booleans(),
        st.booleans(),
        st.none() | TIMES,
    ),
    "online.": st.text(),
    "leaving.": st.builds(PendingLeave, st.just(NAME), GAME, TIMES),
    "player": st.binary(**exactly(32)).map(bytes.hex),
    "spare_key.": st.builds(entries.SpareKey, st.just("5e" * 32), text(64)),
    "cafe_list": st.builds(entries.StoredList, text(64), TIMES, st.integers(1, 9999), NAMED),
    "push": st.builds(entries.StoredPush, text(128), st.sampled_from(["ar", "en"]), TIMES),
    "unsent.": up_to(20, st.tuples(st.just("5e" * 16), text(500))),
    "damaged.": st.text(),
}


def test_the_list_holds_every_entry_and_no_key_is_of_two_kinds():
    described = [each for each in vars(entries).values() if isinstance(each, entries.Entry)]
    assert described == list(entries.ALL)
    for entry in entries.ALL:
        assert [other for other in entries.ALL if other.match(entry.key)] == [entry]


@pytest.mark.parametrize("kind", entries.ALL, ids=lambda kind: kind.prefix)
@settings(max_examples=30)
@given(data=st.data())
def test_every_entry_reads_back_as_written_and_is_backed_up_if_it_says_so(kind, data):
    entry = kind.at(NAME) if kind.prefix.endswith(".") else kind
    value, device = data.draw(VALUES[kind.prefix]), Device()
    assert device.store.write(entry, value)

    again = device.reopened()
    assert (again.store.read(entry), again.warnings) == (value, [])
    assert list(again.stored) == [entry.browser_key]
    assert (entry.key in read_backup(write_backup(again.store).encode())) == kind.backed_up


@given(st.builds(StoredSetup, st.just({"variant": "standard"}), PLAYERS))
@settings(max_examples=20)
def test_a_set_up_reads_back_as_written(setup):
    device = Device()
    Settings(device.store).remember_setup("dominoes", setup)
    assert Settings(device.reopened().store).setup("dominoes") == setup


def test_the_first_releases_entries_are_written_again_byte_for_byte_but_for_added_fields():
    folder = ROOT / "tests/samples/format-1"
    stored = read_backup((folder / "backup.json").read_bytes())
    host = json.loads((folder / "tables.jsonl").read_text().splitlines()[0])["host"]
    stored |= {key.removeprefix("joodi."): text for key, text in host.items()}
    for key, text in stored.items():
        [entry] = filter(None, (kind.match(key) for kind in entries.ALL))
        written = entry.encode(entry.decode(text))
        assert re.sub(r',"(imported":null|company":false)}$', "}", written) == text


def test_the_docs_list_every_key_and_whether_a_backup_has_it():
    section = (ROOT / "docs/formats.md").read_text().split("\n## Storage\n")[1].split("\n#")[0]
    rows = re.findall(r"^\| `([^<`]+)[^`]*` \|.*\| (yes|no) \|$", section, re.MULTILINE)
    assert rows == [(each.prefix, "yes" if each.backed_up else "no") for each in entries.ALL]
