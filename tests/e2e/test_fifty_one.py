"""What is particular to the table of 51, through real taps, drags and keys."""

import json

import pytest

from joodi import Match
from joodi.match import Player
from joodi.match.link import write_link
from support.browser import DESKTOP, PHONE
from support.legibility import Reader
from support.person import KeyboardPerson
from tests.engines.fifty_one.tables import table
from tests.engines.fifty_one.test_konkan import NEARLY

# Kings with the joker make 30 and the hearts 21. Nothing else in it melds.
OPENS = "KS KD JK 6H 7H 8H 2S 4S 9S 2C 5C JC 3D TD QH"
SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}


@pytest.fixture
def sit(arrive):
    def seated(match, kind=Reader, settings=None, **options):
        person = arrive(kind, settings={"language": "en", **(settings or {})}, **options)
        person.open("#/m/" + write_link(match.record))
        return lift(person)

    return seated


def lift(person):
    assert person.settle() == "covered"
    assert person.spots("card:") == []
    person.press("lift")
    assert person.settle() == "acting"
    return person


def hand(person):
    return [spot.removeprefix("card:") for spot in person.spots("card:")]


def label(person, spot):
    return person.page.locator(f'[data-spot="{spot}"]').get_attribute("aria-label")


def last_said(person):
    return person.text("#spoken p:last-child")


def test_melds_add_up_as_the_hand_is_arranged_and_can_be_taken_back(sit):
    person = sit(table(OPENS, opened=False))
    assert person.spots("group:") == ["group:6H-7H-8H"]
    person.press("lay")
    assert person.text("#toast") == "Your melds are worth 21, and opening needs 51."

    person.drag("card:KS", "card:KD")

    assert hand(person)[-3:] == ["KD", "KS", "JK"]
    assert person.text('[data-key="lay"]') == "Lay 51"
    arranged = hand(person)
    person.press("lay")
    person.settle()
    assert len(hand(person)) == 9
    assert "6 of hearts, 7 of hearts, 8 of hearts" in label(person, "meld:0")
    assert "opened" in person.text("#seat-0")

    person.press("take-back")
    person.settle()
    assert (hand(person), person.spots("meld:")) == (arranged, [])


@pytest.mark.slow
def test_one_tap_finds_the_best_melds_and_another_keeps_one_back(sit):
    person = sit(table("9S 9H 9D 4C 5C 6C 2D KH"))
    person.press("arrange")
    assert person.text('[data-key="lay"]') == "Lay 42"
    assert (hand(person)[-2:], person.text('[data-key="arrange"]')) == (["KH", "2D"], "By rank")
    person.press("arrange")
    assert (hand(person)[-2:], person.text('[data-key="arrange"]')) == (["2D", "KH"], "By suit")
    person.press("arrange")
    person.tap("group:4C-5C-6C")
    person.press("lay")
    person.settle()

    assert " ".join(hand(person)) == "4C 5C 6C KH 2D"


@pytest.mark.slow
def test_cards_are_drawn_and_thrown_by_dragging_and_each_seat_keeps_its_order(sit):
    person = sit(table(OPENS[:-3], opened=False, phase="draw", stock="QH"))
    person.drag("stock", "card:2S")
    person.settle()
    assert hand(person)[:2] == ["QH", "2S"]
    assert label(person, "card:QH") == "queen of hearts, just drawn"
    person.drag("card:JK", "card:4S")
    mine = [card for card in hand(person) if card != "TD"]
    person.drag("card:TD", "pile:")

    lift(person).tap("pile:TD")
    person.settle()
    person.tap("card:TD", "pile:")
    assert "just taken the 10 of diamonds" in person.text("#toast")
    person.tap(person.spots("card:", live=True)[0])
    person.press("discard")

    assert hand(lift(person)) == mine
    assert mine[:3] == ["QH", "2S", "JK"]


