import pytest

from joodi.challenges import PLAYING, WON, judge, start
from joodi.challenges.daily import daily, daily_puzzle
from joodi.engines.core.registry import GAMES


def test_the_date_alone_picks_the_challenge_and_none_repeats_in_two_months():
    first = 20_800 - 20_800 % len(GAMES)
    days = range(first, first + 60)
    picked = [daily(day) for day in days]
    assert [level.game for level in picked[: len(GAMES)]] == list(GAMES)
    assert len({(level.game, level.id) for level in picked}) == 60
    assert picked == [daily(day) for day in days]


@pytest.mark.slow
@pytest.mark.parametrize("day", range(20_800, 20_800 + len(GAMES)))
def test_the_days_puzzle_plays_as_a_level(day):
    if (puzzle := daily_puzzle(day)) is None:
        pytest.skip("this game has no puzzles")
    level = daily(day)
    match = start(level)
    assert (match.position(), match.turn) == (puzzle.match().position(), level.seat)
    assert judge(level, match).state == PLAYING
    match.play(level.solution[0])
    assert judge(level, match).state == WON
