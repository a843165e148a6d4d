"""Dice that wait for a tap or a flick: at one phone, by link and online."""

import json

import pytest
from playwright.sync_api import expect

from joodi import Match
from support.browser import DESKTOP
from support.person import driver
from tests.playouts import played, short_match

from .positions import link_to, saved_log
from .test_by_link import Correspondent
from .test_double_taps import centre_of, drum
from .test_online import friend, served  # noqa: F401

BY_HAND = {"language": "en", "tawli.throw": True}


def waiting(person):
    """Whether the dice are in the hand. Then nothing may tell of the roll."""
    if person.spots(live=True) != ["dice"] or not person.find("roll").count():
        return False
    assert "rolled" not in person.page.text_content("#mirror")
    return True


def landed(person):
    """The roll, once checkers can be moved by it."""
    person.page.wait_for_selector("[data-spot^=point][data-live], [data-spot=bar][data-live]")
    return person.page.locator("#mirror :text('rolled')").text_content()


def second_turn(variant="standard"):
    return played(short_match("tawli", variant, seed="a"), 1)


def one_way_to_end():
    """Black is to bear off its last checker."""
    position = json.dumps({"checkers": [{"6": 5}, {"1": 1}], "dice": [2, 1], "length": 1})
    return played(Match.new("tawli", seed="a", position=position), 1)


def test_a_roll_waits_for_a_tap_and_a_reload_neither_shows_nor_hides_it(arrive):
    match = second_turn()
    person = arrive(settings=BY_HAND).open(link_to(match))
    person.settle()
    person.tap("point:13")
    assert person.text("#toast") == "The dice have not been rolled yet."
    person.reload().settle()
    assert waiting(person)

    step = person.step
    drum(person, person.centre("dice"))
    roll = landed(person)
    assert "{} and {}".format(*sorted(match.view(0).table["dice"])[::-1]) in roll
    assert person.step == step and person.find("take-back").is_disabled()
    person.reload().settle()
    assert landed(person) == roll


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["standard", "mahbousa", "thirty_one"])
def test_a_flick_throws_and_a_double_tap_on_done_does_not_throw_for_the_other(variant, arrive):
    settings = {**BY_HAND, "tawli.forced": False}  # a runner in 31 has one way to go
    person = arrive(settings=settings).open(link_to(second_turn(variant)))
    person.settle()
    assert waiting(person)
    person.drag("point:8", "point:17")
    landed(person)
    step = person.step
    while not person.find("done").is_enabled():
        chosen = person.page.locator('[data-spot][aria-pressed="true"]').count()
        person.tap(person.spots(live=True)[-1 if chosen else 0])
    drum(person, centre_of(person, "done"))
    person.settle()
    assert person.step == step + 2 and waiting(person)


@pytest.mark.slow
def test_the_moves_beside_the_board_keep_the_roll_back_until_space_throws_it(arrive):
    person = arrive(settings=BY_HAND, device=DESKTOP).open(link_to(second_turn()))
    person.settle()
    assert " played " in person.text(".latest-moves li")
    person.page.keyboard.press(" ")
    roll = landed(person)
    assert person.page.locator(".latest-moves li").first.text_content() == roll


@pytest.mark.slow
def test_with_the_cube_one_throw_both_declines_to_double_and_shows_the_roll(arrive):
    match = played(Match.new("tawli", seed="a", options={"variant": "cube", "target": 5}), 1)
    person = arrive(settings=BY_HAND).open(link_to(match))
    person.settle()
    person.drag("point:8", "point:17")
    landed(person)
    assert saved_log(person)[1:] == ["roll"]


@pytest.mark.slow
def test_a_forced_move_waits_for_the_throw_and_is_then_played(arrive):
    person = arrive(settings=BY_HAND).open(link_to(one_way_to_end()))
    assert person.settle() == "acting" and waiting(person)
    person.press("roll")
    person.page.wait_for_selector("[data-sheet=result]")


@pytest.mark.slow
def test_leaving_while_the_dice_roll_plays_and_draws_nothing_more(arrive):
    person = arrive(settings={**BY_HAND, "pace": "slow"}).open(link_to(one_way_to_end()))
    person.settle()
    person.page.evaluate("addEventListener('click', () => (location.hash = '#/'), {once: true})")
    person.press("roll")
    person.find("tawli").wait_for()
    person.page.wait_for_timeout(2500)
    assert "Tawli" in person.text("#under-way .row")
    assert not person.page.locator("#play").count()


@pytest.mark.slow
def test_the_choice_never_takes_back_dice_that_were_seen_nor_keeps_them_once_it_is_off(arrive):
    person = arrive(settings={"language": "en"}).open(link_to(second_turn()))
    person.settle()
    person.press("match-menu", "settings", "tawli.throw", "close")
    landed(person)
    driver("tawli").act(person)
    person.settle()
    assert waiting(person)
    person.press("match-menu", "settings", "tawli.throw", "close")
    landed(person)


@pytest.mark.slow
def test_a_match_against_the_computer_is_thrown_by_hand_to_its_end(arrive):
    person = arrive(settings=BY_HAND).open()
    person.start("tawli", "target:1", levels=(0, 1))
    assert person.play("tawli")


@pytest.mark.slow
def test_by_link_the_roll_that_came_waits_and_stays_thrown_after_a_reload(arrive):
    people = [arrive(Correspondent, settings=BY_HAND) for _ in range(2)]
    people[1].join(people[0].invite("tawli").link(), "Sara")
    for _ in range(3):
        link = people[1].play_turn("tawli")
        people.reverse()
        people[1].receive(link).settle()
    mover = people[1]
    assert waiting(mover)
    mover.tap("dice")
    roll = landed(mover)
    mover.reload().settle()
    assert landed(mover) == roll


@pytest.mark.slow
def test_online_each_throws_only_their_own_dice(friend):  # noqa: F811
    people = [friend(settings=BY_HAND).open(), friend(settings=BY_HAND)]
    people[1].join(people[0].open_table("tawli"), "Sara")
    people[0].begin_with(people[1])
    expect(people[0].page.locator("#mirror")).to_contain_text("rolled")
    first, second = people if "You rolled" in people[0].text("#mirror") else people[::-1]
    landed(first)
    driver("tawli").act(first)
    second.find("roll").wait_for()
    second.settle()
    assert waiting(second) and not first.find("roll").count()
    second.tap("dice")
    landed(second)
    driver("tawli").act(second)
    first.find("roll").wait_for()
