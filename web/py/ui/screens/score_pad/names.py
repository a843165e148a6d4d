"""A field for each seat's name, with this device's people a tap away."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....locales import t
from ....match.names import MAX_NAME, read_name
from ....storage.person import name_key
from ...platform import device, dom
from ...widgets import regions
from ...widgets.markup import Child, h
from . import words
from .fields import person_chip

MOST_PEOPLE = 8  # offered by a tap; the others are typed


class NameFields:
    def __init__(self, names: list[str], changed: Callable[[], object] = lambda: None) -> None:
        """`names` is changed in place."""
        self._names, self._changed = names, changed
        self._people = device.people.names()[:MOST_PEOPLE]
        self._order: list[int] = []

    def markup(self, seats: int, pairs: bool) -> Child:
        """A pair's names stand side by side. Call `after_draw` once it is on the page."""
        self._order = [0, 2, 1, 3] if pairs else list(range(seats))
        return (
            h("div.people-chips", id="known-people", role="group", aria_label=t("setup.known")),
            h("div.pad-names", [self._field(seat, pairs) for seat in self._order]),
        )

    def after_draw(self) -> None:
        # Markup that is the same as last time is not drawn, though a name was typed since.
        for seat in self._order:
            dom.find(f'[data-key="name:{seat}"]').value = self._names[seat]
        self._draw_people()

    def _draw_people(self) -> None:
        chips = [
            person_chip("person", name, partial(self._toggle, name), bool(self._seats_of(name)))
            for name in self._people
        ]
        regions.fill("known-people", chips)

    def _field(self, seat: int, pairs: bool) -> Child:
        def rename(name: str) -> None:
            self._names[seat] = read_name(name[:255])
            self._changed()
            self._draw_people()

        label = words.unnamed_seat(pairs, seat)
        return h(
            "input.input",
            placeholder=label,
            aria_label=t("common.name_of", seat=label),
            maxlength=MAX_NAME,
            autocomplete="off",
            dir="auto",
            key=f"name:{seat}",
            on_input=rename,
        )

    def _seats_of(self, name: str) -> list[int]:
        return [seat for seat in self._order if name_key(self._names[seat]) == name_key(name)]

    def _toggle(self, name: str) -> None:
        """One who sits gets up. Another takes the first free seat, else the last."""
        if seated := self._seats_of(name):
            self._names[seated[0]] = ""
        else:
            self._names[
                next((it for it in self._order if not self._names[it]), self._order[-1])
            ] = name
        self._changed()
        self.after_draw()
