"""What is particular to the billiards table, through real taps, drags and keys."""

import json

import pytest

from joodi import Match
from joodi.engines.billiards.shot import MAX_POWER, read_logged
from joodi.engines.billiards.table import DIAMETER, HEAD_STRING
from joodi.match import Player
from support.browser import DESKTOP, PHONE
from support.drivers.billiards import Sight, trace
from support.person import KeyboardPerson

from .positions import link_to

# The 3 lies straight between the cue ball and pocket 4, which is on a phone's left.
STRAIGHT = {0: (9906, 5000), 3: (9906, 8000), 5: (3000, 2000), 8: (17000, 2000), 12: (14000, 5000)}
ON_THE_EIGHT = {0: (9906, 5000), 8: (9906, 8000), 12: (14000, 5000)}
GROUPS = ["solids", "stripes"]
SOFT = 0.25  # of the bar: the 3 drops, and the cue ball does not follow it in
COUNT_FRAMES = """() => {
    const canvas = CanvasRenderingContext2D.prototype, clear = canvas.clearRect;
    window.drawn = 0;
    canvas.clearRect = function (...box) { drawn++; clear.apply(this, box); };
}"""

# Notes each canvas that is painted before the first step: its share of the table, and its density.
NOTE_PAINTING = """() => {
    window.painted = [];
    const note = ({prototype: kind}, name, paint = kind[name]) => kind[name] = function (...it) {
        const {width, height, clientWidth} = this.canvas, table = document.querySelector("#table");
        if (clientWidth && document.querySelector("#play").dataset.step === "0")
            painted.push([width * height / table.width / table.height, width / clientWidth]);
        paint.apply(this, it);
    };
    note(CanvasRenderingContext2D, "clearRect");
    note(ImageBitmapRenderingContext, "transferFromImageBitmap");
}"""
DENSITIES = "all => all.map(each => Math.round(10 * each.width / each.clientWidth) / 10)"


@pytest.fixture
def at_table(arrive):
    def sit(
        balls=None, variant="standard", groups=GROUPS, state=None, players=(), language="en", **how
    ):
        """Without `balls`, at the break."""
        position = balls and json.dumps({"balls": balls, "groups": groups, **(state or {})})
        options = {"variant": variant}
        match = Match.new(
            "billiards", seed="table", options=options, position=position, players=players
        )
        person = arrive(settings={"language": language}, **how).open(link_to(match))
        assert person.settle() == "acting"
        return person

    return sit


def played(person):
    person.settle()
    return Match.loads(person.shared_link())


def last_shot(person):
    return read_logged(played(person).record.log[-1].action)[0]


def shoot(person, share=SOFT):
    trace(person, *Sight(person).bar(share))
    return person.settle()


def beside(person, seat):
    return person.page.locator(f"#seat-{seat} .small-ball").all_inner_texts()


def test_a_tap_aims_the_bar_shoots_and_a_pot_leaves_its_owners_plate(at_table):
    person = at_table(STRAIGHT)
    assert (beside(person, 0), beside(person, 1)) == (["3", "5"], ["12"])

    person.tap("ball:12")
    assert person.text("#status") == "Careful: hitting stripe 12 first is a foul."
    person.tap("ball:3")
    shoot(person)

    assert beside(person, 0) == ["5"]
    assert "Player 1 potted solid 3." in person.text("#spoken")
    assert person.text("#status") == "Player 1 to play: solids"


@pytest.mark.slow
@pytest.mark.parametrize(("size", "shot"), [((740, 360), False), ((360, 700), True)])
def test_turning_the_phone_withdraws_a_pull_and_a_lower_window_does_not(at_table, size, shot):
    person = at_table()
    before, (start, end) = person.step, Sight(person).bar(SOFT)
    person.page.mouse.move(*start)
    person.page.mouse.down()
    person.page.mouse.move(*end, steps=3)
    person.page.evaluate("void (window.resized = new Promise((go) => (onresize = () => go())))")
    person.page.set_viewport_size(dict(zip(("width", "height"), size)))
    person.page.evaluate("resized")
    person.page.mouse.up()
    person.settle()
    assert (person.step > before) == shot


