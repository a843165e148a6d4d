"""A restored match of the history is replayed when it is opened, and not before."""

import json
from dataclasses import replace

import pytest

from joodi import Match
from joodi.engines.core.registry import GAMES
from joodi.match.link import read_link, write_link
from joodi.storage.backup import merge, read_backup, write_backup
from support.stores import Device

from .test_storage import FOOLS_MATE, chess


def restore(old, new):
    return list(merge(read_backup(write_backup(old.store).encode()), new.store))


def mated(**changes):
    device = Device()
    saved = device.library.add(chess(*FOOLS_MATE))
    [(key, text)] = device.stored.items()
    return Device({key: json.dumps(json.loads(text) | changes)}), saved


def test_the_history_arrives_whole_and_unplayed(monkeypatch):
    old, new = Device(), Device()
    for game in GAMES:
        match = Match.new(game, seed="a")
        match.play("resign")
        old.library.add(match)
    monkeypatch.setattr(Match, "__init__", lambda *_: pytest.fail("it was replayed"))
    assert restore(old, new) == ["added"] * len(GAMES)
    assert new.stored == old.stored


def test_a_changed_letter_is_still_found_at_once():
    code = mated()[1].code
    old, _ = mated(code=code[:-9] + ("0" if code[-9] != "0" else "1") + code[-8:])
    assert restore(old, new := Device()) == ["skipped"]
    assert new.stored == {}


def test_an_illegal_log_is_set_aside_when_it_is_opened():
    record = read_link(mated()[1].code)
    old, saved = mated(code=write_link(replace(record, log=record.log[:1] * 2)))
    assert restore(old, new := Device()) == ["added"]
    assert new.library.open(new.library.find(saved.key)) is None
    assert (new.library.history(), new.warnings) == ([], ["damaged"])
    assert len(new.store.keys("damaged")) == 1


def test_a_wrong_result_is_put_right_when_it_is_opened():
    old, saved = mated(winners=[0], scores=[1, 0])
    restore(old, new := Device())
    assert new.library.open(new.library.find(saved.key)).result.winners == (1,)
    assert new.library.history() == [saved]


def test_a_match_that_is_here_already_is_compared_with_it():
    new = Device()
    new.library.add(chess(*FOOLS_MATE[:2]))
    assert restore(mated()[0], new) == ["added"]
    assert (new.library.under_way(), len(new.library.history())) == ([], 1)


def test_a_match_that_is_here_as_a_copy_is_not_added_again():
    new = Device()
    first = new.library.add(chess(*FOOLS_MATE[:2]))
    new.library.add(chess(*FOOLS_MATE))
    new.library.remove(first.key)
    assert restore(mated()[0], new) == ["known"]
    assert len(new.library.history()) == 1
