import json
import random

import pytest

from joodi.competition import Cup, Outcome
from joodi.competition.cup import MOST, OVER, CupTable
from joodi.engines.core import IllegalAction


def unshuffled(_):
    pass


def cup_of(people, form="knockout", pairs=False):
    cup = Cup(1, 1, "chess", {}, form, False, pairs)
    for member in range(1, people + 1):
        cup.enter(member)
    return cup


def open_tables(cup):
    while due := cup.next_match():
        cup.tables[due[0]] = CupTable(f"room {due[0]}", due[1])
    return dict(cup.tables)


def refusal(act, *given):
    with pytest.raises(IllegalAction) as raised:
        act(*given)
    return raised.value.reason


def test_it_takes_3_to_16_players_or_pairs():
    assert refusal(cup_of(2).draw, unshuffled) == "too_few"
    assert refusal(cup_of(5, pairs=True).draw, unshuffled) == "too_few"
    assert refusal(cup_of(7, pairs=True).draw, unshuffled) == "odd_one_out"
    assert refusal(cup_of(MOST).enter, 99) == "cup_full"
    assert refusal(cup_of(2 * MOST, pairs=True).enter, 99) == "cup_full"


def test_entering_twice_enters_once_and_nobody_enters_after_the_draw():
    cup = cup_of(3)
    cup.enter(2)
    cup.draw(unshuffled)
    assert cup.entrants == [[1], [2], [3]]
    assert (refusal(cup.enter, 4), refusal(cup.withdraw, 1)) == ("cup_drawn", "cup_drawn")


def test_chosen_partners_stay_together_and_the_rest_are_drawn():
    cup = cup_of(6, pairs=True)
    cup.enter(5, partner=2)
    assert refusal(cup.enter, 3, 2) == "partner_taken"
    assert refusal(cup_of(3).enter, 3, 2) == "partner_taken"
    cup.draw(random.Random(1).shuffle)
    assert [2, 5] in cup.entrants
    assert sorted(member for pair in cup.entrants for member in pair) == [1, 2, 3, 4, 5, 6]


def test_a_drawn_knockout_match_is_replayed_with_sides_changed_and_then_goes_by_lot():
    cup, seen = cup_of(3), []
    cup.draw(unshuffled)
    while 1 not in cup.outcomes:
        seen.append(open_tables(cup)[1].sides)
        cup.note_played(1, None, list.reverse)
    assert seen == [(1, 2), (2, 1), (1, 2)]
    assert (cup.by_lot(1), cup.outcomes[1]) == (True, Outcome(2))


def test_whoever_misses_two_matches_keeps_nobody_else_waiting():
    cup, asked = cup_of(6, "round_robin"), 0
    cup.draw(unshuffled)
    while tables := open_tables(cup):
        for fixture, (_, sides) in tables.items():
            if 0 in sides:
                asked += 1
                cup.note_missed(fixture, {0})
            else:
                cup.note_played(fixture, min(sides), unshuffled)
    assert (asked, cup.stage, cup.schedule.champions) == (2, OVER, [1])
    assert cup.schedule.standings[-1] == (0, 0, 0, 5)


def test_one_who_left_the_group_is_given_no_table():
    cup = cup_of(3)
    cup.draw(unshuffled)
    cup.drop(1)
    open_tables(cup)
    cup.note_played(1, 2, unshuffled)
    assert (open_tables(cup), cup.stage, cup.schedule.champions) == ({}, OVER, [2])


def test_it_is_read_as_it_was_written():
    cup = cup_of(5)
    cup.draw(unshuffled)
    first, second = open_tables(cup)
    cup.note_played(first, None, unshuffled)
    cup.note_missed(second, set())
    open_tables(cup)
    assert all((cup.draws, cup.outcomes, cup.tables, cup.misses))
    assert Cup.read(json.loads(json.dumps({**cup.plain(), "later": 1}))) == cup
