"""No text is small, cut or overlapped: on any screen, in either language, at either size."""

import pytest

from joodi import Match
from joodi.engines.core.registry import GAMES, variants
from joodi.match import Player
from support.legibility import LONG_NAMES, SIZES, Reader
from tests.playouts import played, short_match

from .positions import link_to

slow = pytest.mark.slow
PAGES = ["", "settings", "m", "people", "history", "history/import", "challenges"]
PAGES += ["drills", "drills/progress"]
PAGES += [f"{page}{game}" for game in GAMES for page in ("", "rules/", "challenges/")]
ACTIONS = {"dominoes": 16, "chess": 41, "tawli": 20, "billiards": 6, "fifty_one": 61}
BROKEN_WORDS = """(title) => [...title.textContent.matchAll(/\\p{L}+/gu)].filter((word) => {
    const range = new Range();
    range.setStart(title.firstChild, word.index);
    range.setEnd(title.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
}).map(String)"""
EYES = [
    pytest.param({"language": "ar", "large_text": True}, id="arabic-large"),
    pytest.param({"language": "ar"}, id="arabic", marks=slow),
    pytest.param({"language": "en", "large_text": True}, id="english-large", marks=slow),
    pytest.param({"language": "en"}, id="english", marks=slow),
]


@pytest.fixture
def sizes(request):
    """The quick suite reads at the two phone sizes."""
    return SIZES[:2] if request.config.option.markexpr == "not slow" else SIZES


def with_long_names(game, variant="standard"):
    short = short_match(game, variant, seats=max(variants(game)[variant].seat_counts), seed="fit")
    players = [Player(name) for name in LONG_NAMES[::-1][: short.seats]]
    return Match.new(game, seed="fit", options=short.record.options, players=players)


def faults_at(reader, place, sizes):
    return [f"{place}: {fault}" for fault in reader.illegible_at(sizes)]


def at_table(reader, match, sizes):
    found = []
    if reader.open(link_to(match)).settle() == "covered":
        found += faults_at(reader, "cover", sizes)
        reader.press("lift")
    reader.settle()
    return found + faults_at(reader, f"{match.game} {match.record.options['variant']}", sizes)


@pytest.mark.parametrize("settings", EYES)
def test_tables_and_pages(settings, sizes, arrive):
    reader, found = arrive(Reader, settings=settings), []
    for game in GAMES:
        found += at_table(reader, played(with_long_names(game), ACTIONS[game]), sizes)
    for sheet in (["match-menu"], ["settings"], ["close", "match-menu", "resign"], ["confirm"]):
        reader.press(*sheet)
        found += faults_at(reader, sheet[-1], sizes)
    for route in PAGES:
        reader.open(f"#/{route}").page.wait_for_selector("#screen[aria-busy=false] h1")
        found += faults_at(reader, f"#/{route}", sizes)
    assert not found, "\n".join(found)


@slow
@pytest.mark.parametrize("language", ["ar", "en"])
def test_no_word_of_a_tables_title_is_broken(language, arrive):
    person, found = arrive(settings={"language": language}), []
    tables = [(game, variant) for game in GAMES for variant in variants(game)]
    for game, variant in tables:
        person.open(link_to(Match.new(game, seed="a", options={"variant": variant}))).settle()
        for width, height in [(320, 568), (1024, 768), (1280, 800)]:
            person.page.set_viewport_size({"width": width, "height": height})
            found += [(width, word) for word in person.page.locator("h1").evaluate(BROKEN_WORDS)]
    assert not found


@slow
@pytest.mark.parametrize("settings", EYES)
@pytest.mark.parametrize("game", GAMES)
def test_variants_results_reviews_and_challenges(game, settings, sizes, arrive):
    reader, found = arrive(Reader, settings=settings), []
    for variant in variants(game):
        found += at_table(reader, played(with_long_names(game, variant), ACTIONS[game]), sizes)
    assert reader.open(link_to(played(with_long_names(game)))).settle() == "result"
    found += faults_at(reader, "result", sizes)
    reader.press("review")
    reader.find("first").wait_for()
    found += faults_at(reader, "review", sizes)
    for route in ("history", "people"):
        reader.open(f"#/{route}").page.wait_for_selector("#screen[aria-busy=false] h1")
        found += faults_at(reader, route, sizes)
    reader.open(f"#/challenges/{game}/1").find("begin").wait_for()
    found += faults_at(reader, "lesson", sizes)
    reader.press("begin")
    reader.settle()
    found += faults_at(reader, "challenge", sizes)
    reader.open().press(game, "start")
    reader.settle()
    found += faults_at(reader, "against a regular", sizes)
    assert not found, "\n".join(found)


@slow
def test_the_cover_holds_a_name_without_spaces(arrive):
    reader = arrive(Reader, settings={"large_text": True})
    match = Match.new("fifty_one", seed="fit", players=[Player(LONG_NAMES[-1])] * 2)
    assert reader.open(link_to(match)).settle() == "covered"
    assert reader.illegible_at() == []
    reader.page.set_viewport_size({"width": 320, "height": 568})
    assert reader.find("lift").bounding_box()["width"] <= 320


def test_the_check_finds_each_kind_of_fault(arrive):
    reader = arrive(Reader).open("#/settings")
    reader.find("backup").wait_for()
    reader.page.evaluate(
        """() => {
            const add = (tag, text, css) => {
                const made = Object.assign(document.createElement(tag), { textContent: text });
                made.style.cssText = css;
                return document.querySelector(".page").appendChild(made);
            };
            add("p", "tiny", "font-size: 9px");
            add("p", "much too long", "width: 30px; overflow: hidden; white-space: nowrap");
            add("p", "under", "");
            add("p", "over", "margin-top: -40px");
            const sprite = document.createElement("canvas"), ctx = sprite.getContext("2d");
            ctx.font = "20px Baloo";
            ctx.fillText("shrunk", 100, 40);
            const canvas = add("canvas", "a picture", "width: 300px");
            canvas.getContext("2d").drawImage(sprite, 0, 0, 150, 75);
        }"""
    )
    assert sorted(reader.illegible()) == [
        "canvas text of 10.0 px: shrunk",
        "cut: much too long",
        "overlap: under | over",
        "text of 9 px: tiny",
    ]


@slow
def test_text_follows_the_browsers_size(arrive):
    reader = arrive(Reader)
    browser = reader.context.new_cdp_session(reader.page)
    browser.send("Page.enable")
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": 20}})
    for game in GAMES:
        if reader.open(link_to(played(short_match(game, seed="fit"), 6))).settle() == "covered":
            reader.press("lift")
        reader.settle()
        assert reader.page.evaluate("illegible(15)") == [], game