def test_a_player_alone_is_told_of_their_own_turn(at_table):
    person = at_table(STRAIGHT, players=(Player(), Player(bot=1)))

    assert person.text("#status") == "Your turn: solids"
    shoot(person)
    assert "You potted solid 3." in person.text("#spoken")


@pytest.mark.slow
def test_a_rematch_leaves_no_old_table_under_the_new_one(at_table):
    person = at_table(ON_THE_EIGHT)
    shoot(person)

    person.press("rematch")

    person.page.wait_for_selector('#play[data-state="acting"]')
    assert person.page.locator("#stage .backdrop").count() == 1
    assert person.page.locator("#stage .still").count() == 1


@pytest.mark.slow
def test_cloth_wheel_spin_and_bar_each_set_their_own_part_of_the_shot(at_table):
    person = at_table(STRAIGHT)  # aimed at the 3, to the left: 90°
    sight, (x, y), (wheel_x, wheel_y) = Sight(person), *map(person.centre, ("ball:0", "wheel"))
    top, bottom = sight.bar(0.6)

    trace(person, (x - 80, y + 20), (x - 80, y), (x - 80, y - 80))  # an eighth of a turn clockwise
    trace(person, (wheel_x, wheel_y), (wheel_x, wheel_y + 20), (wheel_x, wheel_y + 70))  # and 1°
    person.tap("spin")
    middle_x, middle_y = sight.point(9906, 4953)
    trace(person, (middle_x, middle_y), (middle_x, middle_y + 200))
    person.tap("spin")
    trace(person, top, bottom, top)
    assert (person.settle(), person.step) == ("acting", 0)
    shoot(person, 1.1)

    angle, *rest = last_shot(person)
    assert angle == pytest.approx(4400, abs=60)
    assert rest == [MAX_POWER, 0, -50]


def test_a_foul_is_named_and_the_ball_in_hand_lands_beside_one_in_its_way(at_table):
    person = at_table(STRAIGHT)
    person.tap("ball:12")
    shoot(person)
    assert person.text("#status") == "Foul: stripe 12 was hit first. Ball in hand for Player 2."

    trace(person, person.centre("ball:0"), person.centre("ball:5"))

    x, y = played(person).view(None).table["balls"][0]
    assert DIAMETER <= abs(complex(x - 3000, y - 2000)) < 1.5 * DIAMETER


@pytest.mark.slow
def test_the_breaker_cannot_drag_the_ball_past_the_head_string(at_table):
    person = at_table(device=DESKTOP)

    trace(person, person.centre("ball:0"), Sight(person).point(12_000, 2_000))

    x, y = played(person).view(None).table["balls"][0]
    assert (x, y) == (HEAD_STRING, pytest.approx(2_000, abs=30))


@pytest.mark.parametrize(
    ("taps", "verdict"), [((), "in the called pocket"), (("pocket:2",), "that was not called")]
)
def test_the_8_is_called_from_the_aim_line_unless_a_pocket_is_tapped(at_table, taps, verdict):
    person = at_table(ON_THE_EIGHT)
    assert "the 8 in the middle left pocket" in person.text("#status")

    person.tap(*taps)

    assert shoot(person) == "result"
    assert verdict in person.text("#sheet")


@pytest.mark.slow
def test_a_tournament_pot_keeps_the_turn_only_as_called(at_table):
    person = at_table(STRAIGHT, "tournament")
    assert person.text("#status") == "Player 1 calls solid 3 in the middle left pocket"
    turns = []
    for buttons in ((), ("safety",), ("call", "ball:5", "done")):
        person.press(*buttons)
        shoot(person)
        assert beside(person, 0) == ["5"]
        assert person.text("#status").startswith("That pot was not called.") == bool(buttons)
        turns.append(person.page.locator(".plate.acting").get_attribute("id"))
        while person.step:
            person.press("undo")
            person.settle()

    assert turns == ["seat-0", "seat-1", "seat-1"]


@pytest.mark.slow
def test_after_a_weak_tournament_break_the_opponent_chooses(at_table):
    person = at_table(variant="tournament")
    breaker = played(person).turn

    shoot(person, 0.25)
    assert person.text("#status") == f"The break was too weak. Player {2 - breaker} chooses."
    person.press("choose:break")

    match = played(person)
    assert (match.turn, match.view(None).table["rack"]) == (1 - breaker, 2)


