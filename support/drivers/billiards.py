"""A fair player: reads the balls off the page, picks the easiest pot, aims and pulls the bar."""

import math

from joodi.bots.billiards.lines import ease, open_lines
from joodi.bots.billiards.strokes import aimed, least_power, placings
from joodi.engines.billiards.angles import direction
from joodi.engines.billiards.shot import MAX_POWER, Shot
from joodi.engines.billiards.simulation import Run
from joodi.engines.billiards.table import CUE, EIGHT, HEAD_STRING, POCKETS, fits, moved
from support.person import KeyboardPerson

SHORT = ["racks:1"]
LOOK = """() => ({
    spots: Object.fromEntries([...document.querySelectorAll("[data-spot]")].map(spot => {
        const box = spot.getBoundingClientRect();
        return [spot.dataset.spot, {...box.toJSON(), live: spot.hasAttribute("data-live")}];
    })),
    choice: document.querySelector('[data-key^="choose:"]')?.dataset.key,
    reach: document.querySelector('[data-key="along"]')?.max,
})"""


class Sight:
    """The table as the page shows it, in the table's own units."""

    def __init__(self, person):
        seen = person.page.evaluate(LOOK)
        self.spots, self.choice = seen["spots"], seen.get("choice")
        self.reach = int(seen.get("reach") or 0) * 100  # how far up a ball in hand may go
        # The table is turned and scaled, and its Y runs against the window's.
        near, far = (self._middle(f"pocket:{n}") for n in (0, 5))
        self._first = complex(*POCKETS[0][:2])
        self._near, self._scale = near, (far - near) / (complex(*POCKETS[5][:2]) - self._first)
        self.balls = tuple(self._lying(f"ball:{ball}") for ball in range(16))
        self.targets = [n for n in range(1, 16) if self.spots.get(f"ball:{n}", {}).get("live")]

    def _middle(self, key):
        box = self.spots[key]
        return complex(box["x"] + box["width"] / 2, -box["y"] - box["height"] / 2)

    def _lying(self, key):
        if key not in self.spots:
            return None
        spot = (self._middle(key) - self._near) / self._scale + self._first
        return round(spot.real), round(spot.imag)

    def point(self, x, y):
        at = (complex(x, y) - self._first) * self._scale + self._near
        return at.real, -at.imag

    def bar(self, share):
        """A drag that pulls the power bar by a share of its travel."""
        box = self.spots["power"]
        x, y = box["x"] + box["width"] / 2, box["y"] + box["width"] / 2
        return (x, y), (x, y + share * (box["height"] - box["width"]))


def trace(person, start, *points):
    """A drag through these points. A finger rests before it lifts: else Chromium takes it for a
    fling, and swallows the next tap."""
    page = person.page
    if not person.touch:
        page.mouse.move(*start)
        page.mouse.down()
        for point in points:
            page.mouse.move(*point)
        page.mouse.up()
        return
    finger = person.context.new_cdp_session(page)
    for n, (x, y) in enumerate([start, *points]):
        kind = "touchMove" if n else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    page.wait_for_timeout(60)
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    finger.detach()


def share_for(power):
    return ((power - 15) / (MAX_POWER - 15)) ** (1 / 2.2)


def plan(sight):
    """Where the cue ball goes, the ball to pot, the point to aim at, and the power."""
    balls, pots = sight.balls, []
    for line in (line for ball in sight.targets for line in open_lines(balls, ball)):
        stands = [*placings(line)] if sight.reach > HEAD_STRING else []
        for cue in [balls[CUE], *(spot for spot in stands if fits(balls, CUE, *spot))]:
            if chance := ease(moved(balls, CUE, cue), cue, line, 100):
                pots.append((chance, cue, line))
    for _, cue, line in sorted(pots, reverse=True)[:6]:
        for power in (max(least_power(cue, line), 150), 280):
            shot = aimed(cue, line, power, 0, 0)
            down = dict(Run(moved(balls, CUE, cue), shot).outcome().pots)
            if line.ball in down and CUE not in down and (line.ball == EIGHT or EIGHT not in down):
                (x, y), far = direction(shot.angle), math.dist(cue, line.ghost)
                return cue, line.ball, (cue[0] + x * far, cue[1] + y * far), power
    cue = balls[CUE]

    def badness(ball):
        angle = math.degrees(math.atan2(balls[ball][1] - cue[1], balls[ball][0] - cue[0]))
        return Run(balls, Shot(round(angle * 100), 100)).outcome().first != ball

    ball = min(sorted(sight.targets, key=lambda n: math.dist(cue, balls[n]))[:4], key=badness)
    return cue, ball, balls[ball], MAX_POWER if all(balls) else 600


def act(person, only=()):
    """`only` narrows the balls that are tried for."""
    sight = Sight(person)
    sight.targets = list(only) or sight.targets
    if sight.choice:
        person.press(sight.choice)
        return
    cue, ball, toward, power = plan(sight)
    if isinstance(person, KeyboardPerson):
        _by_keys(person, sight, cue, ball, power)
        return
    if cue != sight.balls[CUE]:
        trace(person, sight.point(*sight.balls[CUE]), sight.point(*cue))
        person.settle()
    # A tap beside a ball in hand would pick it up, so one aims further along the line.
    ahead = complex(*toward) - complex(*cue)
    start, end = sight.point(*cue), sight.point(*toward)
    further = max(1, 30 / math.dist(start, end)) if sight.reach else 1
    toward = complex(*cue) + ahead * further
    person.tap_at(*sight.point(toward.real, toward.imag))
    trace(person, *sight.bar(share_for(power)))


def _by_keys(person, sight, cue, ball, power):
    sliders = {"power": round(100 * share_for(power))}
    if cue != sight.balls[CUE]:
        sliders.update(along=round(cue[0] / 100), across=round(cue[1] / 100))
    for key, value in sliders.items():
        person.page.locator(f'[data-key="{key}"]').fill(str(value))
    person.tap(f"ball:{ball}", "power")
