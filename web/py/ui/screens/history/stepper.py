"""The controls under a match in review. They are drawn once, so that no tap on them is lost."""

from __future__ import annotations

from collections.abc import Callable

from ....locales import t
from ....playback.review import ReviewedMatch
from ...platform import dom
from ...widgets.controls import button, tool
from ...widgets.markup import Child, Handler, h


def stepper(source: ReviewedMatch, slide: Callable[[int], None], more: Child) -> Child:
    def to(name: str, go: Handler) -> Child:
        return tool(name, t(f"review.{name}"), go, name)

    slider = h(
        "input",
        type="range",
        max=source.end,
        aria_label=t("review.position"),
        key="cursor",
        on_input=lambda value: slide(int(value)),
    )
    return h(
        "div.stepper.coached" if more else "div.stepper",
        to("first", lambda: source.go(0)),
        to("previous", lambda: source.step(-1)),
        # The plot is the slider's track, so that it takes no room from the table or the moves.
        h("div.track", h("div", id="plot"), slider),
        to("next", lambda: source.step(1)),
        to("last", lambda: source.go(source.end)),
        more,
        dir="ltr",
    )


def coach_buttons(to_mistake: Callable[[int], None], try_again: Handler) -> Child:
    def to(way: str, by: int) -> Child:
        return tool(f"{way}-mistake", t(f"review.{way}_mistake"), lambda: to_mistake(by), way)

    again = button("try-again", t("review.try_again"), try_again, dir="auto")
    return to("previous", -1), again, to("next", 1)


def update(place: int, enabled: dict[str, bool]) -> None:
    """`enabled` is by the button's key."""
    if slider := dom.find('.stepper [data-key="cursor"]'):
        slider.value = place
    for key, on in enabled.items():
        if found := dom.find(f'.stepper [data-key="{key}"]'):
            found.disabled = not on