@pytest.mark.slow
def test_a_reload_while_the_balls_roll_cannot_retake_the_shot(at_table):
    person = at_table(reduced_motion="no-preference")

    trace(person, *Sight(person).bar(1.1))
    assert person.page.locator("#play").get_attribute("data-state") == "moving"
    person.reload()

    if person.settle() == "result":
        person.press("close")
    assert last_shot(person).power == MAX_POWER


@pytest.mark.slow
def test_a_shot_is_drawn_frame_by_frame_and_a_table_at_rest_draws_none(at_table):
    person = at_table(STRAIGHT, reduced_motion="no-preference")
    person.page.evaluate(COUNT_FRAMES)

    shoot(person)
    person.page.evaluate("new Promise(f => requestAnimationFrame(() => requestAnimationFrame(f)))")
    drawn = person.page.evaluate("drawn")
    person.page.wait_for_timeout(400)

    assert drawn > 10
    assert person.page.evaluate("drawn") == drawn


@pytest.mark.slow
def test_aiming_paints_no_canvas_and_a_shot_only_its_balls_and_all_stays_sharp(at_table):
    device = {**PHONE, "device_scale_factor": 2}
    person = at_table(STRAIGHT, reduced_motion="no-preference", device=device)
    (x, y), page = person.centre("ball:0"), person.page
    page.evaluate(NOTE_PAINTING)

    trace(person, *((x - 80, y + down) for down in range(-20, 20, 2)))
    assert page.locator('[data-key="aim"]').input_value() != "270"
    assert page.evaluate("painted") == []
    assert set(page.locator("#stage canvas:visible").evaluate_all(DENSITIES)) == {2}
    shoot(person)

    shares, densities = zip(*page.evaluate("painted"))
    assert len(shares) > 10
    assert max(shares) < 0.1
    assert set(densities) == {2}


@pytest.mark.slow
def test_keys_alone_walk_to_a_ball_hear_its_line_and_shoot(at_table):
    person = at_table(STRAIGHT, kind=KeyboardPerson, device=PHONE)
    keyboard, three = person.page.keyboard, person.page.locator('[data-spot="ball:3"]')
    assert three.get_attribute("aria-label") == (
        "solid 3, 30 cm away at 9 o'clock, lines up with the middle left pocket"
    )

    for key in ("PageUp", "ArrowLeft", "Enter"):
        keyboard.press(key)
    assert "solid 3, which heads for the middle left pocket" in person.text("#spoken")
    person.tap("spin")
    for key in ("ArrowRight", "ArrowRight", "Tab", "Home"):
        keyboard.press(key)
    three.focus()
    for key in ("Shift+ArrowRight", "Shift+ArrowDown", "Shift+Enter"):
        keyboard.press(key)

    angle, power, side, top = last_shot(person)
    assert (angle, side, top) == (8990, 2, -50)
    assert 240 < power < 260  # a twentieth of the bar above the medium 200


@pytest.mark.slow
def test_a_hint_places_calls_and_aims_and_the_bar_settles_on_its_power(at_table):
    person = at_table(ON_THE_EIGHT, state={"hand": "anywhere"})

    person.press("hint")
    person.page.wait_for_selector("#toast >> text=Pull the bar")
    share = int(person.text("#toast").split("(")[1].split("%")[0]) / 100

    assert shoot(person, share + 0.02) == "result"
    assert person.text("#sheet-title") == "Player 1 won"


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(320, 568), (360, 740), (740, 360), (1280, 800)])
def test_the_table_follows_the_screen_and_its_controls_fit_beside_it(at_table, width, height):
    device = {**PHONE, "viewport": {"width": width, "height": height}}
    person = at_table(STRAIGHT, "tournament", device=device)
    spots, stage = Sight(person).spots, person.page.locator("#stage").bounding_box()

    head, foot = spots["pocket:0"], spots["pocket:2"]
    assert (head["x"] == foot["x"]) == (height > width)
    for box in (spots[key] for key in ("power", "spin", "wheel")):
        assert min(box["width"], box["height"]) >= 44
        assert stage["x"] <= box["left"] < box["right"] <= stage["x"] + stage["width"] + 1
        assert stage["y"] <= box["top"] < box["bottom"] <= stage["y"] + stage["height"] + 1


