"""A group's cup, with a browser profile for each friend, at a real `joodi serve`."""

import pytest
from playwright.sync_api import expect

from support.browser import DESKTOP
from support.cafe import skip_time
from support.group_people import Member
from support.person import PATIENCE

ENGLISH = {"language": "en"}
NAMES = ("أبو علي", "Basim", "داليا عبد الرحمن الجبوري", "<b>Faris</b>", "هدى")
FOOLS_MATE = (("f2", "f3"), ("e7", "e5"), ("g2", "g4"), ("d8", "h4"))


def shows(person, selector):
    return person.page.locator(selector).first.wait_for()


@pytest.fixture
def gather(cafe, arrive):
    people = []

    def gather(size, *choices):
        """The first has made the cup, and all have entered it."""
        for at in range(size):
            own = {"device": DESKTOP, "settings": ENGLISH} if at == 1 else {}
            people.append(arrive(Member, cafe.site, **own))
        link = people[0].make_group("بيت أبو علي", NAMES[0])
        people[0].press("tab:cup", "new-cup", *choices)
        people[0].press("make-cup")
        for person, name in zip(people[1:], NAMES[1:]):
            person.join_group(link, name).press("enter-cup", "tab:cup")
        expect(people[0].page.locator(".cup-entries li")).to_have_count(size, timeout=PATIENCE)
        return people

    yield gather
    for person in people:
        person.errors[:] = [each for each in person.errors if "WebSocket" not in each]


def next_pair(people):
    """Two whose match is ready, as the bracket names them. None once there is a champion."""
    page = people[0].page
    shows(people[0], ".fixture.going, #champion")
    names = page.locator(".fixture.going").first.locator("bdi").all_inner_texts()
    return [people[NAMES.index(name)] for name in names] or None


def play_chess(white, black, between=lambda: None):
    """Black wins, and both go back to the bracket."""
    for at, move in enumerate(FOOLS_MATE):
        player = (white, black)[at % 2]
        shows(player, '#play[data-state="acting"]')
        if at == 2:
            between()
            shows(player, '#play[data-state="acting"]')
        player.tap(*move)
    for player in (white, black):
        shows(player, '[data-verdict="verified"]')
        player.press("to-cup")
        shows(player, "#cup")


@pytest.mark.slow
def test_five_friends_play_a_cup_to_its_end_through_reloads_and_a_restart(gather, cafe):
    people = gather(5, "cup-game:chess")
    owner, winners = people[0], []
    owner.find("draw-cup").dblclick()
    expect(owner.page.locator(".fixture.bye")).to_have_count(3, timeout=PATIENCE)
    while pair := next_pair(people):
        fixture = owner.page.locator(".fixture.going").first.get_attribute("data-fixture")
        white, black = pair
        white.press("cup-play")
        shows(white, ".people .away")
        black.press(f"fixture:{fixture}")
        trouble = [white.reload, cafe.restart, black.reload, lambda: None][len(winners)]
        play_chess(white, black, trouble)
        shows(owner, f'[data-fixture="{fixture}"] .won')
        winners.append(NAMES[people.index(black)])
    assert len(winners) == 4
    for person in (*people[1:], owner.reload()):
        expect(person.page.locator("#champion bdi")).to_have_text(winners[-1], timeout=PATIENCE)
    assert owner.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.slow
def test_a_round_robin_over_days_ends_although_nobody_plays_and_a_cup_can_be_cancelled(
    gather, cafe
):
    owner, other, _ = gather(3, "cup-game:tawli", "cup-form:round_robin", "cup-pace:slow")
    expect(other.find("draw-cup")).to_have_count(0)
    owner.press("draw-cup")
    shows(other, ".fixture.going")
    for over in range(1, 4):
        skip_time(cafe.database, 2 * 86_400 + 1)
        other.page.get_by_text("Not played").nth(over - 1).wait_for()
        if other.page.locator('#cup[data-state="over"]').count():
            break
    expect(other.page.locator("#cup")).to_contain_text("no champion", timeout=PATIENCE)
    other.press("new-cup", "cup-game:dominoes", "variant:partners", "make-cup")
    owner.press("partner:2")
    expect(other.page.locator(".cup-entries li bdi")).to_have_text(
        [NAMES[1], NAMES[0]], timeout=PATIENCE
    )
    expect(other.find("draw-cup")).to_be_disabled()
    owner.press("cancel-cup", "confirm")
    shows(other, '#cup[data-state="over"]')


@pytest.mark.slow
def test_who_waits_in_vain_is_warned_against_leaving_and_led_to_the_walkover(gather, cafe):
    owner, *_ = people = gather(3, "cup-game:chess", "cup-form:round_robin")
    owner.press("draw-cup")
    waiting = min(next_pair(people), key=people.index)
    words = ("you lose", "The cup shows") if waiting is people[1] else ("تخسر", "تلگاها بالكاس")
    waiting.press("cup-play")
    shows(waiting, ".people .away")
    waiting.press("leave")
    expect(waiting.page.locator("#sheet")).to_contain_text(words[0])
    waiting.press("close")
    skip_time(cafe.database, 601)
    expect(waiting.page.locator('[data-door="closed"]')).to_contain_text(words[1], timeout=PATIENCE)
    waiting.press("leave")
    won = waiting.page.locator(".fixture .won bdi").first
    expect(won).to_have_text(NAMES[people.index(waiting)], timeout=PATIENCE)
