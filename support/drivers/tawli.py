SHORT = ["target:1"]
# Spots run from the rearmost place to the tray.
OFFERED = """() => ({
    buttons: [...document.querySelectorAll("#controls button:enabled")].map(b => b.dataset.key),
    live: [...document.querySelectorAll("[data-spot][data-live]")].map(spot => spot.dataset.spot),
    chosen: !!document.querySelector('[data-spot][aria-pressed="true"]'),
    state: document.querySelector("#play").dataset.state,
    step: Number(document.querySelector("#play").dataset.step),
})"""


def act(person):
    """Run the rearmost checker as far as it goes. Never double, and always take."""
    page = first = person.page.evaluate(OFFERED)
    if "die:1" in page["buttons"]:
        return person.press("die:6", f"die:{1 + page['step'] % 5}")
    while page["state"] == "acting" and page["step"] == first["step"]:
        for key in ("roll", "take"):
            if key in page["buttons"]:
                return person.press(key)
        if not page["live"]:  # thrown dice are still rolling
            person.page.wait_for_timeout(50)
        elif "done" in page["buttons"]:
            return person.tap("dice")
        else:
            person.tap(page["live"][-1 if page["chosen"] else 0])
        page = person.page.evaluate(OFFERED)
    return None
