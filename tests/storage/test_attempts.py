import json

from joodi.challenges import levels, start
from joodi.match.link import write_link
from joodi.storage.attempts import Attempt, AttemptSlot
from support.stores import Device

LEVEL = next(level for level in levels("chess") if len(level.solution) > 1)
KEY = f"chess.{LEVEL.id}"


def begun():
    match = start(LEVEL)
    match.play(LEVEL.solution[0])
    return match


def test_the_days_attempt_and_the_levels_are_apart():
    device = Device()
    AttemptSlot(device.store, KEY).keep(Attempt(begun()))
    daily = AttemptSlot(device.store, KEY, 20_000)
    assert daily.open() is None
    daily.keep(Attempt(start(LEVEL), guided=True))
    store = device.reopened().store
    assert AttemptSlot(store, KEY, 20_000).open().guided
    assert AttemptSlot(store, KEY, 20_001).open() is None
    daily.clear()
    match, guided = AttemptSlot(device.reopened().store, KEY).open()
    assert (match.position(), guided) == (begun().position(), False)


def test_an_attempt_without_the_newer_fields_opens_and_can_become_the_days():
    entry = {"format": 1, "code": write_link(start(LEVEL).record), "pending": LEVEL.solution[0]}
    device = Device({f"joodi.attempt.{KEY}": json.dumps(entry)})
    assert AttemptSlot(device.store, KEY).open().match.position() == begun().position()
    AttemptSlot(device.store, KEY, 7).take_over()
    assert AttemptSlot(device.store, KEY, 7).open().match.position() == begun().position()
    assert (AttemptSlot(device.store, KEY).open(), device.warnings) == (None, [])
