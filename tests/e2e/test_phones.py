"""The menu on a phone, and what Safari allows only within a tap."""

import json

import pytest

from tests import user_agents

# Each call is noted with the event that was being handled, and refused if there was none.
STRICT_SAFARI = """window.calls = [];
const withinTap = (name, result) => async () => {
    const during = window.event?.isTrusted && window.event.type;
    calls.push(`${name} in ${during}`);
    if (!["click", "pointerup"].includes(during)) throw new DOMException("", "NotAllowedError");
    return result;
};
window.lock = { released: false, release() { this.released = true } };
navigator.wakeLock.request = withinTap("lock", lock);
navigator.clipboard.writeText = withinTap("copy");
navigator.share = withinTap("share");"""
# Whether the first letter of each name in the rows lies inside its line's box.
STARTS_SHOWN = """(names) => [...document.querySelectorAll("#under-way .words > *")].flatMap(
    (line) => names.filter((name) => line.textContent.includes(name)).map((name) => {
        const range = new Range(), at = line.textContent.indexOf(name);
        range.setStart(line.firstChild, at);
        range.setEnd(line.firstChild, at + 1);
        const { x, y, width, height } = range.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === line;
    }))"""


def test_the_wake_lock_the_clipboard_and_the_share_sheet_are_asked_within_a_tap(arrive):
    person = arrive()
    person.page.add_init_script(STRICT_SAFARI)
    person.open().start("chess")
    person.page.wait_for_function("calls.length")
    person.press("match-menu", "share", "send", "copy")
    person.page.wait_for_selector("#toast p")
    refused, *granted = person.page.evaluate("calls")
    assert refused.startswith("lock")
    assert granted == ["lock in pointerup", "share in click", "copy in click"]
    assert not person.page.evaluate("lock.released")
    person.press("close", "back")
    person.page.wait_for_function("lock.released")


@pytest.mark.slow
@pytest.mark.parametrize("device", ["iphone", "ipad"])
def test_installing_on_ios_warns_of_empty_saves_and_offers_a_backup(device, arrive):
    agent = user_agents.WEBKIT[device]
    person = arrive(user_agent=agent, service_workers="allow", settings={"language": "en"})
    person.page.add_init_script(
        "addEventListener('beforeinstallprompt', (event) => event.stopImmediatePropagation())"
    )
    person.open().start("chess", names=["Zaid"])
    person.open().press("install")
    assert "starts with empty saves" in person.text("#sheet p")
    with person.page.expect_download() as download:
        person.press("backup")
    assert "Zaid" in json.dumps(json.loads(download.value.path().read_text()))


@pytest.mark.slow
def test_the_menu_has_the_chosen_digits_after_a_launch_and_shows_the_start_of_names(arrive):
    person = arrive(settings={"digits": "arabic"}).open()
    at_launch = person.text("#screen")
    assert "٥١" in at_launch
    assert not set(at_launch) & set("0123456789")
    names = ["Abdulrahman Al-Mashhadan", "Mohammed Wissam Al-Azzaw"]
    person.start("chess", names=names)
    person.open().page.locator("#under-way li").scroll_into_view_if_needed()
    # The row has appeared where Start was tapped, and a guarded control takes no hit test.
    person.page.wait_for_selector("[data-guarded]", state="detached")
    assert person.page.evaluate(STARTS_SHOWN, names) == [True] * 3
