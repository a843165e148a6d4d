"""A newcomer in a guided round, who does what the arrow points at and knows no script."""

from .drivers import billiards
from .person import KeyboardPerson

POINTED = """() => Object.fromEntries([...document.querySelectorAll("[data-pointed]")].map(each =>
    [each.dataset.pointed, {spot: each.dataset.spot, key: each.dataset.key}]))"""
STEP_UP = """() => document.querySelector('#sheet[open] [data-sheet="result"]') ? "result"
    : !document.querySelector("#screen[aria-busy=true]")
    && document.querySelector("#play:not([data-state=moving]) #guide")?.dataset.step"""


def step_up(person):
    """Wait for a sentence that needs the player, and give its step's name, or "result"."""
    return person.page.wait_for_function(STEP_UP).json_value()


def follow(person, drags=False):
    """One tap, drag or shot."""
    step, pointed = step_up(person), person.page.evaluate(POINTED)
    now, then = pointed.get("now", {}), pointed.get("next", {})
    if person.find(f"next:{step}").count():
        person.press(f"next:{step}")
        person.find(f"next:{step}").wait_for(state="detached")
    elif person.spots("power"):
        shoot(person, step)
    elif drags and now.get("spot") and then.get("spot"):
        person.drag(now["spot"], then["spot"])
    elif now.get("spot"):
        person.tap(now["spot"])
    else:
        person.press(now["key"])


def shoot(person, step):
    before = person.step
    ringed = person.page.locator('[data-pointed="shown"][data-spot^="ball:"]').all()
    billiards.act(person, [int(ball.get_attribute("data-spot")[5:]) for ball in ringed])
    person.page.wait_for_function(
        """([name, before]) => document.querySelector("#guide").dataset.step != name
            && document.querySelector("#play").dataset.step != before""",
        arg=[step, before],
    )


def play_through(person, drags=False, at_each=lambda step: None, until="result"):
    """Gives the steps that came up, in order."""
    seen = []
    for _ in range(45):
        step = step_up(person)
        if step == until:
            return seen
        if step not in seen:
            seen.append(step)
            at_each(step)
        follow(person, drags and not isinstance(person, KeyboardPerson))
        assert not person.errors, person.errors
    raise AssertionError(f"stuck at {seen[-1]}")
