"""What random play needs to know of each game.

`probes/<game>.py` gives:

    BOUND                                 most actions in a default match
    SHORT                                 options for a quick match, by variant
    ILLEGAL                               well-formed actions to try wherever they are not legal
    check_pieces(state)                   asserts that none is lost, doubled or misplaced
    random_action(view, rng)              a legal action, from the view alone
    reshuffled(state, seat, rng)          hidden games: what `seat` cannot see, dealt again
"""

from importlib import import_module


def probe(game):
    return import_module(f"support.probes.{game}")