@pytest.mark.slow
def test_the_arrow_of_a_card_that_is_flying_to_the_pile_does_nothing(sit):
    person = sit(table(OPENS, opened=False), reduced_motion="no-preference")
    person.tap("card:9S")
    # The frames are held back, so that the card is still in the air on a slow machine too.
    person.page.evaluate(
        """() => new MutationObserver((_, watcher) => {
            watcher.disconnect();
            window.framesHeld = [];
            window.realFrame = requestAnimationFrame;
            window.requestAnimationFrame = (frame) => framesHeld.push(frame);
        }).observe(document.querySelector("#play"), { attributeFilter: ["data-state"] })"""
    )
    arrow = person.find("left").bounding_box()
    person.press("discard")
    person.page.wait_for_function("window.framesHeld?.length", polling=20)
    person.tap_at(arrow["x"] + arrow["width"] / 2, arrow["y"] + arrow["height"] / 2)
    person.page.evaluate("framesHeld.forEach((f) => (requestAnimationFrame = realFrame)(f))")
    assert person.settle() == "covered"
    assert person.errors == []


@pytest.mark.slow
def test_a_joker_is_won_and_goes_to_the_end_that_the_player_picks(sit):
    person = sit(table("6H 2D KC", ["5H JK 7H", "8C 9C TC"]))
    person.tap("card:2D", "meld:1")
    assert "2 of diamonds does not fit 8 of clubs" in person.text("#toast")
    person.tap("card:6H", "meld:0")
    person.settle()
    assert hand(person) == ["KC", "2D", "JK"]

    person.tap("card:JK", "meld:1")
    person.press("way:low")
    person.settle()
    assert "stands for: 7 of clubs" in label(person, "meld:1")

    person.press("take-back")
    person.settle()
    x, y = person.centre("meld:1")
    person.drag("card:JK", (x + 20, y))
    person.settle()
    assert "stands for: jack of clubs" in label(person, "meld:1")


def test_a_joker_or_a_card_that_fits_is_thrown_only_after_a_warning(sit):
    person = sit(table("JK JC 2D", ["8C 9C TC"]))
    person.tap("card:JK", "pile:")
    assert "A joker stands for any card" in person.text("#sheet")
    person.press("cancel")
    person.drag("card:JC", "pile:")
    assert "jack of clubs fits a meld" in person.text("#sheet")
    assert person.step == 0

    person.press("confirm")

    assert lift(person).spots("pile:") == ["pile:JC"]


@pytest.mark.slow
def test_the_hand_is_arranged_and_the_round_won_by_keyboard(sit):
    match = table("9S 9H 9D 2C", other="AH KD JK 3C 3D", rounds=3)
    person = sit(match, kind=KeyboardPerson, device=DESKTOP)
    person.page.locator('[data-spot="card:2C"]').press("Shift+ArrowRight")
    assert last_said(person) == "The 2 of clubs is now in place 4. Your melds are worth 27."
    person.press("lay")
    person.settle()
    person.tap("card:2C", "pile:")

    assert person.settle() == "round"
    # An ace 11, a king 10, the joker 15 and two threes.
    assert person.text(".charges tbody:nth-of-type(2) td") == "42"
    person.press("next-round")
    lift(person).press("scores")
    figures = [cell.inner_text() for cell in person.page.locator("#sheet .rounds td").all()]
    assert figures == ["0", "0", "·", "·", "42", "42", "·", "·"]  # each total, then its rounds
    person.press("close")
    assert person.text(".by-rounds tbody tr:nth-child(2) td") == "42"
    assert "Round 2 is dealt" in person.text(".latest-moves")


@pytest.mark.slow
def test_in_hand_the_taken_card_is_melded_and_two_suits_free_a_joker(sit):
    match = table(
        "QH QC 4D 5D 9S", ["QS QD JK"], variant="hand", phase="draw", discards="6D", stock="2H"
    )
    person = sit(match)
    person.press("take")
    person.settle()
    assert person.text("#status") == "Lay the 6 of diamonds in a new meld"
    person.press("lay")
    person.settle()

    person.tap("card:QH", "meld:0")
    person.press("way:swap")
    person.settle()

    assert hand(person) == ["9S", "JK"]


def full_table():
    runs = ("234", "567", "89T", "JQK")
    melds = [" ".join(rank + suit for rank in run) for suit in "SHCD" for run in runs]
    laid = [[at % 4, meld] for at, meld in enumerate(melds)]
    position = {"hands": ["5D 4H", "JK 5H", "AD 6H", "2D 3D"], "melds": laid, "stock": "KH"}
    return Match.new("fifty_one", 4, "full", {}, json.dumps(position))


