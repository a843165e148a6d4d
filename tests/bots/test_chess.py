import pytest

from joodi import IllegalAction, Match
from joodi.bots import choose, score
from joodi.bots.chess.search import MATE

QUEEN_UP = "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1"
SCHOLAR = "e2e4 e7e5 f1c4 b8c6 d1h5"


def after(actions="", position=None):
    match = Match.new("chess", position=position)
    for action in actions.split():
        match.play(action)
    return match


def chosen(match, level=3, seed="seed"):
    return choose("chess", match.view(match.turn), level, seed)


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_every_level_sees_a_mate_in_one(level):
    match = after(SCHOLAR + " g8f6")
    assert {chosen(match, level, str(seed)) for seed in range(8)} == {"h5f7"}


def test_it_gives_its_queen_to_mate_and_knows_how_long_that_takes():
    match = after(position="r6k/6pp/7N/8/8/1Q6/6PP/6K1 w - - 0 1")
    assert score("chess", match.view(0), 4)[0] == ("b3g8", MATE - 3)


def test_it_promotes_to_a_rook_where_a_queen_would_stalemate():
    assert chosen(after(position="8/k1P5/2K5/8/8/8/8/8 w - - 0 1"), 4) == "c7c8r"


@pytest.mark.parametrize("level", [3, pytest.param(5, marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    ("position", "within"),
    [
        ("8/8/8/3k4/8/8/8/R3K3 w - - 0 1", 30),
        ("7r/8/8/8/3K4/8/8/k7 b - - 0 1", 30),
        ("8/8/8/4k3/8/8/8/KQ6 w - - 0 1", 18),
    ],
)
def test_it_mates_a_bare_king_with_a_rook_or_a_queen(level, position, within):
    match = after(position=position)
    strong = match.turn
    while match.turn is not None:
        match.play(chosen(match, level if match.turn == strong else 3))
    assert (match.result.winners, match.result.reason) == ((strong,), "checkmate")
    assert len(match.record.log) < 2 * within


def test_it_repeats_when_losing_and_not_when_winning():
    shuffle = "d1e2 e8d8 e2d1"
    assert score("chess", after(shuffle, QUEEN_UP).view(1), 3)[0] == ("d8e8", 0)
    match = after("h8g8 a1a7 g8h8 a7a1 h8g8", "7k/8/8/8/8/8/8/R3K3 b - - 0 1")
    assert chosen(after(position=match.position()), 4) == "a1a7"
    assert chosen(match, 4) != "a1a7"


def test_it_saves_a_lost_game_by_perpetual_check():
    match = after(position="6k1/6p1/8/7Q/8/7K/1r6/q7 w - - 0 1")
    assert score("chess", match.view(0), 4)[0] == ("h5e8", 0)


def test_it_claims_a_draw_only_when_it_is_not_better():
    assert chosen(after(position=QUEEN_UP.replace("w - - 0", "b - - 100"))) == "claim_draw"
    assert chosen(after(position=QUEEN_UP.replace("w - - 0", "w - - 100"))) != "claim_draw"


def test_it_takes_an_offer_when_worse_or_level_late_and_plays_on_otherwise():
    def answers(position):
        match = after(position=position)
        match.play("offer_draw", seat=1 - match.turn)
        return chosen(match) == "accept_draw"

    level = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 {}"
    assert answers(QUEEN_UP.replace(" w ", " b "))
    assert not answers(QUEEN_UP)
    assert not answers(level.format(10))
    assert answers("4k3/4r3/8/8/8/8/3R4/3K4 w - - 0 50")


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("turn", "wb")
@pytest.mark.parametrize(
    ("position", "seat", "reply"),
    [
        (QUEEN_UP, 0, "decline_draw"),
        (QUEEN_UP, 1, "accept_draw"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 1, "decline_draw"),
        ("2r1k3/8/8/8/8/8/8/1R2K3 w - - 0 1", 0, "accept_draw"),
        # Each queen can take the other, and be taken back.
        ("3qk3/ppp2ppp/8/8/8/8/PPP2PPP/3QK3 w - - 0 12", 0, "decline_draw"),
    ],
)
def test_it_answers_an_offer_on_or_off_its_turn(position, seat, reply, turn, level):
    match = after(position=position.replace(" w ", f" {turn} "))
    match.play("offer_draw", seat=1 - seat)
    assert {choose("chess", match.view(seat), level, seed) for seed in "abc"} == {reply}
    match.play(reply, seat)


def test_the_top_level_declines_and_accepts_out_of_turn_too():
    for seat, turn, reply in ((0, "b", "decline_draw"), (1, "w", "accept_draw")):
        match = after(position=QUEEN_UP.replace(" w ", f" {turn} "))
        match.play("offer_draw")
        assert choose("chess", match.view(seat), 5) == reply


def test_off_its_turn_it_answers_only_the_other_sides_offer():
    match = after()
    match.play("offer_draw", seat=1)
    for seat in (1, None):
        with pytest.raises(IllegalAction, match="not_your_turn"):
            choose("chess", match.view(seat))


def test_openings_vary_with_the_seed():
    def opening(seed):
        match = after()
        for ply in range(6):
            match.play(chosen(match, 5, f"{seed}:{ply}"))
        return match.position()

    assert len({opening(seed) for seed in range(30)}) >= 15


def test_level_one_sometimes_grabs_a_guarded_pawn_and_level_two_never_does():
    match = after("e2e4 e7e5 d1h5 b8c6 a2a3 a7a6")
    grabs = [
        sum(chosen(match, level, str(seed)) in ("h5e5", "h5f7", "h5h7") for seed in range(30))
        for level in (1, 2)
    ]
    assert 3 <= grabs[0] <= 20
    assert grabs[1] == 0


def test_a_board_full_of_queens_costs_no_more_than_the_budget():
    match = after(position="k7/8/1qqqqqqq/1QQQQQQQ/1qq5/1QQ5/8/K7 w - - 0 1")
    assert chosen(match, 1) in match.view(0).moves
    assert chosen(match, 3) in match.view(0).moves
