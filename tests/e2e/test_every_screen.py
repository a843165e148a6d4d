"""What holds on every screen: access, fit, rest, and surviving a monkey."""

import random

import pytest

from joodi.engines.core.registry import GAMES
from joodi_tools.workspace import workspace
from tests.playouts import played, short_match

from .positions import link_to

PAGES = ["", "settings", "m", "history", "history/import", "challenges", "challenges/chess"]
PAGES += ["people", *GAMES, *(f"rules/{game}" for game in GAMES)]
SIZES = [(320, 568), (360, 740), (568, 320), (740, 360), (768, 1024), (1440, 900)]
MISFITS = """() => {
    const outside = ({ left, top, right, bottom }, area) =>
        Math.max(area.left - left, area.top - top, right - area.right, bottom - area.bottom) > 2;
    const box = (element) => element.getBoundingClientRect();
    // Billiards keeps its sliders out of sight until the keyboard reaches them.
    const shown = (all) => [...document.querySelectorAll(all)]
        .filter((e) => box(e).width && !e.closest(".sliders"));
    const window = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
    const controls = shown("#play .button, #play .plate, #stage");
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    // In dominoes the others sit round the table itself, clear of every tile and end.
    const seated = shown("#play.dominoes #others .plate");
    const clash = (a, b) => a !== b && overlap(box(a), box(b))
        && !([a, b].some((e) => e.id === "stage") && [a, b].some((e) => seated.includes(e)));
    return [
        ...controls.filter((e) => outside(box(e), window)),
        ...controls.filter((a) => controls.some((b) => clash(a, b))),
        ...seated.filter((a) => shown(".spot").some((b) => clash(a, b))),
        ...shown("#play .button").filter((e) => Math.min(box(e).width, box(e).height) < 43.5),
        ...shown("#play .button").filter((e) => e.scrollWidth > e.clientWidth + 1),
        ...shown(".spot").filter((e) => outside(box(e), box(document.querySelector("#stage")))),
    ].map((e) => e.dataset.key ?? e.id);
}"""


def serious_faults(person):
    if not person.page.evaluate("'axe' in window"):
        person.page.evaluate((workspace() / "node_modules/axe-core/axe.min.js").read_text())
    found = person.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
    return [
        (fault["id"], node["html"][:120])
        for fault in found["violations"]
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


def at_table(person, game, seats=None, actions=12):
    match = played(short_match(game, seats=seats, seed="fit"), actions)
    if person.open(link_to(match)).settle() == "covered":
        person.press("lift")
    assert person.settle() == "acting"


def visit(person, route):
    person.open(f"#/{route}").page.wait_for_selector("#screen[aria-busy=false] h1")


@pytest.mark.parametrize(
    "settings",
    [
        {"theme": "light"},
        pytest.param({"theme": "dark", "language": "en"}, marks=pytest.mark.slow),
        pytest.param({"theme": "contrast", "large_text": True}, marks=pytest.mark.slow),
    ],
    ids=["arabic-light", "english-dark", "arabic-contrast-large"],
)
def test_axe_finds_nothing_serious_and_no_page_scrolls_sideways(settings, arrive):
    person = arrive(settings=settings, viewport={"width": 320, "height": 568})
    person.open(link_to(played(short_match("dominoes")))).settle()
    faults = serious_faults(person)
    person.press("review")
    person.find("first").wait_for()
    faults += serious_faults(person)
    for game in GAMES:
        at_table(person, game)
        faults += serious_faults(person)
    for sheet in (["match-menu"], ["settings"], ["close", "match-menu", "share"]):
        person.press(*sheet)
        faults += serious_faults(person)
    assert person.reload().settle() == "covered"
    faults += serious_faults(person)
    for route in PAGES:
        visit(person, route)
        faults += serious_faults(person)
        assert person.page.evaluate("document.documentElement.scrollWidth") <= 320, route
    assert faults == []


@pytest.mark.parametrize("language", ["ar", pytest.param("en", marks=pytest.mark.slow)])
def test_every_table_fits_every_size_and_draws_no_frame_at_rest(language, arrive):
    person, misfits = arrive(settings={"language": language}), []
    person.page.add_init_script(
        "const ask = requestAnimationFrame; window.framesAsked = 0;"
        "window.requestAnimationFrame = (f) => (window.framesAsked++, ask(f));"
    )
    for game, seats, actions in [
        ("dominoes", 2, 14),
        ("dominoes", 4, 16),
        ("chess", 2, 60),
        ("tawli", 2, 20),
        ("billiards", 2, 6),
        ("fifty_one", 4, 61),
    ]:
        at_table(person, game, seats, actions)
        for width, height in SIZES:
            person.page.set_viewport_size({"width": width, "height": height})
            person.page.wait_for_function(
                "(c => Math.abs(c.width - c.clientWidth) + Math.abs(c.height - c.clientHeight) < 2)"
                "(document.querySelector('#table'))"
            )
            misfits += [(game, width, height, key) for key in person.page.evaluate(MISFITS)]
        person.page.wait_for_timeout(200)
        asked = person.page.evaluate("framesAsked")
        person.page.wait_for_timeout(300)
        assert person.page.evaluate("framesAsked") == asked, game
    assert misfits == []


@pytest.mark.parametrize("seed", [0, 1, 2, 3])
@pytest.mark.slow
def test_a_monkey_causes_no_error(seed, arrive):
    rng = random.Random(seed)
    person = arrive(reduced_motion=("reduce", "no-preference")[seed % 2]).open()
    page = person.page
    # Downloads, file pickers and the licences lead out of the page.
    targets = "[data-spot], a[href^='#'], button:not([data-spot], [data-key=backup]), .switch"
    routes = [*PAGES, *(f"{game}/play" for game in GAMES), *(f"challenges/{g}/1" for g in GAMES)]

    def point():
        points = page.evaluate(
            """(targets) => [
                ...(document.querySelector("dialog[open]") ?? document).querySelectorAll(targets)]
                .map((e) => e.getBoundingClientRect())
                .filter((b) => b.width && b.y < innerHeight - b.height)
                .map((b) => [b.x + b.width / 2, b.y + b.height / 2])""",
            targets,
        )
        size = page.viewport_size
        anywhere = (rng.uniform(0, size["width"]), rng.uniform(0, size["height"]))
        return tuple(rng.choice(points)) if points and rng.random() < 0.8 else anywhere

    moves = {
        lambda: person.tap_at(*point()): 60,
        lambda: person.drag(point(), point(), steps=2): 20,
        lambda: page.keyboard.press(rng.choice(["ArrowUp", "ArrowLeft", "Escape", "Space"])): 10,
        lambda: page.set_viewport_size(dict(zip(("width", "height"), rng.choice(SIZES)))): 6,
        person.reload: 0.5,
    }
    for route in routes:
        person.open(f"#/{route}")
        for _ in range(25 if "play" in route or route.endswith("/1") else 6):
            rng.choices(list(moves), list(moves.values()))[0]()
            if "#" not in page.url and not page.url.endswith("/"):
                person.open()
            assert not person.errors, (route, person.errors)
