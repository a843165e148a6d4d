import pytest

from joodi.bots import Effort
from joodi.bots.budget import time_cap
from joodi.engines.core import Chance


@pytest.mark.parametrize(
    ("clocks", "turn", "seconds"),
    [(None, 0, 4), ([600_000, 3_000], 0, 4), ([600_000, 3_000], 1, 0.1), ([0, 0], None, 4)],
)
def test_a_bot_gets_a_thirtieth_of_the_running_clock_and_at_most_4_seconds(clocks, turn, seconds):
    assert time_cap(clocks, turn) == pytest.approx(seconds)


@pytest.mark.parametrize(("cap", "over"), [(None, False), (3600, False), (0, True)])
def test_only_a_spent_cap_is_out_of_time(cap, over):
    assert Effort(5, Chance(""), cap).out_of_time() is over
