"""An evening in storage, and the results that it takes from tables and pads."""

import json
import time
from pathlib import Path

import pytest
from hypothesis import given

from joodi import Match, RecordError, locales
from joodi.evening import changes, stored
from joodi.evening.evening import DRAWN, PAD, TABLE
from joodi.evening.games import Game
from joodi.evening.plan import Plan
from joodi.score_pad import entering
from joodi.score_pad import stored as pads
from joodi.storage import entries, scorecards
from joodi.storage.backup import merge, read_backup, write_backup
from joodi.wording.evening import about_striking, refusal
from joodi.wording.scorecards import evening_lines
from support.stores import Device
from tests.mutations import changed_value

NAMES = ["أحمد", "وداد", "Sara", "علي", "نور"]
SAMPLE = Path(__file__).parents[1] / "samples" / "evening-backup.json"


class Family(Device):
    def begin(self, game, form="stays_on"):
        stored.keep(self.store, changes.begin("e", form, [game], NAMES))
        return self

    def change(self, act=lambda it: it, *given):
        return stored.change(self.store, self.library, "e", lambda it: act(it, *given))

    def at_table(self):
        evening = self.change()
        game = evening.games[0]
        self.match = Match.new(game.game, options=game.options)
        self.saved = self.library.add(self.match)
        return self.change(changes.seat, evening.ready[0], TABLE, self.saved.key)

    def play(self, *actions):
        for action, seat in actions:
            self.match.play(action, seat)
        self.library.keep(self.match, self.saved)
        return self.change().meetings[-1].winner

    def on_pad(self):
        evening = self.change()
        pairing = evening.ready[0]
        self.pad = pads.start(self.store, *evening.games[0], [NAMES[it] for it in pairing.seats])
        return self.change(changes.seat, pairing, PAD, self.pad.key)

    def write(self, begin, figure):
        pads.change(self.store, self.pad.key, lambda it: entering.pick_figure(begin(it), figure))
        return self.change()


def test_a_tables_result_comes_by_itself_and_outlasts_its_match():
    family = Family().begin(Game.usual("chess"))
    family.at_table()
    assert scorecards.evening_of(family.store, family.saved.key) == "e"
    assert scorecards.evening_of(family.store, "Sara") == ""
    assert family.play(("e2e4", 0)) is None
    assert family.play(("resign", 0)) == 1
    family.library.remove(family.saved.key)
    assert family.change().ready[0].sides == ((1,), (2,))


def test_a_draw_at_a_table_is_a_draw():
    family = Family().begin(Game.usual("chess"))
    family.at_table()
    dance = [("g1f3", 0), ("g8f6", 1), ("f3g1", 0), ("f6g8", 1)]
    assert family.play(*dance * 4) == DRAWN


def test_a_match_that_is_deleted_unfinished_is_due_again():
    family = Family().begin(Game.usual("chess"))
    before = family.change()
    assert family.at_table().ready == []
    family.library.remove(family.saved.key)
    assert family.change() == before


def test_a_second_tap_or_tab_seats_nobody_twice():
    family = Family().begin(Game.usual("chess"), "league")
    pairing, evening = family.change().ready[0], family.at_table()
    assert family.change(changes.seat, pairing, TABLE, "other") == evening


def test_a_pads_result_follows_its_corrections_until_one_is_entered_by_hand():
    family = Family().begin(Game.usual("dominoes", "partners"))
    family.on_pad()
    assert family.pad.names == ("أحمد", "Sara", "وداد", "علي")
    won = family.write(lambda pad: entering.begin(pad, 1), 160)
    assert won.ready[0].sides == ((2, 3), (4, 0))

    def correct(pad):
        return entering.correct(pad, 0)

    assert family.write(correct, 16).under_way
    assert family.write(correct, 161) == won
    family.change(changes.decide, family.pad.key, 0)
    assert family.write(correct, 16).meetings[0].winner == 0


def won_by(side):
    return lambda pad: entering.begin(pad, side)


def restore(device, backup):
    return set(merge(read_backup(backup.encode()), device.store))


def test_an_ended_evening_keeps_its_result_while_a_pad_is_reopened():
    family = Family().begin(Game.usual("dominoes"))
    family.on_pad()
    family.write(won_by(1), 120)
    ended = family.change(changes.end)
    assert family.write(lambda pad: entering.correct(pad, 0), 12) == ended
    assert family.write(won_by(0), 120).form.leaders() == [0]


