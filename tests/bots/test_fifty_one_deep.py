import json
import random
from collections import Counter
from itertools import islice

import pytest

from joodi import Match
from joodi.bots import Effort, choose, score
from joodi.bots.fifty_one import deep
from joodi.bots.fifty_one.deep import cards
from joodi.bots.fifty_one.deep.deals import deals
from joodi.bots.fifty_one.deep.net import NARROW, SLOPE, Valuer, net_for
from joodi.bots.fifty_one.deep.packs import Packing, laid
from joodi.bots.fifty_one.deep.playing_on import PlayingOn, margin
from joodi.bots.fifty_one.deep.scene import read
from joodi.bots.fifty_one.deep.stakes import slopes
from joodi.bots.fifty_one.deep.table import meld_of
from joodi.bots.fifty_one.deep.turn import Turn
from joodi.bots.fifty_one.reading import Reading
from joodi.engines.core import Chance
from joodi.engines.fifty_one import VARIANTS
from joodi.engines.fifty_one.cards import FACES, ORDER, PACK
from joodi.engines.fifty_one.solver import laydowns
from support.policies import bot, play_out
from support.probes import probe
from tests.bots.test_fifty_one import turn
from tests.engines.fifty_one.tables import play, seen, table
from tests.engines.fifty_one.test_konkan import KONKAN, TEN
from tests.playouts import play_on, played, short_match, tables

SLOW = pytest.mark.slow
TABLES = [(variant, seats) for game, variant, seats in tables() if game == "fifty_one"]


@pytest.mark.parametrize("count", [1, pytest.param(5, marks=SLOW)])
@pytest.mark.parametrize(("variant", "seats"), TABLES)
def test_it_plays_a_round_legally_at_every_table(variant, seats, count):
    for number in range(count):
        house = {"opening": 71, "rising": True} if (seats + number) % 2 else {}
        options = {"variant": variant, "rounds": 1, **(house if variant != "standard" else {})}
        match = Match.new("fifty_one", seats, f"deep {number}", options)
        assert play_out(match, [bot(6), bot(2), bot(6), bot(2)]).result


@SLOW
@pytest.mark.parametrize("variant", VARIANTS)
def test_it_can_take_over_at_any_step_of_random_play(variant):
    for match in islice(play_on(short_match("fifty_one", variant)), 250):
        for action, _ in score("fifty_one", match.view(match.turn), 6):
            assert match.rules.apply(match.state, match.turn, action) != match.state


def endgame(**more):
    return table("9S 9C JS JC 4D", other="2D 3D 8H", **more)


@pytest.fixture
def always_playing_on(monkeypatch):
    monkeypatch.setattr(deep, "CLOSE", 10)


@pytest.mark.usefixtures("always_playing_on")
def test_its_worths_come_from_the_view_and_the_seed_alone():
    match = endgame()
    other = probe("fifty_one").reshuffled(match.state, 0, random.Random(1))
    again = Match.new("fifty_one", 2, "", match.record.options, match.rules.write_position(other))
    assert other.hands[1] != match.state.hands[1]
    first = score("fifty_one", match.view(0), 6, "seed")
    assert first == score("fifty_one", again.view(0), 6, "seed")
    assert first != score("fifty_one", match.view(0), 6, "another seed")


@pytest.mark.usefixtures("always_playing_on")
def test_with_no_time_left_it_deals_nothing_and_plays_by_the_net(monkeypatch):
    view = endgame().view(0)
    hurried = score("fifty_one", view, 6, "seed", time_cap=0)
    assert hurried != score("fifty_one", view, 6, "seed")
    monkeypatch.setattr(deep, "CLOSE", 0)
    assert hurried == score("fifty_one", view, 6, "seed")


@pytest.mark.parametrize(
    ("hand", "melds"),
    [("KC QD QC TH JH 4C", ["7H 8H 9H", "KS KD JK"]), ("3D JK 5D JK 7D KC", ["AS AH AD AC"])],
    ids=["by a swap and additions", "by a run with both jokers"],
)
def test_it_goes_out(hand, melds):
    match = table(hand, melds)
    turn(match, bot(6))
    assert match.result.winners == (0,)


def test_it_lays_a_konkan_as_one_and_announces_one_that_is_at_hand():
    match = table(f"{KONKAN.replace(',', '')} 4C", opened=False, variant="konkan")
    turn(match, bot(6))
    assert match.state.ending.reason == "konkan"
    match = table(f"{TEN} KS KH KC KD", opened=False, variant="konkan", phase="draw", stock="2C")
    turn(match, bot(6))
    assert match.result.reason == "konkan"


def test_it_does_not_spoil_a_hand_for_a_joker():
    cards = "2H 3H 4H 5H 6H 7D 8D 9D TD JD KS KH KC KD 4C"
    match = table(cards, ["3C JK 5C"], opened=False, variant="hand")
    turn(match, bot(6))
    assert match.result.scores[0] == -60


def test_it_keeps_the_card_that_would_put_the_next_seat_out():
    match = table("TH 3C", ["7H 8H 9H"], opened=False, other="2D")
    assert choose("fifty_one", match.view(0), 6) != "discard TH"


def test_it_sheds_a_meld_when_the_other_is_about_to_go_out():
    match = table("KS KH KD 2C 7D", ["4H 5H 6H"], other="QC")
    turn(match, bot(6))
    assert len(seen(match)["hand"]) == 1


