"""What the billiards table draws to aim by, read from its pixels."""

import base64
import json

import pytest

from joodi import Match
from joodi.match import Player
from support.browser import DESKTOP
from support.drivers.billiards import Sight, trace
from support.legibility import LONG_NAMES, Reader

from .positions import link_to

pytestmark = pytest.mark.slow

# The 6 lies straight up the table from the cue ball.
AHEAD = {0: (4000, 2500), 6: (8000, 2500), 8: (17000, 8000), 12: (2000, 8000)}
DECODE = """async (png) => {
    const bytes = Uint8Array.from(atob(png), (each) => each.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes]));
    const ctx = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    ctx.drawImage(picture, 0, 0);
    return ctx.getImageData(0, 0, picture.width, picture.height).data.join();
}"""
SHOW = "(parts, shown) => parts.forEach((each) => each.style.visibility = shown ? '' : 'hidden')"
NEXT_FRAME = "new Promise(f => requestAnimationFrame(() => requestAnimationFrame(f)))"


def sit(arrive, balls, players=(), **how):
    position = json.dumps({"balls": balls, "groups": ["solids", "stripes"]})
    match = Match.new("billiards", seed="aiming", position=position, players=players)
    person = arrive(**{"settings": {"language": "en"}, **how}).open(link_to(match))
    assert person.settle() == "acting"
    return person


def pixels(person, *box):
    """As the screen shows them."""
    person.page.evaluate(NEXT_FRAME)
    png = person.page.screenshot(clip=dict(zip(("x", "y", "width", "height"), box)))
    flat = person.page.evaluate(DECODE, base64.b64encode(png).decode())
    return list(zip(*[map(int, flat.split(","))] * 4))


def drawn_at(person, *spot):
    """Whether anything lies over the bare table there."""
    x, y = Sight(person).point(*spot)
    over, seen = person.page.locator("#stage > :not(.backdrop)"), []
    for shown in (False, True):
        over.evaluate_all(SHOW, shown)
        seen.append(pixels(person, x - 5, y - 5, 10, 10))
    return seen[0] != seen[1]


def choose(person, setting):
    person.press("match-menu", "settings", f"billiards.{setting}", "close")
    person.settle()


def test_the_guide_is_long_until_it_is_turned_down_and_stays_so(arrive):
    person = sit(arrive, AHEAD, settings={"language": "en", "billiards.close_up": "off"})

    def reach():
        return [drawn_at(person, x, 2500) for x in (6000, 9400, 18000)]

    assert reach() == [True, True, True]
    choose(person, "guide:short")
    assert reach() == [True, True, False]
    choose(person, "guide:none")
    person.reload()
    person.settle()
    assert reach() == [True, False, False]


def test_the_close_up_enlarges_the_ball_that_is_aimed_at_unless_it_is_hidden(arrive):
    person = sit(arrive, AHEAD)

    def green():
        stage = person.page.locator("#stage").bounding_box()
        return sum(
            g > 170 and r < 140 and b < 110 for r, g, b, _ in pixels(person, *stage.values())
        )

    alone = green()
    person.tap("ball:6")
    assert green() > 4 * alone > 0
    choose(person, "close_up:off")
    assert green() == pytest.approx(alone, rel=0.1)


def test_on_a_slow_phone_the_close_up_catches_up_with_a_finger_that_stops(arrive):
    person = sit(arrive, AHEAD)
    (x, y), page = person.centre("ball:6"), person.page
    stage = page.locator("#stage").bounding_box().values()
    device = person.context.new_cdp_session(page)
    person.tap("ball:6")
    page.mouse.move(x - 5, y - 60)
    page.mouse.down()
    page.mouse.move(x, y - 60)
    for across in (2, 4, 6):
        device.send("Emulation.setCPUThrottlingRate", {"rate": 30})
        page.mouse.move(x + across, y - 60)
        page.evaluate(NEXT_FRAME)
        device.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        slowly = pixels(person, *stage)
        page.mouse.move(x + across + 1, y - 60)
        assert pixels(person, *stage) != slowly
        page.mouse.move(x + across, y - 60)
        assert pixels(person, *stage) == slowly


def test_a_cue_that_points_at_the_controls_ends_short_of_them(arrive):
    person = sit(arrive, {**AHEAD, 0: (12000, 600), 12: (12000, 8000)})
    bar = person.page.locator('[data-spot="power"]').bounding_box().values()
    person.tap_at(*Sight(person).point(18000, 600))
    clear = pixels(person, *bar)
    assert not drawn_at(person, 12000, -300)

    person.tap("ball:12")

    assert drawn_at(person, 12000, -300)
    assert pixels(person, *bar) == clear


def test_a_carried_ball_is_seen_under_the_pointer_and_not_where_it_lay(arrive):
    match = Match.new("billiards", seed="aiming")
    person = arrive(device=DESKTOP).open(link_to(match))
    person.settle()
    mouse, start = person.page.mouse, person.centre("ball:0")
    end = Sight(person).point(1500, 1500)

    def white(x, y):
        return sum(min(each) > 180 for each in pixels(person, x - 6, y - 6, 12, 12)) > 72

    assert (white(*start), white(*end)) == (True, False)
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=3)
    assert (white(*start), white(*end)) == (False, True)
    mouse.up()
    person.settle()
    assert (white(*start), white(*end)) == (False, True)


def test_the_sliders_follow_an_aim_that_a_finger_set(arrive):
    person = sit(arrive, {**AHEAD, 5: (4000, 7000)})
    slider, aims = person.page.locator('[data-key="aim"]'), []

    for ball in (6, 5, 6):
        person.tap(f"ball:{ball}")
        aims.append(slider.input_value())

    assert aims == ["0", "270", "0"]


def test_the_side_column_tells_the_lone_player_of_their_shot(arrive):
    balls = {**AHEAD, 0: (9906, 5000), 3: (9906, 8000)}
    person = sit(arrive, balls, (Player(), Player(bot=1)), device=DESKTOP)

    trace(person, *Sight(person).bar(0.25))
    person.settle()

    assert person.text(".latest-moves li") == "You potted solid 3."


def test_a_ball_too_small_for_its_number_is_tagged_when_it_may_be_hit_and_in_review(arrive):
    person = sit(arrive, AHEAD, settings={"language": "en", "large_text": True})

    def tagged():
        return [drawn_at(person, AHEAD[ball][0] + 800, AHEAD[ball][1]) for ball in (8, 12)]

    assert tagged() == [True, False]
    person.press("match-menu", "resign", "confirm", "review")
    person.find("first").wait_for()
    assert tagged() == [True, True]


@pytest.mark.parametrize("language", ["ar", "en"])
def test_seven_balls_on_each_plate_can_be_read_at_large_text(arrive, language):
    balls = {n: (2000 + 1000 * n, 1500 + 2200 * (n % 4)) for n in range(16)}
    settings = {"language": language, "large_text": True, "theme": "contrast"}
    reader = sit(arrive, balls, [*map(Player, LONG_NAMES[2:])], kind=Reader, settings=settings)

    reader.tap("ball:1")

    assert reader.illegible_at() == []