def test_an_old_backup_does_not_undo_the_result_of_a_deleted_match():
    family = Family().begin(Game.usual("chess"))
    family.at_table()
    backup = write_backup(family.store)
    assert family.play(("resign", 0)) == 1
    family.library.remove(family.saved.key)
    family.change()
    restore(family, backup)
    assert family.library.under_way() and family.change().meetings[0].winner == 1


def test_an_evening_that_went_two_ways_on_two_devices_keeps_both_results():
    phone = Family().begin(Game.usual("dominoes"))
    phone.on_pad()
    tablet = Family()
    restore(tablet, write_backup(phone.store))
    tablet.pad = phone.pad
    phone.write(won_by(0), 120)
    time.sleep(0.02)  # edits are told apart by their time
    tablet.write(won_by(1), 130)
    backup = write_backup(tablet.store)
    assert restore(phone, backup) == {"added"}
    both = [stored.change(phone.store, phone.library, key) for key in ("e", "e-2")]
    assert [each.meetings[0].winner for each in both] == [0, 1]
    assert restore(phone, backup) == {"known"}


@pytest.mark.parametrize("form", ["stays_on", "knockout", "league"])
def test_a_match_is_said_to_be_due_again_only_if_it_is(form):
    locales.speak("en")
    evening = Family().begin(Game.usual("chess"), form).at_table()
    meeting = evening.under_way[0]
    assert "due again" in about_striking(evening, meeting)
    assert "due again" not in about_striking(changes.go(evening, meeting.sides[0][0]), meeting)


def test_an_unfinished_match_does_not_count_once_the_evening_has_ended():
    family = Family().begin(Game.usual("chess"))
    family.at_table()
    assert family.change(changes.end).meetings == []
    assert [card.key for card in scorecards.listed(family.store, entries.EVENING, True)] == ["e"]
    assert family.change(changes.reopen).ready


@pytest.mark.parametrize(
    ("here", "typed", "reason"),
    [(5, " ", "no_name"), (5, "احمد", "name_taken"), (12, "new", "full")],
)
def test_who_cannot_come_is_told_why(here, typed, reason):
    evening = changes.begin("e", "league", [Game.usual("chess")], [*NAMES, *"ABCDEFG"][:here])
    with pytest.raises(RecordError) as refused:
        changes.come(evening, typed)
    locales.speak("ar")
    assert refused.value.reason == reason and refusal(refused.value)


@pytest.mark.parametrize(("people", "said"), [(4, "A, B, C, D"), (12, "A, B, C, D, +8")])
def test_an_evenings_row_counts_those_whom_it_has_no_room_to_name(people, said):
    locales.speak("en")
    evening = changes.begin("e", "league", [Game.usual("chess")], "ABCDEFGHIJKL"[:people])
    line = evening_lines(stored.card_of(evening)._replace(edits=(0,)))[1]
    assert line.encode("ascii", "ignore").decode() == said


def test_who_comes_back_is_the_same_person():
    evening = changes.begin("e", "league", [Game.usual("chess")], NAMES)
    back = changes.come(changes.go(evening, 2), "sara ")
    assert (back.names, back.upcoming) == (evening.names, evening.upcoming)


def test_a_plan_outlives_a_reload_and_takes_several_games_only_in_a_league():
    plan = Plan(list(NAMES), "league")
    plan.choose_game("tawli")
    assert Plan.loads(plan.dumps()) == plan and len(plan.games) == 2
    assert Plan.loads("") == Plan.loads("[1, 2, 3]") == Plan()
    plan.choose_form("knockout")
    assert plan.games == [Game.usual("dominoes")]


def test_the_sample_opens_from_a_backup_with_its_pads():
    device = Device()
    assert set(merge(read_backup(SAMPLE.read_bytes()), device.store)) == {"added"}
    evening = stored.change(device.store, device.library, "e")
    assert [each.winner for each in evening.meetings] == [1, None]
    pad = pads.read(device.store, evening.under_way[0].key)
    assert (pad.score.totals, pad.draft.pieces[0], device.warnings) == ([23, 0], ("6-5",), [])


@pytest.mark.slow
@given(changed_value(json.loads(read_backup(SAMPLE.read_bytes())["evening.e"])).map(json.dumps))
def test_a_changed_entry_opens_or_is_kept_with_a_warning(changed):
    family = Family({"joodi.evening.e": changed})
    if evening := family.change():
        assert len(evening.form.places()) == len(evening.names) >= len(evening.waiting)
    else:
        assert family.warnings and list(family.stored.values()) == [changed]
