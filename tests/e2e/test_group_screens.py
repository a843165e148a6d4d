"""Groups: a browser profile for each member, and a real `joodi serve`."""

import re

import pytest
from playwright.sync_api import expect

from joodi.online.cafe.invitation import read_cafe_invitation
from support.browser import DESKTOP
from support.group_people import Member
from support.person import PATIENCE

pytestmark = pytest.mark.slow
ENGLISH = {"language": "en"}
MIXED = "هلا Ali، <b>شلونك</b>؟ 👨‍👩‍👧 " + "ه" * 70
expect.set_options(timeout=PATIENCE)


@pytest.fixture
def member(cafe, arrive):
    people = []

    def make(**options):
        people.append(arrive(Member, cafe.site, seed=len(people) + 1, **options))
        return people[-1]

    yield make
    for person in people:
        person.errors[:] = [each for each in person.errors if "WebSocket" not in each]


def shows(person, selector):
    return expect(person.page.locator(selector))


def test_an_evening_in_a_group(member):
    amal, basim, dalia = (
        member(),
        member(device=DESKTOP, settings=ENGLISH),
        member(settings=ENGLISH),
    )
    link = amal.make_group("بيت أبو علي", "أمل")
    basim.join_group(link + ".", "Basim")
    dalia.join_group(link, "Dalia")
    shows(amal, ".faces [data-here]").to_have_count(3)
    basim.press("call")
    shows(amal, "#toast").to_contain_text("Basim")
    shows(basim, "#toast").to_have_text("2 people were called.")

    basim.press("new:chess")
    basim.find("open-table").dblclick()
    dalia.press_first("watch:")
    shows(amal, ".group-tables .faint").to_contain_text(["أكو مكان", "Dalia"])
    amal.press_first("sit:")
    shows(basim, "#lobby-seats .people li:not(.watcher) b").to_contain_text(["Basim", "أمل"])
    basim.press("start")
    basim.settle()
    basim.take_turn("chess")
    basim.press("match-menu", "resign", "confirm")
    basim.press("another-game", "new:tawli", "open-table")
    amal.press("follow:tawli")
    shows(basim, "#lobby-seats .people b").to_contain_text(["Basim", "أمل"])

    dalia.press("to-group", "tab:results")
    shows(dalia, ".standings tbody tr").to_have_text([re.compile("أمل100"), re.compile("Basim001")])
    dalia.press("rivals:2")
    shows(dalia, "#sheet tbody tr").to_have_text("أمل001")
    dalia.press("close", "played:1", "last")
    shows(dalia, "#play").to_contain_text(re.compile("أمل.*Basim|Basim.*أمل"))
    dalia.page.go_back()
    shows(dalia, ".standings").to_be_visible()

    # By a table's own link, a member is not asked their name.
    dalia.open(basim.page.url).press("watch")
    shows(basim, "#lobby-seats .watcher").to_contain_text("Dalia")
    amal.press("to-group", "tab:people")
    amal.press("member:3", "remove", "confirm")
    shows(dalia, "#screen").to_contain_text("You are not in this group")
    shows(basim, "#lobby-seats .watcher").to_have_count(0)
    assert dalia.page.evaluate("Object.keys(localStorage).join()").count(room_of(basim)) == 0
    dalia.open(link)
    shows(dalia, "#screen").to_contain_text("does not let you back")

    amal.press("change-link", "confirm")
    new_link = amal.page.input_value("#sheet #link")
    assert new_link != link
    dalia.join_group(new_link, "Dalia")
    amal.press("close", "rename")
    amal.page.fill("#group-new-name", "Friday")
    amal.press("save")
    shows(dalia, "h1").to_have_text("Friday")
    amal.press("member:3", "hand-over", "confirm")
    dalia.press("tab:people")
    expect(dalia.find("change-link")).to_be_visible()
    amal.press("leave-group", "confirm")
    expect(amal.find("new-group")).to_be_visible()
    shows(dalia, ".people li").to_have_count(2)


def room_of(person):
    return read_cafe_invitation(person.page.url).room


def test_a_message_waits_for_the_cafe_and_for_who_is_away(member, cafe):
    amal, basim = member(), member(device=DESKTOP, settings=ENGLISH)
    basim.join_group(amal.make_group("Family", "أمل"), "Basim").open("#/online")
    amal.press("tab:talk")
    amal.write(MIXED)
    shows(amal, ".messages [data-state=sent] p").to_have_text(MIXED)
    assert amal.page.evaluate("document.querySelector('.scroller').scrollWidth") <= 360
    cafe.kill()
    amal.write("Second")
    shows(amal, ".messages [data-state=sending]").to_have_count(1)
    route = amal.page.url
    amal.page.goto("about:blank")
    cafe.start()
    amal.open(route)
    shows(amal, ".messages [data-state=sent] p").to_have_text([MIXED, "Second"])
    shows(basim, "#home-groups .unread").to_have_text("2")
    basim.press_first("group:")
    shows(basim, ".messages li p").to_have_text([MIXED, "Second"])
    amal.press("tab:play")
    basim.find("message").fill("On my way")
    basim.page.keyboard.press("Enter")
    shows(amal, "#group-tabs .unread").to_have_text("1")
    amal.press("tab:talk")
    shows(amal, "#group-tabs .unread").to_have_count(0)
