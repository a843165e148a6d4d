from joodi.challenges.daily import daily
from joodi.engines.core.registry import GAMES


def test_the_date_alone_picks_the_challenge_and_none_repeats_in_two_months():
    first = 20_800 - 20_800 % len(GAMES)
    days = range(first, first + 60)
    picked = [daily(day) for day in days]
    assert [level.game for level in picked[: len(GAMES)]] == list(GAMES)
    assert len({(level.game, level.id) for level in picked}) == 60
    assert picked == [daily(day) for day in days]
