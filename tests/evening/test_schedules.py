"""Evenings of 3 to 12 people, with any results, corrections, comings and goings."""

from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from joodi.competition import Knockout, Outcome, RoundRobin
from joodi.competition.drop_in.form import people_of
from joodi.evening import changes, stored
from joodi.evening.evening import DRAWN, ELSEWHERE, MOST
from joodi.evening.games import Game
from support.stores import Device

CHESS, TAWLI, PAIRS = Game.usual("chess"), Game.usual("tawli"), Game.usual("dominoes", "partners")
KINDS = [
    *((form, [game]) for form in ("stays_on", "knockout", "league") for game in (CHESS, PAIRS)),
    ("league", [CHESS, PAIRS, TAWLI]),
]
COUNTS = range(3, 13)


def begin(form, games, people):
    return changes.begin("key", form, games, [f"P{each}" for each in range(people)])


def seat(evening, at=0):
    key = str(1 + max([0, *(int(each.key) for each in evening.meetings)]))
    return changes.seat(evening, evening.ready[at], ELSEWHERE, key), key


def play(evening, *winners):
    for winner in winners:
        evening = changes.decide(*seat(evening), winner)
    return evening


def play_out(evening, decide=lambda sides: 0):
    for _ in range(120):
        if not evening.ready:
            return evening
        evening = play(evening, decide(evening.ready[0].sides))
    raise AssertionError("it never ends")


def lowest_wins(sides):
    return int(min(sides[1]) < min(sides[0]))


def counts(evening):
    return Counter(it for each in evening.meetings for it in people_of(each.sides))


@pytest.mark.parametrize("people", COUNTS)
def test_left_alone_a_knockout_and_a_league_are_the_cups(people):
    for form, cup in (("knockout", Knockout), ("league", RoundRobin)):
        evening, outcomes, sides = play_out(begin(form, [CHESS], people), lowest_wins), {}, []
        while due := [each for each in cup(people, outcomes).fixtures if each.due]:
            outcomes[due[0].number] = Outcome(min(due[0].sides))
            sides.append(due[0].sides)
        assert [(*each.sides[0], *each.sides[1]) for each in evening.meetings] == sides
        assert evening.form.leaders() == cup(people, outcomes).champions == [0]


@pytest.mark.parametrize("people", COUNTS[1:])
def test_in_a_league_of_pairs_all_partner_all_and_play_about_as_often(people):
    evening = play_out(begin("league", [PAIRS], people))
    pairs = {tuple(sorted(side)) for each in evening.meetings for side in each.sides}
    assert pairs == set(combinations(range(people), 2))
    assert set(counts(evening).values()) <= {people - 1, people}


@pytest.mark.parametrize("people", COUNTS[1:])
def test_in_a_knockout_of_pairs_the_odd_one_out_plays_too(people):
    evening = play_out(begin("knockout", [PAIRS], people))
    assert set(counts(evening)) == set(range(people))
    assert evening.form.champions == evening.meetings[-1].sides[0]
    assert [each.place for each in evening.form.places()[:3]] == [1, 1, 3]


@pytest.mark.parametrize("people", COUNTS[1:])
def test_a_league_of_singles_and_pairs_seats_people_evenly_whenever_it_ends(people):
    played = dict.fromkeys(range(people), 0)
    for pairing in begin("league", [CHESS, PAIRS], people).upcoming:
        played |= {each: played[each] + 1 for each in pairing.seats}
        assert max(played.values()) - min(played.values()) <= 2


def test_a_league_gives_everyone_each_game_and_another_lap_turns_the_sides():
    evening = play_out(begin("league", [CHESS, TAWLI, Game.usual("billiards")], 4))
    for person in range(4):
        assert sorted(it.game for it in evening.meetings if person in people_of(it.sides)) == [
            0,
            1,
            2,
        ]
    again = changes.next_lap(evening)
    assert [it.sides for it in again.upcoming] == [it.sides[::-1] for it in evening.meetings]
    assert changes.next_lap(again) == again


def test_the_winner_stays_on_and_who_comes_in_mid_match_is_ahead_of_its_loser():
    evening = play(begin("stays_on", [CHESS], 4), 1, DRAWN)
    assert (evening.ready[0].sides, evening.waiting) == (((1,), (3,)), [0, 2])
    evening, key = seat(evening)
    evening = changes.decide(changes.come(evening, "late"), key, 0)
    assert (evening.ready[0].sides, evening.waiting) == (((1,), (0,)), [2, 4, 3])
    assert evening.form.streak((1,)) == 1


def test_a_drawn_knockout_match_is_played_again_with_the_sides_turned():
    evening = begin("knockout", [CHESS], 4)
    assert play(evening, DRAWN).ready[0].sides == evening.ready[0].sides[::-1]


