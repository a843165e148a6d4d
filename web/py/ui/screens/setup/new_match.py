"""The whole set-up: against the computer, on this phone or far away; then the seats and rules."""

from __future__ import annotations

from functools import partial

from ....engines.core.registry import game_rules
from ....locales import t, typed_digits
from ....match.link import untangle
from ....storage.setups import Setup
from ...platform import dom, page
from ...widgets import regions, sheets
from ...widgets.controls import button
from ...widgets.icons import icon
from ...widgets.markup import Child, Handler, h
from .form import SetupForm
from .guide_offer import guide_offer
from .opponents import Opponents
from .seats import Seats

MARGIN = 12  # px over the options


def _focus_top() -> float | None:
    control = dom.find("#setup .columns :focus")
    return float(control.getBoundingClientRect().top) if control else None


def _show_options() -> None:
    """A phone's first screen ends at the regulars, and would look like the whole page."""
    top = dom.element("options").getBoundingClientRect().top
    page.scroll_to(page.scroll_position() + round(top) - MARGIN)
    dom.focus("#options :is(button, input)")


class NewMatchForm(SetupForm):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._far = False
        self._guide = guide_offer(setup.game)
        self._opponents = Opponents(setup, self.draw)
        self._seats = Seats(setup, self.draw, self._opponents.draw)

    def draw(self) -> None:
        """The regulars come and go above a control, so the page scrolls to keep it in view."""
        before = _focus_top()
        self._fill()
        if before is not None and (after := _focus_top()) is not None and after != before:
            page.scroll_to(page.scroll_position() + round(after - before))

    def _fill(self) -> None:
        solo = self.setup.rules.solo
        far = self._far and not solo
        variants = h("section.card", self._variants())
        count, options = self._seat_count(), self._options()
        teams = h("div", id="teams") if self.setup.in_pairs else None
        seats = self._seats.markup(t("setup.or_here" if far else "setup.seats"))
        first: Child
        second: Child
        if solo:
            first, second = variants, h("section.card", options)
        elif far:
            first = variants, h("section.card", count, options)
            second = h("section.card", seats)
        elif self.setup.has_computer:
            first = variants, h("section", id="opponents")
            second = h("section.card", count, teams, options), h("section.card", seats)
        else:
            first = variants, h("section.card", count, seats)
            second = h("section.card", teams, options)
        rest = second, self._advanced(), self._guide.below
        regions.fill(
            "setup",
            h(f"span.art.{self.game}"),
            self._guide.above,
            None if solo else self._ways(),
            h("div.columns", h("div.stack", first), h("div.stack", rest, id="options")),
            h("div.buttons.go", self._go(far)),
        )
        self._opponents.draw()
        self._seats.after_draw()

    def _ways(self) -> Child:
        def way(key: str, name: str, symbol: str, pressed: bool, choose: Handler) -> Child:
            words = h("b", t(f"setup.way.{name}"))
            return button(key, words, choose, symbol, "way", aria_pressed=pressed)

        far, computer = self._far, self.setup.has_computer
        return h(
            "div",
            way("way:computer", "computer", "bot", computer and not far, partial(self._near, True)),
            way("way:here", "here", "phone", not (computer or far), partial(self._near, False)),
            way("online", "far", "online", far, self._invite),
            id="ways",
            role="group",
            aria_label=t("setup.way"),
        )

    def _near(self, computer: bool) -> None:
        self._far = False
        if computer:
            self.setup.seat_computer()
        else:
            self.setup.seat_people()
        self.draw()

    async def _invite(self) -> None:
        """The sheet opens at once, so it names the rules, and leads back to them."""

        def change() -> None:
            sheets.close()
            page.scroll_to(0)
            dom.focus("#setup .columns button")

        self._far = True
        self.draw()
        again = button("change-rules", t("setup.change"), change)
        await self._host(h("div.chosen-rules", self._rules_in_words(), again))

    def _go(self, far: bool) -> Child:
        if not far:
            start = button("start", t("common.start"), self._start, look="primary")
            more = button("options", (t("setup.more"), icon("next")), _show_options)
            return start, None if self.setup.rules.solo else more
        invite = button("invite", t("setup.invite"), self._invite, look="primary")
        return invite, button("start", t("setup.start_here"), self._start)

    def _advanced(self) -> Child:
        """Offered in the games whose positions people get from other programs."""

        def change(text: str) -> None:
            self.setup.position = typed_digits(untangle(text))

        if not game_rules(self.game).pasted_positions:
            return None
        text = self.setup.position
        box = h("textarea.input", text, dir="ltr", key="position", on_input=change)
        field = h("label.field", h("span.label", t(f"{self.game}.position")), box)
        summary = h("summary", t("setup.advanced"), icon("next"), key="from-position")
        return h("details.card", summary, field, open=bool(text))
