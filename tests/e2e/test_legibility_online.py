"""No text is small, cut or overlapped on the screens of play apart."""

from itertools import count

import pytest

from support.group_people import Member
from support.legibility import LONG_NAMES, Reader

pytestmark = pytest.mark.slow
SIZES = [(320, 568), (360, 740), (740, 360), (1280, 800)]


class Proofreader(Reader, Member):
    """Reads every screen before leaving it by a tap."""

    found: list

    def read(self, after=""):
        if after:
            self.page.wait_for_selector(after)
        self.found += self.illegible_at(SIZES)

    def press(self, *keys):
        for key in keys:
            self.find(key).wait_for()
            self.found += [f"before {key}: {fault}" for fault in self.illegible_at(SIZES)]
            super().press(key)


@pytest.fixture(params=[False, True], ids=["usual", "large"])
def reader(request, cafe, arrive):
    """Every second one reads English, and has the same screens as the one before."""
    seeds, people, found = count(1), [], []

    def make():
        seed = next(seeds)
        settings = {"large_text": request.param, "language": ("en", "ar")[seed % 2]}
        people.append(arrive(Proofreader, cafe.site, seed=seed, settings=settings))
        people[-1].found = found
        return people[-1]

    yield make
    for person in people:
        person.errors[:] = [each for each in person.errors if "WebSocket" not in each]
    assert not found, "\n".join(sorted(set(found)))


@pytest.mark.parametrize("turned", [1, -1], ids=["arabic-host", "english-host"])
def test_a_table_at_the_cafe(reader, turned):
    host, guest = (reader().open(), reader())[::turned]
    guest.join(host.open().open_table("dominoes", "seats:4", name=LONG_NAMES[0]), LONG_NAMES[3])
    guest.press("messages")
    guest.write("Shall we play until the tea runs out, and then one more for the road?")
    guest.press("close")
    for seat in (2, 3):
        host.find(f"level:{seat}").select_option("5")
    host.begin_with(guest)
    guest.press("say", "close")
    host.press("match-menu", "resign", "confirm")
    guest.press("match-menu", "resign", "confirm")
    guest.read()
    host.open("#/online").read(".row")
    host.open("#/online/key").read("#screen[aria-busy=false]")
    host.open("#/").read(".row")


@pytest.mark.parametrize("turned", [1, -1], ids=["arabic-owner", "english-owner"])
def test_a_group_and_its_cup(reader, turned):
    owner, second, third = (reader(), reader(), reader(), reader())[::turned][:3]
    link = owner.make_group(LONG_NAMES[2], LONG_NAMES[0])
    second.join_group(link, LONG_NAMES[1])
    third.join_group(link, LONG_NAMES[3])
    owner.press("new:chess", "open-table")
    second.press_first("sit:")
    third.read(".sitter")
    owner.begin_with(second)
    owner.take_turn("chess")
    owner.press("match-menu", "resign", "confirm", "to-group", "tab:results", "rivals:2", "close")
    owner.press("tab:people", "member:3", "close", "tab:talk")
    owner.write("هلا بالجماعة")
    owner.press("tab:cup", "new-cup", "cup-game:chess", "make-cup")
    second.press("to-group")
    for person in (second, third):
        person.press("enter-cup", "tab:cup")
    owner.page.locator(".cup-entries li").nth(2).wait_for()
    owner.press("draw-cup")
    for person in (owner, second):
        person.read(".fixture")


def test_a_match_with_a_stranger(reader):
    first, second = reader(), reader()
    for person, name in zip((first, second), LONG_NAMES[::3]):
        person.open("#/online").page.fill("#online-name", name)
        person.press("quick:tawli")
        person.read("#search-state, #play")
    for person in (first, second):
        person.read("#play .rating")
    first.press("match-menu", "resign", "confirm")
    for person in (first, second):
        person.read("[data-sheet=result]")


@pytest.mark.parametrize("turned", [1, -1], ids=["arabic-first", "english-first"])
def test_a_match_by_link(reader, turned):
    first, second = (reader(), reader())[::turned]
    first.open().press("fifty_one", "online")
    first.page.fill("#online-name", LONG_NAMES[3])
    first.press("by-link")
    first.page.wait_for_selector("#play")
    while first.settle() == "acting":
        first.read()
        first.take_turn("fifty_one")
    first.read("#link")
    second.open(first.page.input_value("#link")).read("#online-name")
    first.open("#/").read(".row")
