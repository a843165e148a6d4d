import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from joodi import locales
from joodi.score_pad import entering as tap
from joodi.score_pad import stored
from joodi.score_pad.games import SCORINGS
from joodi.score_pad.pad import Pad
from joodi.score_pad.scoring import UNOPENED
from joodi.storage import scorecards
from joodi.storage.backup import merge, read_backup, write_backup
from joodi.storage.entries import PAD
from joodi.wording.scorecards import verdict_of
from support.stores import Device
from tests.mutations import changed_value


def new(game, variant, seats=2, goal=None):
    return Pad("key", game, variant, goal or SCORINGS[game][variant].goal, ("",) * seats)


def round_(pad, winner, *figures, kind=None):
    pad = tap.begin(pad, winner)
    pad = tap.choose_kind(pad, kind) if kind else pad
    for figure in figures:
        pad = tap.pick_figure(pad, figure)
    return pad if figures else tap.write(pad)


def test_two_people_of_one_name_are_told_apart():
    pad = stored.start(Device().store, "dominoes", "standard", 101, ["Ali", "", " ali", ""])
    assert pad.names == ("Ali", "", "ali 2", "")


def test_a_correction_can_end_the_match_earlier_or_reopen_it():
    pad = new("dominoes", "partners", 4, 101)
    pad = round_(round_(round_(pad, 0, 40), 1, 30), 1, 80)
    assert (pad.score.totals, pad.score.winners) == ([40, 110], [1])
    assert tap.begin(pad, 0) == pad

    earlier = tap.pick_figure(tap.correct(pad, 0), 140)
    assert (earlier.score.totals, earlier.score.winners, len(earlier.lines)) == ([140, 0], [0], 3)
    theirs = tap.write(tap.choose_winner(tap.correct(pad, 1), 0))
    assert (theirs.score.totals, theirs.over) == ([70, 80], False)
    assert tap.remove(tap.correct(pad, 2)).score.totals == [40, 30]


def test_a_correction_of_several_figures_waits_to_be_written():
    pad = round_(new("fifty_one", "hand", 3), 0, 12, UNOPENED)
    pad = tap.pick_figure(tap.correct(pad, 0), 21)
    assert pad.score.totals == [-30, 12, 100]
    assert tap.write(tap.choose_kind(pad, "hand")).score.totals == [-60, 42, 200]


def test_a_tie_for_lowest_takes_one_more_round_and_a_second_tie_is_shared():
    pad = round_(new("fifty_one", "standard", 3, 1), None, 9, 9, 50)
    assert not pad.over
    assert round_(pad, 2, 4, 4).score.winners == [0, 1]
    assert round_(pad, 2, 5, 4).score.winners == [1]


def test_an_announced_konkan_wins_only_in_the_last_round():
    pad = new("fifty_one", "konkan", goal=3)
    assert "announced" not in pad.scoring.offered_kinds(3, 1)
    assert "announced" in pad.scoring.offered_kinds(3, 2)
    pad = round_(round_(pad, 0, kind="konkan"), 0, kind="konkan")
    assert round_(pad, 1, kind="konkan").score.winners == [0]
    announced = round_(pad, 1, kind="announced")
    assert (announced.score.totals, announced.score.winners) == ([80, 340], [1])
    assert not tap.remove(tap.correct(announced, 0)).over


def test_in_aznif_a_block_must_go_to_the_lowest_count():
    pad = new("dominoes", "aznif", 3)
    assert round_(pad, 0, 9, 20, 9, kind="blocked").lines == ()
    assert round_(pad, 0, 9, 20, 11, kind="blocked").score.totals == [15, 0, 0]
    assert round_(pad, 0, 7).lines == ()


def test_both_mothers_pinned_scores_nothing():
    pad = round_(round_(new("tawli", "mahbousa"), None), 1, kind="mother")
    assert (pad.score.totals, pad.score.rounds) == ([0, 2], 2)