def test_a_corrected_knockout_result_takes_out_what_followed_from_it():
    evening = play(begin("knockout", [CHESS], 4), 0, 0, 0)
    corrected = changes.decide(evening, "1", 1)
    assert (corrected.replay.uncounted, corrected.ready[0].sides) == ({"3"}, ((3,), (1,)))
    assert changes.decide(corrected, "1", 0).form.champions == (0,)


@pytest.mark.parametrize(("game", "people"), [(CHESS, 4), (PAIRS, 4), (PAIRS, 5), (PAIRS, 8)])
def test_champions_stay_champions_as_people_go_home(game, people):
    won = play_out(begin("knockout", [game], people))
    for first in range(people):
        evening = won
        for person in (*range(first, people), *range(first)):
            evening = changes.go(evening, person)
            assert (evening.form.champions, evening.ready) == (won.form.champions, [])


STEPS = st.lists(
    st.tuples(
        st.sampled_from(["play", "play", "play", "seat", "decide", "come", "go", "strike"]),
        st.integers(0, 13),
        st.integers(0, DRAWN),
    ),
    min_size=4,
    max_size=24,
)


def step(evening, what, number, winner):
    here, meetings = evening.form.here, evening.meetings
    if what in ("play", "seat") and evening.ready:
        evening, key = seat(evening, number % len(evening.ready) * (what == "seat"))
        return changes.decide(evening, key, winner) if what == "play" else evening
    if what in ("decide", "strike") and meetings:
        key = meetings[number % len(meetings)].key
        return (
            changes.strike(evening, key)
            if what == "strike"
            else changes.decide(evening, key, winner)
        )
    if (
        what == "come"
        and len(here) < MOST
        and f"P{number}" not in [evening.names[it] for it in here]
    ):
        return changes.come(evening, f"P{number}")
    return changes.go(evening, number) if what == "go" else evening


def check(evening):
    form, here = evening.form, set(evening.form.here)
    busy = [it for each in evening.under_way for it in people_of(each.sides)]
    assert len(busy) == len(set(busy))
    for pairing in evening.upcoming:
        assert len(here.intersection(pairing.seats)) == 2 * evening.games[pairing.game].size
    assert all(set(busy).isdisjoint(each.seats) for each in evening.ready)
    assert here.issuperset(evening.waiting) and set(busy).isdisjoint(evening.waiting)
    places = form.places()
    assert sorted(each.standing.entrant for each in places) == list(range(len(evening.names)))
    assert [each.place for each in places] == sorted(each.place for each in places)
    assert sum(each.standing.won - each.standing.lost for each in places) == 0
    if evening.form_name == "knockout" and form.sizes == [1]:
        beaten = {each.standing.entrant for each in places if each.standing.lost}
        assert all(each.standing.lost < 2 for each in places)
        assert all(beaten.isdisjoint(each.seats) for each in evening.upcoming)


def check_ending(evening):
    """Whatever has happened, those who are here now get the evening that its form promises."""
    for meeting in evening.under_way:
        evening = changes.decide(evening, meeting.key, 0)
    form, size = evening.form, evening.form.sizes[0]
    here, before = set(form.here), len(evening.meetings)
    if evening.form_name == "stays_on":
        assert evening.too_few == (not evening.ready)
        if evening.ready:
            turns = -(-len(here) // size) - 1
            later = play(evening, *(it % 3 for it in range(turns))).meetings[before:]
            assert people_of(*(each.sides for each in later)) == here
        return
    evening = play_out(evening)
    later = [each.sides for each in evening.meetings[before:]]
    if evening.form_name == "knockout":
        assert len(evening.form.waiting()) < 2 * size
        assert not later or evening.form.champions == later[-1][0]
        return
    for size in (each for each in form.sizes if len(here) >= 2 * each):
        played = [each.sides for each in evening.meetings if len(each.sides[0]) == size]
        twos = (
            [people_of(it) for it in played] if size == 1 else [{*s} for it in played for s in it]
        )
        for two in map(set, combinations(here, 2)):
            assert twos.count(two) == 1 if size == 1 else two in twos


def hold(kind, people, steps):
    evening, device = begin(*kind, people), Device()
    for each in steps:
        evening = step(evening, *each)
        check(evening)
    stored.keep(device.store, evening)
    assert stored.change(device.store, device.library, "key", lambda _: evening) == evening
    assert device.warnings == []
    check_ending(evening)


@settings(max_examples=25)
@given(st.sampled_from(KINDS), st.integers(3, 7), STEPS)
def test_a_small_evening_keeps_its_promises(kind, people, steps):
    hold(kind, people, steps)


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: f"{kind[0]}-{[it.size for it in kind[1]]}")
@given(data=st.data())
@settings(max_examples=6)
@pytest.mark.parametrize("people", COUNTS)
def test_any_evening_keeps_its_promises(kind, people, data):
    hold(kind, people, data.draw(STEPS))