@pytest.mark.slow
def test_a_crowded_table_fits_the_smallest_phone_both_ways_up(sit):
    person = sit(full_table(), device=SMALL_PHONE)

    for width, height in ((320, 568), (568, 320)):
        person.page.set_viewport_size({"width": width, "height": height})
        person.page.wait_for_function(
            "() => Math.abs(table.width / devicePixelRatio - table.clientWidth) < 1"
        )
        stage, *spots = person.page.locator("#stage, [data-spot]").evaluate_all(
            "all => all.map(each => each.getBoundingClientRect().toJSON())"
        )
        assert len(spots) == 16 + 2 + 2
        for at, box in enumerate(spots):
            assert shared(box, stage) == pytest.approx(box["width"] * box["height"])
            assert not any(shared(box, other) for other in spots[:at])


def shared(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return max(0, across) * max(0, down)


@pytest.mark.slow
def test_a_hint_arranges_the_lay_down_that_it_means(sit):
    person = sit(table("9S 9H 9D 2C", other="AH KD"))
    assert person.spots("group:") == []

    person.press("hint")

    person.page.wait_for_selector("#toast p")
    assert person.text('[data-key="lay"]') == "Lay 27"


@pytest.mark.slow
def test_a_reload_keeps_each_seats_order_and_the_melds_held_back(sit):
    person = sit(table(OPENS, opened=False))
    person.drag("card:KS", "card:KD")
    person.tap("group:6H-7H-8H")
    first = hand(person)
    lift(person.reload())
    assert (hand(person), person.text('[data-key="lay"]')) == (first, "Lay 30")
    person.tap("card:2S")
    person.press("discard")
    lift(person).press("arrange")
    second = hand(person)
    assert hand(lift(person.reload())) == second


@pytest.mark.slow
def test_a_damaged_note_of_the_order_loses_no_card(sit):
    person = sit(table(OPENS, opened=False))
    cards = sorted(hand(person))
    notes = json.loads(person.page.evaluate("localStorage['joodi.notes']"))
    [note] = notes["matches"].values()
    for order in (7, "QH 2S 2S 2S++ ZZ <b>"):
        note["hand.0"] |= {"order": order, "toggled": [1, None, "x"]}
        person.page.evaluate("text => localStorage['joodi.notes'] = text", json.dumps(notes))
        assert sorted(hand(lift(person.reload()))) == cards


@pytest.mark.slow
def test_the_score_sheet_keeps_long_names_apart_and_marks_a_seat_that_was_given_up(sit):
    names = ["عبدالرحمن محمد البغدادي", "W" * 24, "Zainab", "Christopher Montgomery J"]
    match = Match.new("fifty_one", seed="x", players=[Player(name) for name in names])
    gone = (match.turn + 2) % 4
    match.play("resign", seat=gone)
    person = sit(match, device=SMALL_PHONE)
    person.press("scores")
    assert person.illegible() == []
    said = person.text(f"#sheet tbody:nth-of-type({gone + 1}) th")
    assert said == f"Bot for {names[gone]}"


def boxes(person, prefix):
    return person.page.locator(f'[data-spot^="{prefix}"]').evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )


def test_the_hand_lies_in_two_rows_and_a_card_is_dragged_from_one_to_the_other(sit):
    person = sit(table(OPENS, opened=False))
    cards, before = boxes(person, "card:"), hand(person)
    assert len({card["top"] for card in cards}) == 2
    assert min(card["width"] for card in cards) >= 40

    person.drag(f"card:{before[1]}", f"card:{before[11]}")
    assert hand(person).index(before[1]) == 11
    person.drag(f"card:{before[1]}", f"card:{before[2]}")
    assert hand(person) == before


@pytest.mark.slow
def test_melds_that_do_not_fit_are_a_tap_away_and_a_card_finds_its_own(sit):
    person = sit(full_table(), device=SMALL_PHONE, settings={"large_text": True})
    person.page.set_viewport_size({"width": 320, "height": 480})
    person.page.wait_for_selector('[data-spot="more"]', state="attached")
    first, seen = person.spots("meld:"), set()
    for _ in range(16):
        seen |= set(person.spots("meld:"))
        assert person.illegible() == []
        person.tap("more")
        if person.spots("meld:") == first:
            break
    assert (len(seen), "meld:12" in first) == (16, False)

    person.press("draw")
    person.settle()
    person.tap("card:5D", "meld:12")
    person.settle()
    assert "4 of diamonds, 5 of diamonds" in label(person, "meld:12")


