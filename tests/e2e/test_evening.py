import pytest

from support.legibility import LONG_NAMES, Reader

pytestmark = pytest.mark.slow


def gather(person, names):
    person.open("#/evening")
    for name in names:
        person.find("newcomer").fill(name)
        person.find("newcomer").press("Enter")


def at_the_table(person):
    person.page.wait_for_selector(".versus")
    return [it.strip("\u2068\u2069") for it in person.page.locator(".versus b").all_inner_texts()]


def test_results_come_from_the_table_the_pad_and_by_hand_and_end_in_a_picture(arrive):
    person = arrive(settings={"language": "en"})
    person.waits_for_guard = False
    gather(person, ["Ali", "Sara", "ali"])
    assert "here already" in person.text("#newcomer-problem")
    person.reload().find("newcomer").fill("<b>Noor")
    person.press("add", "game:tawli", "goal:tawli:1", "start")
    assert at_the_table(person) == ["Ali", "Sara"]

    person.press("to-pad", "pad-menu")
    person.find("delete").wait_for()
    assert person.find("name:0").count() == 0  # the result goes by seat
    person.press("close", "side:1", "kind:mars")
    assert person.text("#next-up") == "Up next: Sara against <b>Noor"
    person.press("to-evening")
    person.find("to-table").dblclick()
    person.settle()
    assert (
        person.page.evaluate("Object.keys(localStorage).filter(it => it.includes('open.')).length")
        == 1
    )
    person.press("back", "come-and-go")
    person.find("newcomer").fill("Hasan")
    person.press("add", "go:Ali", "close", "resume")
    person.settle()
    person.press("match-menu", "resign", "confirm")
    assert person.settle() == "result" and "against Hasan" in person.text("#next-up")
    person.press("to-evening")
    assert at_the_table(person)[1] == "Hasan"

    person.reload().press("by-hand", "winner:1", "result:1", "winner:2", "result:0", "winner:2")
    person.press("end", "confirm")
    assert person.text("#champion").split()[-1] == "Hasan"
    person.press("picture")
    with person.page.expect_download() as download:
        person.press("save")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    assert "groups" not in person.page.evaluate(
        "performance.getEntries().map(it => it.name).join()"
    )


@pytest.mark.parametrize(("language", "large"), [("ar", True), ("en", True), ("en", False)])
def test_it_can_be_read(arrive, language, large):
    reader = arrive(Reader, settings={"language": language, "large_text": large})
    reader.waits_for_guard, faults = False, []

    def look(*keys):
        reader.press(*keys)
        faults.extend(f"{keys[-1]}: {it}" for it in reader.illegible_at([(320, 568), (900, 700)]))

    gather(reader, [*LONG_NAMES, "علي", "Sara"])
    look("form:knockout", "variant:dominoes:partners")
    look("start", "by-hand")
    look("winner:0")
    look("come-and-go")
    look("close", "to-pad", "side:0", "pick:0:9")
    look("back", "by-hand", "winner:1")
    look("end", "again", "form:league", "game:chess", "start", "by-hand", "winner:2")
    assert faults == []