def test_a_tile_counts_once_and_there_are_two_jokers():
    def figure(pad, *pieces):
        pad = tap.begin(pad, 0)
        for piece in pieces:
            pad = tap.add_piece(pad, piece)
        return pad.draft.line.figures[pad.draft.slot]

    assert figure(new("dominoes", "standard"), "6-4", "6-4", "1-0") == 11
    assert figure(new("fifty_one", "hand"), "JK", "JK", "JK", "A", "A") == 52


@pytest.mark.parametrize(
    ("names", "said"),
    [(("",) * 4, "They won"), (("A", "B", "C", "D"), "\u2068B\u2069 and \u2068D\u2069 won")],
)
def test_a_pad_that_is_ended_early_goes_to_the_leader(names, said):
    locales.speak("en")
    pad = replace(round_(new("dominoes", "partners", 4), 1, 5), names=names, stopped=True)
    assert verdict_of(stored.card_of(pad)) == said


def start(device, game="dominoes", variant="standard"):
    return stored.start(device.store, game, variant, SCORINGS[game][variant].goal, ["علي", ""]).key


def score(device, key, side, figure):
    return stored.change(device.store, key, lambda pad: round_(pad, side, figure))


def restore(backup, device):
    return list(merge(read_backup(backup.encode()), device.store))


def test_two_tabs_share_a_half_entered_round_and_write_it_once():
    device = Device()
    key, other = start(device), device.other_tab()
    stored.change(device.store, key, lambda pad: tap.add_piece(tap.begin(pad, 1), "6-5"))
    for tab in (other, device):
        pad = stored.change(tab.store, key, tap.write)
    assert pad == stored.read(device.reopened().store, key)
    assert pad.score.totals == [0, 11]


def test_the_lists_follow_a_corrected_result():
    device = Device()
    key = start(device)
    score(device, key, 0, 120)
    [card] = scorecards.listed(device.store, PAD, over=True)
    assert (card.totals, card.winners) == ([120, 0], [0])
    stored.change(device.store, key, lambda pad: tap.pick_figure(tap.correct(pad, 0), 12))
    assert scorecards.listed(device.store, PAD, over=True) == []
    assert scorecards.listed(device.store, PAD, over=False)[0].totals == [12, 0]


def test_a_backup_moves_a_pad_on_but_never_back_and_keeps_both_of_a_fork():
    home, away = Device(), Device()
    key = start(home)
    old = write_backup(home.store)
    assert restore(old, away) == ["added"]
    score(home, key, 0, 10)
    assert restore(old, home) == ["known"]
    assert restore(write_backup(home.store), away) == ["added"]
    assert stored.read(away.store, key).score.totals == [10, 0]

    for figure in (1, 2, 3):
        score(home, key, 0, figure)
    away.store.write(
        PAD.at(key),
        (card := away.store.read(PAD.at(key)))._replace(totals=[10, 7], edits=(*card.edits, 5)),
    )
    assert [restore(write_backup(home.store), away) for _ in "12"] == [["added"], ["known"]]
    totals = sorted(card.totals for card in scorecards.listed(away.store, PAD, over=False))
    assert totals == [[10, 7], [16, 0]]


def test_with_full_storage_the_count_goes_on_and_says_so():
    device = Device()
    key = start(device)
    device.fill()
    score(device, key, 0, 10)
    assert (score(device, key, 1, 5).score.totals, device.trouble) == ([10, 5], "full")
    device.quota = float("inf")
    device.store.retry()
    assert stored.read(device.reopened().store, key).score.totals == [10, 5]


@pytest.mark.slow
@given(st.data())
def test_a_changed_entry_opens_or_is_kept_with_a_warning(data):
    device = Device()
    key = start(device, "fifty_one", "konkan")
    score(device, key, 0, UNOPENED)
    stored.change(device.store, key, lambda pad: tap.add_piece(tap.begin(pad, 1), "K"))
    [(name, text)] = device.stored.items()
    fields = json.loads(text)
    changed = json.dumps(fields | {"body": data.draw(changed_value(fields["body"]))})
    device = Device({name: changed})
    if stored.change(device.store, key, tap.go_on) is None:
        assert device.warnings and list(device.stored.values()) == [changed]
