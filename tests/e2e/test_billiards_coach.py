"""The coach at the billiards table: its better shot in a review, and a puzzle by finger."""

import pytest

from joodi.coach.puzzle import puzzles
from joodi.engines.billiards.angles import direction
from joodi.engines.billiards.shot import shot_of
from joodi.engines.billiards.table import LENGTH, WIDTH
from support.drivers.billiards import Sight, share_for, trace
from tests.coach.billiards.shots import SIDE_CUT, TOURNAMENT, after, full, solids

from .positions import link_to

pytestmark = pytest.mark.slow

ENGLISH = {"language": "en"}
HINT_COLOURED = """() => {
    const canvas = document.querySelector("#stage canvas:not(.backdrop)");
    const data = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    let found = 0;
    for (let at = 0; at < data.length; at += 4)
        found += Math.abs(data[at] - 0x5f) + Math.abs(data[at + 1] - 0xe3)
            + Math.abs(data[at + 2] - 0xd2) < 12;
    return found;
}"""


@pytest.mark.parametrize(
    ("match", "call"),
    [
        (solids(SIDE_CUT), []),
        (solids({**SIDE_CUT, 0: (2000, 3500)}, hand="anywhere"), []),
        (solids(SIDE_CUT, TOURNAMENT), ["call 4 1"]),
    ],
    ids=["shoot", "place", "call"],
)
def test_a_review_draws_the_better_shot(arrive, match, call):
    played = after(match, *call, full(match, 9, 120))
    person = arrive(settings=ENGLISH).open(link_to(played))
    person.settle()
    assert person.page.evaluate(HINT_COLOURED) == 0

    person.press("match-menu", "review", "analyse", f"finding:{len(call) + 1}")
    person.page.wait_for_function(f"({HINT_COLOURED})() > 100")
    assert "Better: the 1 into the" in person.text(".comment")
    assert "hits the 9 first" in person.text(".comment")


def test_a_finger_solves_a_puzzle(arrive):
    person = arrive(settings=ENGLISH).open("#/drills/billiards")
    assert person.settle() == "acting"
    sight = Sight(person)

    def shown(puzzle):
        return all(
            abs(complex(*one) - complex(*other)) < 100 if one and other else one == other
            for one, other in zip(puzzle.match().state.balls, sight.balls)
        )

    [puzzle] = filter(shown, puzzles("billiards"))
    shot, (x, y) = shot_of(puzzle.answers[0]), puzzle.match().state.balls[0]
    if shot.top:
        person.find("top").fill(str(shot.top))
        person.find("top").blur()  # the keyboard's sliders cover the cloth while they have focus
    along_x, along_y = direction(shot.angle)
    far = max(n for n in range(500, 20000, 100) if _on_bed(x + n * along_x, y + n * along_y))
    person.tap_at(*sight.point(x + far * along_x, y + far * along_y))
    trace(person, *sight.bar(share_for(shot.power)))

    person.page.wait_for_selector('[data-answer="right"]')


def _on_bed(x, y):
    return 0 < x < LENGTH and 0 < y < WIDTH