SCREENS = [(360, 740), (740, 360)]


@pytest.mark.slow
def test_a_turn_that_passes_says_why(at_table):
    person = at_table({**STRAIGHT, 3: (9906, 6000), 12: (9906, 8000)})
    shoot(person, 0.1)
    assert person.text("#status") == "Nothing dropped. Player 2 to play: stripes"
    person.press("undo")
    person.settle()

    shoot(person)

    assert person.text("#status").startswith("Only the other group dropped. Player 2 calls the 8")


@pytest.mark.slow
def test_from_behind_the_head_string_the_cue_starts_on_a_fair_ball_and_warns_of_others(at_table):
    balls = {0: (3000, 3000), 1: (1000, 1000), 2: (14000, 4000), 8: (17000, 8000), 9: (900, 9000)}
    person = at_table(balls, "tournament", [], {"hand": "head"})
    assert "calls solid 2" in person.text("#status")

    person.tap("ball:1")

    assert person.text("#status") == "Careful: a hit before the head string is a foul."


@pytest.mark.slow
@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_call_sheets_pockets_lie_as_on_the_table_however_it_is_turned(at_table, language):
    person = at_table(STRAIGHT, "tournament", language=language)
    person.press("call")

    def ranks(points):
        xs, ys = (sorted({round(each) for each in axis}) for axis in zip(*points))
        return [(xs.index(round(x)), ys.index(round(y))) for x, y in points]

    for width, height in SCREENS:
        person.page.set_viewport_size({"width": width, "height": height})
        person.page.wait_for_selector(".pockets" + (":not(.upright)", ".upright")[height > width])
        buttons = [person.find(f"pocket:{n}").bounding_box() for n in range(6)]
        holes = [complex(*person.centre(f"pocket:{n}")) for n in range(6)]
        on_table = [(hole - sum(holes) / 6) for hole in holes]
        sides = [[(part > 20) - (part < -20) for part in (at.real, at.imag)] for at in on_table]
        assert all(box["y"] + box["height"] <= height for box in buttons)
        assert ranks([(box["x"], box["y"]) for box in buttons]) == ranks(sides)


@pytest.mark.slow
def test_the_choice_after_a_break_leaves_the_whole_table_in_sight(at_table):
    person = at_table(variant="tournament")
    shoot(person, 0.05)

    for width, height in [(320, 568), *SCREENS, (1280, 800)]:
        person.page.set_viewport_size({"width": width, "height": height})
        stage = person.page.locator("#stage").bounding_box()
        boxes = [each.bounding_box() for each in person.page.locator(".decision button").all()]
        assert len(boxes) == 4
        for box in boxes:
            below = box["y"] >= stage["y"] + stage["height"]
            assert below or box["x"] + box["width"] <= stage["x"]
            assert box["y"] + box["height"] <= height


@pytest.mark.slow
def test_a_practice_table_is_racked_again_and_that_can_be_undone(at_table):
    person = at_table(STRAIGHT, "practice", [])

    person.press("rack")
    person.settle()
    assert len(person.spots("ball:")) == 16
    person.press("undo")
    person.settle()

    assert len(person.spots("ball:")) == len(STRAIGHT)


@pytest.mark.slow
def test_a_hint_stops_claiming_the_aim_once_it_is_moved_until_it_is_asked_back(at_table):
    person = at_table(STRAIGHT)
    person.press("hint")
    person.page.wait_for_selector("#toast >> text=The aim and spin are set")
    claim = person.text("#status")

    person.tap("ball:12")
    assert "are set" not in person.text("#status") + person.text("#toast")
    person.press("aim-again")

    assert person.text("#status") == claim
    shoot(person, int(claim.split("(")[1].split("%")[0]) / 100)
    assert len(beside(person, 0)) == 1


@pytest.mark.slow
@pytest.mark.parametrize("modifier", [None, "Shift"])
def test_a_held_key_shoots_once(at_table, modifier):
    person = at_table(STRAIGHT, kind=KeyboardPerson, device=DESKTOP)
    keyboard = person.page.keyboard
    person.page.locator('[data-spot="power"]').focus()

    if modifier:
        keyboard.down(modifier)
    for _ in range(5):
        keyboard.down("Enter")
        person.settle()

    assert person.step == 1
