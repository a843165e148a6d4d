from joodi import Match
from joodi.engines.core import CHANCE
from joodi.playback.local import LocalMatch
from joodi.playback.lookback import recap_start
from tests.playouts import played


def test_with_hidden_hands_a_recap_goes_back_no_further_than_the_deal():
    match = played(Match.new("dominoes", seed="a"))
    source = LocalMatch(match, bots=None)
    deal = [at for at, step in enumerate(match.steps) if step.seat == CHANCE][1]
    waiting = 1 - match.steps[deal - 1].seat  # the other seat ended the round before

    assert recap_start(source, waiting, deal, hidden=True) == deal - 1
    own = recap_start(source, waiting, deal, hidden=False)
    assert own < deal - 1
    assert match.steps[own].seat == waiting
