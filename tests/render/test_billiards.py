"""The billiards table's layout, colours and guide, with no browser."""

import json
import math
from itertools import combinations

import pytest

from joodi import Match
from joodi.engines.billiards.aim import line_of, preview
from joodi.engines.billiards.angles import bearing
from joodi.engines.billiards.shot import Shot
from joodi.engines.billiards.simulation import Run
from joodi.engines.billiards.table import LENGTH, POCKETS, RADIUS, WIDTH
from joodi.render.billiards import free_cloth
from joodi.render.billiards.colours import BLACK, CLOTH, CONTRAST_CLOTH, colour
from joodi.render.billiards.layout import RAIL, Layout
from joodi.render.billiards.onward import Onward, onward
from joodi.render.geometry import Box

# The canvas on a small phone, a usual one, each on its side, a tablet and a desktop.
STAGES = [(320, 420), (360, 590), (368, 320), (540, 360), (768, 824), (998, 800)]
LYING = {0: (7000, 4000), 6: (13500, 6300), 8: (17000, 3000), 12: (14000, 4200)}
AT_THE_SIX = bearing(6500, 2100)


def seen_with(balls):
    position = json.dumps({"balls": balls})
    return Match.new("billiards", seed="guide", position=position).view(None).table


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y)) > 1


def contrast(one, other):
    """As WCAG has it."""

    def luminance(code):
        parts = (int(code[at : at + 2], 16) / 255 for at in (1, 3, 5))
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return sum(p * weight for p, weight in zip(linear, (0.2126, 0.7152, 0.0722)))

    dark, light = sorted(map(luminance, (one, other)))
    return (light + 0.05) / (dark + 0.05)


def length(path):
    return sum(map(math.dist, path, path[1:]))


@pytest.mark.parametrize("hand", ["right", "left"])
@pytest.mark.parametrize("stage", STAGES)
def test_controls_fit_the_stage_clear_of_each_other_of_the_table_and_of_the_cue(stage, hand):
    layout, room = Layout(*stage, hand), Box(0, 0, *stage).inset(-1)
    controls = [*filter(None, (layout.spin, layout.power, layout.wheel, layout.close_up))]
    boxes = [*controls, layout.bed.box(RAIL)]

    for x, y, width, height in boxes:
        assert room.distance(x, y) == room.distance(x + width, y + height) == 0
        assert min(width, height) >= 44
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))
    assert not any(overlap(layout.cue_room, control) for control in controls)


def test_the_bed_takes_most_of_a_phones_stage():
    bed = Layout(360, 590, "right").bed

    assert bed.box().width * bed.box().height > 0.7 * 360 * 590


def test_every_ball_but_the_8_stands_out_on_the_cloth_and_shows_its_number():
    for ball in range(8):
        assert min(contrast(colour(ball), cloth) for cloth in CLOTH) > 2.3
        assert contrast(colour(ball), CONTRAST_CLOTH) > 4.5
        assert contrast(colour(ball), BLACK) > 4.5
    assert min(contrast(colour(6), cloth) for cloth in CLOTH) > 4.5


def test_the_long_guide_follows_the_ball_to_where_it_meets_a_cushion():
    seen, shot = seen_with(LYING), Shot(AT_THE_SIX, 300)
    whole = Run(preview(seen, shot).before, shot)
    whole.outcome()
    time = next(hit.time for hit in whole.impacts[1:] if hit.ball == 6)
    there = next((each.x, each.y) for each in whole.at(time - 1e-6) if each.ball == 6)

    path = onward(preview(seen, shot), "long").ball

    assert math.dist(path[0], LYING[6]) == pytest.approx(RADIUS, abs=2)
    assert path[-1] == pytest.approx(there, abs=2)
    assert length(path) > 15 * RADIUS


def test_the_guide_can_be_turned_down():
    def guide(setting):
        return onward(preview(seen_with(LYING), Shot(AT_THE_SIX, 300)), setting)

    assert length(guide("short").ball) == pytest.approx(5 * RADIUS)
    assert 0 < length(guide("short").cue) < length(guide("long").cue)
    assert guide("none") == Onward()


@pytest.mark.parametrize(("top", "way"), [(50, 1), (-50, -1)])
def test_the_cue_balls_line_shows_follow_and_draw(top, way):
    seen = seen_with({0: (7000, 5000), 6: (9000, 5000), 8: (17000, 2000)})
    run = preview(seen, Shot(0, 300, 0, top))
    ghost = line_of(seen, run).ghost

    assert way * (onward(run, "long").cue[-1][0] - ghost[0]) > 4 * RADIUS


def test_a_hurried_guide_stops_early_in_a_pack_and_nowhere_else():
    def guide(seen, shot, hurried):
        run = preview(seen, shot)
        return onward(run, "long", hurried), len(run.impacts)

    rack, open_table = Match.new("billiards", seed="guide").view(None).table, seen_with(LYING)

    assert guide(rack, Shot(0, 1200), True)[1] < guide(rack, Shot(0, 1200), False)[1]
    for shot in (Shot(angle, 300) for angle in range(0, 36_000, 100)):
        assert guide(open_table, shot, True) == guide(open_table, shot, False)


def test_no_line_goes_on_from_a_pocket():
    toward = bearing(POCKETS[0].x - 3000, POCKETS[0].y - 3000)

    assert onward(preview(seen_with({**LYING, 0: (3000, 3000)}), Shot(toward, 200)), "long") == (
        Onward()
    )


def test_a_tag_lies_on_the_bed_and_nearest_to_its_own_ball():
    corner = {1: (300, 300), 2: (900, 300), 3: (LENGTH - 300, WIDTH - 300), 4: (13500, 6900)}
    balls = seen_with({**LYING, **corner})["balls"]
    lying = [n for n, spot in enumerate(balls) if spot]

    tags = free_cloth.tags(balls, [2, 3, 4, 6, 8], 380)

    assert sorted(tags) == [2, 3, 4, 6, 8]
    for ball, (x, y) in tags.items():
        assert min(x, y, LENGTH - x, WIDTH - y) >= 380
        assert min(lying, key=lambda n: math.dist(balls[n], (x, y))) == ball


def test_the_close_up_keeps_off_the_balls_and_the_line_and_stays_while_it_can():
    radius, places = 1800, free_cloth.Places(LYING.values(), 1800)

    def find(end):
        return places.find([(LYING[0], end)], end, may_cover=False)

    first = find(LYING[6])

    assert min(math.dist(first, ball) for ball in LYING.values()) > radius + RADIUS
    assert find((13480, 6290)) == first
    assert math.dist(find(first), first) > radius


def test_on_a_full_table_the_close_up_covers_balls_only_under_a_finger():
    everywhere = [(x, y) for x in range(0, LENGTH, 2000) for y in range(0, WIDTH, 2000)]
    places, line = free_cloth.Places(everywhere, 1800), [((1000, 1000), (3000, 1000))]

    assert places.find(line, (3000, 1000), may_cover=True)
    assert places.find(line, (3000, 1000), may_cover=False) is None
