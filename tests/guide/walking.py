from joodi.guide.script import script_of
from joodi.guide.walkthrough import Walkthrough


def settle(walk):
    while walk.waiting:
        walk.proceed()
    return walk


def at_step(game, name):
    return settle(Walkthrough(game, [step.name for step in script_of(game).steps].index(name)))


def do_step(walk):
    step = walk.step
    for action in step.do:
        assert walk.wanted == action
        walk.play(action)
    if not step.do:
        walk.advance()
    assert walk.finished or walk.step is not step
