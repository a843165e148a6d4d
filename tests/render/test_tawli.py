"""The tawli board's colours and layout, and the rolls that wait in a player's hand."""

from itertools import combinations, product

import pytest

from joodi import Match
from joodi.engines.tawli.board import BAR, CHECKERS, HOME, OFF
from joodi.render.geometry import Box
from joodi.render.reading import Reading
from joodi.render.tawli import dice_layout
from joodi.render.tawli.colours import HIGH_CONTRAST, WALNUT
from joodi.render.tawli.hand import NOTE, Hand
from joodi.render.tawli.scene import Lie, Scene
from joodi.storage.notes import MatchNotes
from support.stores import Device
from tests.playouts import played, short_match

# The canvas on a small phone, a usual one and a tablet; then each phone on its side, and a desktop.
TALL, WIDE = [(320, 340), (360, 480), (768, 760)], [(348, 320), (520, 360), (947, 800)]
STAGES = [*product(TALL, (Lie.SIDEWAYS, Lie.UPRIGHT)), *product(WIDE, (Lie.WIDE,))]
SCENES = [
    Scene(Box(0, 0, *size), lie, Reading(large=large), bottom, right)
    for (size, lie), large, bottom, right in product(STAGES, (False, True), (0, 1), (True, False))
]
VARIANTS = ("standard", "mahbousa", "thirty_one", "cube")


def contrast(*colours):
    """As WCAG measures it: 3 is enough for a shape, and 4.5 for text."""

    def luminance(colour):
        parts = [part / 255 for part in bytes.fromhex(colour[1:])]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear))

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def overlap(a, b):
    across = (a.width + b.width) / 2 - abs(a.centre[0] - b.centre[0])
    down = (a.height + b.height) / 2 - abs(a.centre[1] - b.centre[1])
    return min(across, down) > 0.01


def test_the_whole_face_of_a_checker_stands_out_on_every_point_and_between_them():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    for stuff, ground in product(WALNUT.stuffs, (*WALNUT.points, *WALNUT.field)):
        assert min(contrast(stuff.light, ground), contrast(stuff.dark, ground)) >= 3, ground


@pytest.mark.parametrize(("colours", "least"), [(WALNUT, 3), (HIGH_CONTRAST, 7)])
def test_a_checker_shows_by_its_face_or_its_edge_wherever_it_lies(colours, least):
    for stuff, ground in product(colours.stuffs, (*colours.points, *colours.field, *colours.case)):
        assert max(contrast(stuff.dark, ground), contrast(stuff.edge, ground)) >= least, ground


@pytest.mark.parametrize("colours", [WALNUT, HIGH_CONTRAST])
def test_numbers_and_pips_stand_out(colours):
    pairs = [(colours.numbers, ground) for ground in colours.case]
    pairs += [(stuff.ink, ground) for stuff in colours.stuffs for ground in stuff[:2]]
    assert min(contrast(*pair) for pair in pairs) >= 7


def test_every_point_has_its_own_number_clear_of_the_others():
    for scene, seat in product(SCENES, (0, 1)):
        numbers = scene.numbers(seat)
        assert scene.number_size >= scene.reading.least
        assert list(numbers) == list(range(1, BAR))
        assert not any(overlap(*pair) for pair in combinations(numbers.values(), 2))
        assert all(scene.area(seat, at).distance(*box.centre) == 0 for at, box in numbers.items())


def test_the_home_strip_holds_the_last_six_numbers_and_no_other():
    for scene, seat in product(SCENES, (0, 1)):
        home = scene.home(seat)
        within = [at for at, box in scene.numbers(seat).items() if overlap(home, box)]
        assert within == list(range(1, HOME + 1))


def test_each_arrowhead_leads_to_the_next_lower_point():
    for scene, seat in product(SCENES, (0, 1)):

        def nearest(at, scene=scene, seat=seat):
            return min(range(1, BAR), key=lambda place: scene.area(seat, place).distance(*at))

        steps = [nearest(tail) - nearest(head) for tail, head in scene.way(seat)]
        assert len(steps) >= 8 and set(steps) == {1}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_checker_lies_where_a_tap_means_its_place(variant):
    for actions in (2, 40, None):
        board = played(short_match(variant=variant, game="tawli"), actions).view(0).table
        for scene in SCENES:
            lying = scene.checkers(board)
            assert len(lying) == 2 * CHECKERS
            for (seat, place, _), at in lying.items():
                assert scene.area(seat, place).distance(*at) == 0
                assert scene.area(seat, OFF).distance(*at) > 0 or place == OFF


def test_dice_lie_on_the_rollers_half():
    for scene, seat, roll in product(SCENES, (0, 1), ((6, 5), (4, 4))):
        dice, _ = dice_layout.roll(scene, seat, roll)
        assert len(dice) == (4 if roll[0] == roll[1] else 2)
        assert all(scene.dice_area(seat).distance(die.x, die.y) == 0 for die in dice)


def test_only_the_window_and_the_players_choice_turn_the_board():
    assert [Lie.of(True, upright) for upright in (False, True)] == [Lie.SIDEWAYS, Lie.UPRIGHT]
    assert {Lie.of(False, upright) for upright in (False, True)} == {Lie.WIDE}


@pytest.fixture
def notes():
    return MatchNotes(Device().store, "match")


def turns(variant="standard", count=3):
    match, views = short_match("tawli", variant, seed="a"), []
    while len(views) < count:
        view = match.view(match.turn)
        views += [view] * (view.table["phase"] == "move")
        match.play("roll" if "roll" in view.moves else view.moves[0])
    return views


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_roll_waits_for_its_own_seat_until_it_is_thrown(variant, notes):
    first, second, third = turns(variant)
    hand = Hand(notes)
    # Where the opening throw is played, both seats have seen it.
    assert hand.holds(first, (0, 1)) == (variant in ("mahbousa", "thirty_one"))
    assert hand.holds(second, [second.turn]) and not hand.holds(second, [third.turn])
    hand.throw(second)
    assert not Hand(notes).holds(second, (0, 1))
    assert hand.holds(third, (0, 1))


def test_a_roll_after_a_turn_that_is_played_anew_is_thrown_anew(notes):
    _, second, third = turns()
    hand = Hand(notes)
    hand.throw(second)
    hand.throw(third)
    hand.played(second)
    assert [hand.holds(view, (0, 1)) for view in (second, third)] == [False, True]


def test_typed_dice_never_wait(notes):
    match = Match.new("tawli", options={"dice": "typed", "variant": "mahbousa"})
    match.hand("6-1")
    match.hand("5-2")
    assert not Hand(notes).holds(match.view(match.turn), (0, 1))


@pytest.mark.parametrize("junk", ["text", {"a": 1}, [None, [], "x"]])
def test_a_spoilt_note_counts_as_none(junk, notes):
    view, hand = turns()[1], Hand(notes)
    notes.set(NOTE, junk)
    assert hand.holds(view, (0, 1))
    hand.throw(view)
    assert not hand.holds(view, (0, 1))
