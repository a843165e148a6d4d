"""Which matches earn feats, and that the history, a backup and full storage keep them."""

import json
from pathlib import Path

import pytest

from joodi import Match
from joodi.career import awards, changes
from joodi.career.ladder import ladder, matches_of
from joodi.playback.saved import SavedMatch
from joodi.storage.backup import merge, read_backup, write_backup
from joodi.storage.saved import CONTINUED, RECEIVED, Imported
from tests.career.family import MATE_FEATS, WHITE_MATES, Family, players_of

SAMPLES = Path(__file__).parents[1] / "samples"


def restore(backup, family=None):
    family = family or Family()
    data = backup if isinstance(backup, bytes) else write_backup(backup.store).encode()
    return family, set(merge(read_backup(data), family.store))


def test_the_history_is_attached_by_name_and_a_feat_is_dated_by_its_first_match():
    family = Family()
    first, second = family.mate("أحمد", 2), family.mate(" احمد", "Sara")
    assert family.feats("أحمد") == {*MATE_FEATS, "first_win"}
    assert family.feats("sara") == set()
    ahmad = family.reopened().people.find("احمد")
    assert ahmad.feats["chess.mate"] == (first.updated, first.key)
    assert awards.earned_in(ahmad, first.key) == ["chess.mate", "chess.quick_mate", "first_win"]
    assert awards.earned_in(ahmad, second.key) == awards.unsearched(family.people) == []


def test_feats_and_the_rating_outlast_the_history():
    family = Family()
    saved = family.mate("", 2)
    family.catch_up()
    family.library.remove(saved.key)
    assert family.reopened().feats("") == {*MATE_FEATS, "first_win"}
    assert ladder(family.reopened().people, "chess").rating == 1020


@pytest.mark.parametrize("other", [2, "Sara"])
@pytest.mark.parametrize(
    "how",
    [
        {"helped": True},
        {"origin": CONTINUED},
        {"origin": RECEIVED},
        {"imported": Imported(1, 0, "", "")},
        {"more": {"position": "7k/8/6K1/8/8/8/8/R7 w - - 0 1"}, "moves": ["a1a8"]},
    ],
    ids=lambda how: str(*list(how.items())[:1])[:24],
)
def test_help_a_file_a_link_or_a_set_up_position_earns_nothing(how, other):
    family = Family()
    family.people.remember(["Ali"])
    family.mate("Ali", other, **how)
    assert family.feats("Ali") == set()
    assert ladder(family.people, "chess", "Ali").rating == 1000


@pytest.mark.parametrize("sign", [{"seated": True}, {"more": {"handed": True}}])
def test_a_match_between_devices_earns_feats_only_for_who_is_known_here(sign):
    family = Family()
    family.people.remember(["Ali"])
    family.mate("Far", "Ali", origin=RECEIVED, **sign)
    assert family.feats("Ali") == set()
    family.mate("Ali", "Far", origin=RECEIVED, **sign)
    assert (family.feats("Ali"), family.people.names()) == (MATE_FEATS, ["Ali"])


def test_a_match_with_one_name_at_two_seats_counts_for_neither():
    family = Family()
    family.mate("Ali", "ali ")
    assert (family.feats("Ali"), matches_of(family.people, "Ali")) == (set(), [])


def test_typed_dice_earn_nothing_that_the_same_rolls_would():
    def tawli_feats(dice):
        family, options = Family(), {"target": 1, "dice": dice}
        family.people.remember(["Ali"])
        match = Match.new("tawli", 2, "a", options, players=players_of("Ali", "B"), handed=True)
        while not match.result:
            if match.chance:
                match.hand("6-5" if match.turn == 0 or len(match.steps) == 1 else "2-1")
            else:
                match.play(match.view(match.turn).moves[0])
        family.keep(match)
        return family.feats("Ali")

    assert "tawli.mars" in tawli_feats("rolled")
    assert tawli_feats("typed") == set()


def test_what_a_bot_does_in_a_seat_that_was_left_is_not_its_persons():
    def feats(leaves):
        family = Family()
        for seed in "abcdef":
            match = Match.new("dominoes", 3, seed, {"target": 51}, players=players_of("A", 1, 1))
            if leaves:
                match.play("resign", 0)
            while not match.result:
                match.play(match.view(match.turn).moves[0])
            family.keep(match)
        return family.feats("A")

    assert any(feat.startswith("dominoes.") for feat in feats(leaves=False))
    assert feats(leaves=True) == set()