@pytest.mark.parametrize("variant", ["standard", "hand"])
def test_packs_are_worth_what_the_exact_solver_finds(variant):
    rng, largest = random.Random(variant), 0
    for _ in range(40):
        hand = rng.sample([card for card in PACK[:-1] if card[0] in "A23TJQK"], 15)
        match = table(" ".join(hand), opened=False, variant=variant, other="4C 4D 4H")
        scene, spot = read(match.view(0))
        best = {}
        for pack in Packing(spot, scene.rules.strict).packs:
            best[pack.size] = max(pack.value, best.get(pack.size, 0))
        exact = laydowns(hand, match.rules.melding)
        assert max(best) == max(exact)
        assert max(best.values()) == max(laydown.value for laydown in exact.values())
        largest = max(largest, *best)
    assert largest >= 10


@pytest.mark.parametrize("variant", ["standard", "hand"])
def test_the_engine_lays_each_pack_to_the_same_table(variant):
    match = table("TH QH JK 5H KC 2D 3D 4D 9S", ["7H 8H 9H", "KS KD KH"], variant=variant)
    scene, spot = read(match.view(0))
    packs = Packing(spot, scene.rules.strict).packs
    assert len(packs) > 20
    for pack in packs:
        after, state = laid(spot, pack, scene.rules.strict), match.state
        for action in after.actions:
            state = match.rules.apply(state, 0, action)
        assert after.melds == tuple(map(meld_of, state.melds))
        assert after.hand == cards.cards_named(state.hand)


def test_a_turn_that_is_imagined_leaves_the_scene_that_the_real_one_does():
    opening = [[0, "meld AS 2S 3S", ""], [0, "discard 4D", ""]]
    match = table("KC 9D 9C 9S 2C 5H", ["KS KD JK"], other="4H 8C", events=opening)
    scene, spot = read(match.view(0))
    for ending in Turn(Valuer(net_for(False)), scene.sight(0, spot.hand)).endings(spot):
        real = Match.loads(match.dumps())
        play(real, *ending.actions)
        assert scene.after_turn(0, spot.hand, ending.last, ending.thrown) == read(real.view(0))[0]


@pytest.mark.parametrize("variant", VARIANTS)
def test_deals_hold_only_unseen_cards_and_try_each_as_our_draw(variant):
    match = played(short_match("fifty_one", variant, 4), 60)
    view = match.view(match.turn)
    scene, spot = read(view)
    sight, unseen = scene.sight(0, spot.hand), +Counter(Reading(view).unseen)
    found = list(islice(deals(sight, 0, Chance("seed")), unseen.total()))
    assert Counter(FACES[deal.draws[-1]] for deal in found) == unseen
    for hands, draws in found:
        dealt = list(draws)
        for seat, hand in zip(sight.others, hands):
            assert cards.size(hand) == seat.held and cards.common(hand, seat.known) == seat.known
            dealt += cards.listed(cards.minus(hand, seat.known))
        assert Counter(FACES[face] for face in dealt) <= unseen


def test_playing_on_finds_that_a_discard_puts_the_next_seat_out():
    match = table("KC 4D 7S", other="KS KD 2H", events=[[1, "take", "KS"], [1, "take", "KD"]])
    scene, spot = read(match.view(0))
    search = PlayingOn(scene, spot, Valuer(net_for(False)), Effort(6, Chance("seed")))
    throws = {it.thrown: it for it in Turn(search.valuer, search.sight).throws(spot, 0)}
    alike = [throws[ORDER[card]]._replace(worth=0) for card in ("7S", "KC")]
    safe, fatal = search.worths(alike, 2000)
    assert fatal < safe - 0.5


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_played_out_round_is_charged_as_the_engine_does(variant):
    match = table("2C", variant=variant, other="9D KH")
    scene, _ = read(match.view(0))
    play(match, "discard 2C")
    hands, (own, theirs, *_) = list(map(cards.cards_named, match.state.hands)), match.result.scores
    assert margin(scene, hands, 0, "out") == theirs - own


def test_events_that_contradict_a_position_are_not_believed():
    took = [[1, "take", card] for card in ("9S", "9S", "KH", "KH", "KH", "QH", "TH")]
    match = endgame(events=took)
    assert json.loads(match.position())["events"] == took
    assert read(match.view(0))[0].seats[1].known == cards.NO_CARDS
    assert turn(match, bot(6))[-1].startswith("discard")


def test_far_behind_in_the_last_round_it_minds_only_a_large_win():
    def ramps(own):
        return slopes(endgame(rounds=3, sheet=[[own, 0], [0, 0]]).view(0), 24)[1:]

    assert ramps(0) == ramps(0)[::-1] and max(ramps(0)) == ramps(0)[3] > SLOPE
    assert max(ramps(48)) == ramps(48)[5] and ramps(48)[2] == 0


def test_lanes_add_up_and_drop_what_is_below_zero():
    rng = random.Random(1)
    rows = [[rng.randint(-3000, 3000) for _ in range(64)] for _ in range(5)]
    total = sum(map(NARROW.packed, rows))
    assert NARROW.rectified(total) == tuple(max(0, sum(lane)) for lane in zip(*rows))