INKS = """() => {
    const { data } = table.getContext("2d").getImageData(0, 0, table.width, table.height);
    const found = new Set();
    for (let at = 0; at < data.length; at += 4) found.add(data.slice(at, at + 3).join(", "));
    return ["10, 114, 40", "11, 80, 214"].map((ink) => found.has(ink));
}"""


@pytest.mark.slow
@pytest.mark.parametrize("four", [False, True])
def test_the_four_colour_deck_is_on_the_table_and_on_the_round_sheet(sit, four):
    match = table("9S 9H 9D 2C", other="AH KD 3S 3C", rounds=3)
    person = sit(match, settings={"four_colours": four})
    assert person.page.evaluate(INKS) == [four, four]
    person.press("arrange", "lay")
    person.settle()
    person.tap("card:2C", "pile:")
    assert person.settle() == "round"
    inks = person.page.locator(".small-card").evaluate_all(
        "cards => cards.map(card => getComputedStyle(card).color)"
    )
    assert len(set(inks)) == (4 if four else 2)


@pytest.mark.slow
def test_the_lone_player_is_spoken_to(arrive):
    start = table("9S 9H 9D 2C", other="AH KD", rounds=3)
    players = [Player("Ali"), Player("", 1)]
    match = Match.new("fifty_one", 2, "a", start.record.options, start.position(), players=players)
    person = arrive(settings={"language": "en"}).open("#/m/" + write_link(match.record))
    person.settle()
    assert label(person, "meld:0").startswith("Your meld:")
    person.press("arrange", "lay")
    person.settle()
    assert "You laid 9 of" in person.text("#spoken")
    person.tap("card:2C", "pile:")
    assert person.settle() == "round"
    assert person.text("#sheet h2") == "You won the round!"


@pytest.mark.slow
def test_the_side_column_has_the_score_before_any_move(sit):
    person = sit(table(OPENS, opened=False, rounds=3), device=DESKTOP)
    assert person.page.locator(".by-rounds td").all_inner_texts() == ["·"] * 6


@pytest.mark.slow
def test_the_next_round_is_in_sight_under_long_hands(sit):
    person = sit(table("2C", rounds=3), device=SMALL_PHONE, settings={"large_text": True})
    person.tap("card:2C", "pile:")
    assert person.settle() == "round"
    assert person.page.evaluate("sheet.scrollHeight - sheet.clientHeight") > 40
    button = person.find("next-round").bounding_box()
    assert button["y"] + button["height"] <= 568


@pytest.mark.slow
def test_a_konkan_is_announced_for_all_to_see_and_wins_the_match(sit):
    deal = {"phase": "draw", "rounds": 3, "sheet": [[200, -60]] * 2, "discards": "9D"}
    person = sit(table(NEARLY, opened=False, variant="konkan", stock="KD", **deal))
    person.press("konkan", "confirm")
    person.settle()
    assert "Konkan" in person.text("#seat-0")
    person.press("take")
    person.settle()
    person.tap("card:4C")
    person.press("discard")

    lift(person).press("draw")
    person.settle()
    assert "Konkan" in person.text("#seat-0") and "Konkan" not in person.text("#seat-1")
    person.tap("card:KD")
    person.press("discard")

    lift(person).press("take")
    person.settle()
    person.press("arrange")
    assert person.text("#status") == "Lay your konkan!"
    person.press("lay")
    person.settle()
    person.tap("card:9D")
    person.press("discard")
    if person.settle() == "round":
        person.press("next-round")
    assert person.settle() == "result"
    assert "An announced konkan wins the match" in person.text("#sheet")


@pytest.mark.slow
def test_partners_are_a_team_and_the_table_tells_what_the_next_opening_needs(sit):
    cards = "KS KH KD TC JC QC 2S 4D 9C JH 5S 3C 7D 2H 2H"
    person = sit(table(cards, opened=False, variant="hand_partners", options={"rising": True}))
    assert ["Partner" in person.text(f"#seat-{seat}") for seat in (1, 2, 3)] == [False, True, False]
    assert "The next opening needs 51." in person.text("#mirror")
    person.press("arrange", "lay")
    person.settle()
    assert "The next opening needs 70." in person.text("#mirror")
    person.press("scores")
    assert person.page.locator("#sheet .card-scores tbody").count() == 2
