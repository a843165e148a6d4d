from dataclasses import replace

from joodi.engines.dominoes.tiles import SET

BOUND = 3000
SHORT = {
    "standard": {"target": 51},
    "partners": {"target": 101},
    "aznif": {"target": 150},
    "aznif_partners": {"target": 150},
}
ILLEGAL = ["draw", "pass", "7-1 left", "6-6 up"]


def check_pieces(state):
    held = [tile for hand in state.hands for tile in hand]
    assert sorted([*held, *state.bank, *state.layout.tiles]) == list(SET)
    for row in (state.line, (state.spinner, *state.up), (state.spinner, *state.down)):
        assert all(a[1] == b[0] for a, b in zip(row, row[1:]))


def random_action(view, rng):
    return rng.choice(view.moves)


def reshuffled(state, seat, rng):
    unseen = [tile for s, hand in enumerate(state.hands) if s != seat for tile in hand]
    unseen += state.bank
    rng.shuffle(unseen)
    hands = tuple(
        hand if s == seat else tuple(unseen.pop() for _ in hand)
        for s, hand in enumerate(state.hands)
    )
    return replace(state, hands=hands, bank=tuple(unseen))
