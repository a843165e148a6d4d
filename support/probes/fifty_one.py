from dataclasses import replace

from joodi.engines.fifty_one import VARIANTS, is_hand, melding_in, owed_card
from joodi.engines.fifty_one.cards import PACK
from joodi.engines.fifty_one.melds import Melding
from joodi.engines.fifty_one.solver import legal_laydowns

BOUND = 20_000
SHORT = {variant: {"rounds": 1} for variant in VARIANTS}
SHORT["hand_partners"]["rising"] = True
ILLEGAL = [
    "draw",
    "take",
    "konkan",
    "discard JK",
    "meld 2H 3S 4D",
    "add 0 5H",
    "add 40 5H",
    "swap 0 KC",
]


def check_pieces(state):
    laid = [card for meld in state.melds for card in meld.cards]
    held = [card for hand in state.hands for card in hand]
    assert sorted([*held, *laid, *state.stock, *state.discards]) == sorted(PACK)
    assert all(Melding().read(meld.cards) == meld for meld in state.melds)


def random_action(view, rng):
    """Mostly lays what it can, so that rounds end in every way."""
    seen = view.table
    if "konkan" in view.moves and rng.random() < 0.98:  # else every round would be announced
        return rng.choice([move for move in view.moves if move != "konkan"])
    laying = [move for move in view.moves if move.startswith(("add", "swap"))]
    if seen["phase"] == "play" or (is_hand(view) and seen["phase"] == "opened"):
        opened = seen["opened"][view.seat]
        ways = legal_laydowns(seen["hand"], melding_in(view), opened, owed_card(view))
        laying += [way.action for way in ways]
    return rng.choice(laying if laying and (not view.moves or rng.random() < 0.9) else view.moves)


def reshuffled(state, seat, rng):
    unseen = [card for s, hand in enumerate(state.hands) if s != seat for card in hand]
    unseen += state.stock
    rng.shuffle(unseen)
    hands = tuple(
        hand if s == seat else tuple(unseen.pop() for _ in hand)
        for s, hand in enumerate(state.hands)
    )
    return replace(state, hands=hands, stock=tuple(unseen))
