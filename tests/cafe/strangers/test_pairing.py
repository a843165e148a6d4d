import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from joodi_cafe.strangers.names import look_of
from joodi_cafe.strangers.pairing import Seeker, pair, window
from joodi_cafe.strangers.ratings import Skill, rate

NOW = 100_000


def seeker(player, points=1_500, waited=0, **changes):
    return Seeker(player, "", points, NOW - waited, NOW - waited, NOW, True)._replace(**changes)


def tables(seekers, seats=2, blocks=()):
    return ["".join(each.player for each in table) for table in pair(seekers, seats, blocks, NOW)]


def test_the_longest_wait_gets_the_nearest_rating():
    assert tables([seeker("b", 1_600), seeker("c", 1_520), seeker("a", waited=5)]) == ["ac"]


def test_the_window_widens():
    assert tables([seeker("a", waited=4_900), seeker("b", 1_900)]) == []
    assert tables([seeker("a", waited=5_000), seeker("b", 1_900)]) == ["ab"]


@pytest.mark.parametrize("block", [("a", "b"), ("b", "a")])
def test_a_block_holds_both_ways(block):
    assert tables([seeker("a", waited=9), seeker("b"), seeker("c", 1_600)], 2, {block}) == ["ac"]


def test_partners_are_the_strongest_with_the_weakest():
    four = [seeker("a", 1_400, 9_000), seeker("b", 1_700), seeker("c", 1_450), seeker("d", 1_600)]
    [table] = tables(four, 4)
    assert {table[0::2], table[1::2]} == {"ab", "cd"}
    assert tables(four[:3], 4) == []


def test_another_workers_row_counts_only_if_that_worker_has_shown_life_since():
    theirs = seeker("b", waited=900, own=False)
    assert tables([seeker("a", waited=100), theirs._replace(confirmed=NOW - 101)]) == []
    assert tables([seeker("a", waited=100), theirs._replace(confirmed=NOW - 99)]) == ["ab"]


@settings(max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.integers(900, 2_100), st.integers(0, 20_000)), max_size=12),
    st.sets(st.tuples(st.sampled_from("abcdef"), st.sampled_from("abcdef"))),
    st.sampled_from([2, 4]),
)
def test_nobody_sits_twice_or_with_a_block_and_no_pair_is_left_waiting(people, blocks, seats):
    seekers = [seeker(name, *each) for name, each in zip("abcdefghijkl", people)]
    found = tables(seekers, seats, blocks)
    assert len(set("".join(found))) == seats * len(found)
    assert not any(a != b and a in each and b in each for each in found for a, b in blocks)
    left = [each for each in seekers if each.player not in "".join(found)]
    for one in left if seats == 2 else ():
        for other in (each for each in left if each != one):
            apart = {(one.player, other.player), (other.player, one.player)} & blocks
            assert apart or abs(one.points - other.points) > window(NOW - one.since)


def test_an_upset_moves_ratings_more_than_an_expected_win():
    strong, weak = Skill(30, 4, 20), Skill(20, 4, 20)
    expected, upset = rate([strong, weak], [0], []), rate([strong, weak], [1], [])
    assert 0 < expected[0].points - strong.points < strong.points - upset[0].points
    assert [each.matches for each in upset] == [21, 21]
    assert rate([strong, weak], [], [])[1].points > weak.points


def test_a_leaver_loses_though_the_bot_wins_for_the_partner():
    after = rate([Skill()] * 4, [0, 2], [0])
    assert [each.points > 1_500 for each in after] == [False, False, True, False]


@pytest.mark.parametrize(
    ("one", "other"), [("Rude", "r.u.d.e 2"), ("Rude", "Ｒúde"), ("أحمق", "احـــمَق"), ("😡", " 😡")]
)
def test_names_look_alike(one, other):
    assert look_of(one) == look_of(other) != look_of("Ali")
