"""What is stored of a guided round, and to whom it is offered first."""

import pytest

from joodi import Match
from joodi.playback.guide import GuidedRound
from joodi.storage import guides
from joodi.storage.settings import Settings
from support.stores import Device


def is_newcomer(device, game):
    return guides.is_newcomer(Settings(device.store), device.library, game)


def test_the_step_outlasts_a_reload():
    device = Device()
    source = GuidedRound("chess", Settings(device.store))
    source.advance()
    source.play("e2e4", 0)
    assert GuidedRound("chess", Settings(device.reopened().store)).walk.step.name == "knight"
    assert is_newcomer(device, "chess")


@pytest.mark.parametrize("stored", ["no_such_step", 3, ["pawn"], guides.DONE])
def test_any_other_value_starts_it_from_the_beginning(stored):
    device = Device()
    Settings(device.store).set("guide.chess", stored)
    assert GuidedRound("chess", Settings(device.store)).walk.at == 0


def test_who_has_skipped_it_or_played_the_game_is_no_newcomer():
    device = Device()
    GuidedRound("chess", Settings(device.store)).skip()
    device.library.add(Match.new("tawli"))
    assert [is_newcomer(device, game) for game in ("chess", "tawli", "dominoes")] == [0, 0, 1]
