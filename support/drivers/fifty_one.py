SHORT = ["rounds:1"]

RANKS = "A23456789TJQK"
LOOK = """() => {
    const names = (all, field) => [...document.querySelectorAll(all)].map(e => e.dataset[field]);
    return {
        spots: names("[data-spot]", "spot"),
        live: names("[data-spot][data-live]", "spot"),
        chosen: names('[data-spot^="card:"][aria-pressed="true"]', "spot"),
        groups: names('[data-spot^="group:"][aria-pressed="true"]', "spot"),
        urged: names("#controls .primary", "key"),
        hand: /Hand|هاند|Konkan|كونكان/.test(document.querySelector(".bar h1").textContent),
    };
}"""


def act(person):
    """One whole turn: draw or take, arrange, lay, add what fits, and throw the loneliest card."""
    seen = person.page.evaluate(LOOK)
    if seen["chosen"]:
        person.tap(*seen["chosen"])
    if "stock" in seen["live"]:
        _step(person, person.tap, _source(seen))
    while person.settle() == "acting":
        person.press("arrange")
        seen = person.page.evaluate(LOOK)
        if "lay" in seen["urged"]:
            _step(person, person.press, "lay")
        elif melds := _named(seen["live"], "meld:"):
            person.tap(f"meld:{melds[0]}")  # raises the card that fits it
            _step(person, person.tap, f"meld:{melds[0]}")
        else:
            person.tap(f"card:{_loneliest(seen)}")
            _step(person, person.press, "discard")
            return


def _step(person, do, key):
    """Do it, answer any question that it raises, and wait for the table to move on."""
    step = person.step
    do(key)
    asked = person.page.wait_for_function(
        """step => document.querySelector("#sheet :is([data-key=confirm], [data-key^='way:'])")
            ?.dataset.key ?? (document.querySelector("#play").dataset.step != step)""",
        arg=step,
    ).json_value()
    if asked is not True:
        _step(person, person.press, asked)


def _named(spots, prefix):
    return [spot.removeprefix(prefix) for spot in spots if spot.startswith(prefix)]


def _loose(seen):
    melded = "-".join(_named(seen["groups"], "group:")).split("-")
    return [key for key in _named(seen["spots"], "card:") if key not in melded]


def _source(seen):
    """The discard, if it completes a meld; in Hand it is offered only then."""
    for top in _named(seen["live"], "pile:"):
        loose = {key[:2] for key in _loose(seen)} - {top, "JK"}
        steps = {_gap(top, card) for card in loose if card[1] == top[1]}
        run = any({*pair} <= steps for pair in ((-2, -1), (-1, 1), (1, 2)))
        makes = run or sum(card[0] == top[0] for card in loose) > 1
        if seen["hand"] or top == "JK" or (makes and len(loose) > 2):
            return f"pile:{top}"
    return "stock"


def _gap(card, other):
    return RANKS.index(other[0]) - RANKS.index(card[0])


def _loneliest(seen):
    loose, throwable = _loose(seen), _named(seen["live"], "card:")

    def company(key):
        others = {other[:2] for other in loose} - {key[:2], "JK"}
        near = sum(o[0] == key[0] or (o[1] == key[1] and abs(_gap(key, o)) < 3) for o in others)
        twin = sum(other[:2] == key[:2] for other in loose) > 1
        return (key[:2] == "JK", key not in loose, 0 if twin else near, RANKS.index(key[0]))

    return min(throwable, key=company)