@pytest.mark.parametrize(
    "help_", ["none", "hint", "undo", "hint in another tab", "no undo to make"]
)
def test_a_hint_or_an_undo_is_remembered_to_the_end_through_a_reload(help_):
    family = Family()
    match = Match.new("chess", players=players_of("Ali", 2))
    source = SavedMatch(match, family.library.add(match), family.library, None)
    if help_ == "no undo to make":
        source.undo(0)
    source.play("e2e4", 0)
    if help_ == "hint":
        source.hinted()
    elif help_ == "undo":
        source.undo(0)
        source.play("e2e4", 0)
    elif help_ == "hint in another tab":
        library = family.other_tab().library
        SavedMatch(library.open(source.saved), source.saved, library, None).hinted()
    source.play("f7f6", 1)
    family = family.reopened()
    [saved] = family.library.under_way()
    source = SavedMatch(family.library.open(saved), saved, family.library, None)
    for move in WHITE_MATES[2:]:
        source.play(move, source.match.turn)
    unhelped = help_ in ("none", "no undo to make")
    assert family.feats("Ali") == ({*MATE_FEATS, "first_win"} if unhelped else set())
    climbed = ladder(family.people, "chess", "Ali")
    assert (climbed.rating, climbed.streak) == ((1020, 1) if unhelped else (1000, 0))
    assert climbed.records[2].wins == 1


@pytest.mark.parametrize("change", ["rename", "forget"])
def test_a_person_may_be_changed_during_a_search(change):
    family = Family()
    family.mate("Ali", "Sara")
    searching = awards.search(family.people, awards.unsearched(family.people))
    next(searching)
    if change == "rename":
        changes.rename(family.people, "Ali", "Abu Ali")
    else:
        changes.forget(family.people, "Ali", family.settings)
    list(searching)
    feats = {person.name: set(person.feats) for person in family.people.everyone()}
    assert feats == {"Sara": set()} | ({"Abu Ali": MATE_FEATS} if change == "rename" else {})


def test_a_backup_brings_people_results_and_feats_without_their_matches():
    family = Family()
    saved = family.mate("Ali", 2)
    family.catch_up()
    changes.choose_picture(family.people, "Ali", "palm")
    family.library.remove(saved.key)
    other, outcomes = restore(family)
    assert (outcomes, other.people.everyone()) == ({"added"}, family.people.everyone())
    assert restore(family, other)[1] == {"known"}
    assert ladder(other.people, "chess", "Ali").rating == 1020


def test_a_backup_joins_records_keeps_this_devices_names_and_brings_the_forgotten_back():
    family = Family()
    family.mate("Ali", 2)
    family.beat("Sara", "Ali")
    family.catch_up()
    backup = write_backup(family.store).encode()
    changes.rename(family.people, "Ali", "Abu Ali")
    changes.forget(family.people, "Sara", family.settings)
    family.beat("Abu Ali", 2)
    restore(backup, family)
    assert sorted(family.people.names()) == ["Abu Ali", "Sara"]
    assert ladder(family.people, "chess", "Abu Ali").records[2].wins == 2
    assert ["Sara", "Abu Ali"] in [each.seats for each in family.people.results().values()]


def test_a_backup_from_before_there_were_people_is_attached_too():
    family, outcomes = restore((SAMPLES / "format-1" / "backup.json").read_bytes())
    [saved] = family.library.history()
    assert (outcomes, list(family.people.results())) == ({"added"}, [saved.key])


@pytest.mark.parametrize("in_place", [True, False])
def test_the_sample_of_people_and_results_opens(in_place):
    data = (SAMPLES / "people.json").read_bytes()
    stored = {f"joodi.{key}": text for key, text in json.loads(data)["entries"].items()}
    family = Family(stored) if in_place else restore(data)[0]
    person = family.people.find("Ali")
    assert (person.name, person.picture) == ("أبو علي", "istikan")
    assert set(person.feats) == {*MATE_FEATS, "first_win"}
    climbed = ladder(family.people, "chess", "أبو علي")
    assert (climbed.rating, climbed.records[2], family.warnings) == (1020, (2, 0, 0), [])
    assert [each.helped for each in family.library.history()] == [True]


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("spare", range(0, 330, 30))
def test_full_storage_says_so_and_what_did_not_fit_is_worked_out_again(spare, known):
    family = Family()
    family.mate("Ali", 2)
    if known:
        family.people.results()
    family.fill(spare)
    assert family.feats("Ali") == {*MATE_FEATS, "first_win"}
    unsaved = family.store.unsaved("people") or family.store.unsaved("results")
    assert family.trouble == ("full" if unsaved else "")
    assert unsaved or spare
    assert family.reopened().feats("Ali") == {*MATE_FEATS, "first_win"}


def test_damaged_people_are_set_aside_and_come_back_from_the_results():
    family = Family()
    family.mate("Ali", 2)
    family.catch_up()
    family = Family(family.stored | {"joodi.people": '{"format":1,"people":[3]}'})
    assert family.feats("Ali") == {*MATE_FEATS, "first_win"}
    assert family.warnings == ["damaged"]
