"""Every game, from the normal start to its end, through the real controls."""

import pytest

from joodi import Match
from joodi.engines.core.registry import GAMES, STANDARD, variants
from support.browser import DESKTOP, PHONE
from support.person import KeyboardPerson, driver

SLOW = pytest.mark.slow
# The system's randomness, made to repeat, so that every run is dealt the same match.
SAME_LUCK = """crypto.getRandomValues = (view) => {
    new Uint8Array(view.buffer, view.byteOffset, view.byteLength).fill(7);
    return view;
}"""
VARIANTS = [(game, name) for game in GAMES for name in variants(game) if name != STANDARD]


def assert_ended_by_its_own_rules(person):
    assert person.settle() == "result"
    person.press("close")
    result = Match.loads(person.shared_link()).result
    assert result.reason not in ("resign", "flag")


def go_offline(person, host):
    """One visit to the menu, and then no network at all."""
    person.context.add_init_script(SAME_LUCK)
    person.open().page.wait_for_selector("[data-offline=ready]")
    person.context.set_offline(True)
    host.meddle = lambda handler: handler.send_error(503) or True
    return person.reload()


@pytest.mark.parametrize("game", GAMES)
def test_a_match_by_passing_the_phone_offline_with_a_reload_and_a_link(game, arrive, host):
    person = go_offline(arrive(service_workers="allow"), host)
    person.start(game, *driver(game).SHORT, names=["علي", "Sara"])
    assert not person.play(game, turns=2)
    person.settle()
    link = person.shared_link()

    person.reload().settle()
    assert person.shared_link() == link
    assert person.play(game)
    assert_ended_by_its_own_rules(person)

    host.meddle = lambda handler: False
    friend = arrive(device=DESKTOP, settings={"language": "en"}).open(link)
    friend.settle()
    assert friend.shared_link() == link
    friend.play(game, turns=2)
    friend.settle()
    assert len(Match.loads(friend.shared_link()).steps) > len(Match.loads(link).steps)


@pytest.mark.parametrize(
    "game", [it if it in ("dominoes", "tawli") else pytest.param(it, marks=SLOW) for it in GAMES]
)
def test_a_bot_plays_offline_with_no_cover_and_gives_hints(game, arrive, host):
    person = go_offline(arrive(service_workers="allow"), host)
    assert person.start(game, levels=(0, 1)) == "acting"
    person.press("hint")
    person.page.wait_for_selector("#toast p")
    for _ in range(40):
        assert person.settle() != "covered"
        if any(entry.seat == 1 for entry in Match.loads(person.shared_link()).record.log):
            return
        person.take_turn(game)
    pytest.fail("the bot never moved")


@SLOW
@pytest.mark.parametrize("game", GAMES)
def test_a_match_against_a_bot_to_its_end(game, arrive):
    person = arrive(device=DESKTOP).open()
    person.start(game, *driver(game).SHORT, levels=(0, 3))
    assert person.play(game)
    assert_ended_by_its_own_rules(person)


@SLOW
@pytest.mark.parametrize("game", GAMES)
def test_a_match_by_keyboard_alone(game, arrive):
    person = arrive(KeyboardPerson, device=DESKTOP, settings={"language": "en"}).open()
    person.start(game, *driver(game).SHORT)
    assert person.play(game)
    assert person.page.locator("#spoken p").count() > 2
    assert_ended_by_its_own_rules(person)


@SLOW
@pytest.mark.parametrize(("game", "variant"), VARIANTS)
def test_a_variant_to_its_end_and_it_is_remembered(game, variant, arrive):
    rules, person = variants(game)[variant], arrive(device=PHONE).open()
    short = [key for key in driver(game).SHORT if key.partition(":")[0] in rules.choices]
    seats = 0 if rules.solo else rules.seat_counts[0]
    person.start(game, f"variant:{variant}", *short, levels=[0] * seats)
    assert person.play(game)
    assert_ended_by_its_own_rules(person)
    assert Match.loads(person.shared_link()).record.options["variant"] == variant
    person.open(f"#/{game}")
    assert person.find(f"variant:{variant}").get_attribute("aria-pressed") == "true"
