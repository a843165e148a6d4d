"""Playing 51: choose a card and tap where it goes, or drag it there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from ....engines.core import IllegalAction, View
from ....engines.fifty_one.cards import JOKER
from ....engines.fifty_one.notation import parse
from ....engines.fifty_one.state import DRAW, Seen
from ....locales import t
from ....render.canvas import Context, Point
from ...platform import dom, page, sound
from ...play import Spot, Table, TableContext
from ...play.side_column import ROOMY
from ...play.table import NEAR_MISS
from ...widgets import sheets
from ...widgets.markup import Child
from . import card_markup, controls, plays, score_sheet, words
from .display import Display
from .layout import MORE, PILE, STOCK
from .rack import Rack, card_of, noted_round

SOUNDS = {"deal": "deal", "shuffle": "deal", "meld": "deal"}
SHIFTS = {"ArrowLeft": -1, "ArrowRight": 1}


class FiftyOneTable(Table[Seen]):
    def __init__(self, context: TableContext, view: View[Seen]) -> None:
        super().__init__(context, view)
        self.rack = Rack(view, self._note(view))
        self._racks = {view.seat: self.rack}
        self.display = Display(context, view, self.rack)

    # Showing.

    def layout(self, width: float, height: float) -> None:
        self.display.resize(width, height)

    def show(self, view: View[Seen]) -> None:
        display, rack = self.display, self._racks.get(view.seat)
        if rack is None or rack.round != view.table["round"]:
            rack = self._racks[view.seat] = Rack(view, self._note(view))
        rack.follow(view)
        # A card stays raised while the others play.
        if rack is not self.rack or view.actor == view.seat or display.chosen not in rack.order:
            display.chosen = None
        self.view, self.rack, display.hinted, display.held = view, rack, "", {}
        display.halt()
        display.set_view(view, rack)
        # A recap may show the round before, which must not replace this round's order.
        if rack.round >= noted_round(self._note(view)):
            self._keep_order()

    def _note(self, view: View[Seen]) -> object:
        return self.context.notes.get(f"hand.{view.seat}")

    def _keep_order(self) -> None:
        if self.view.seat in self.context.here and self.rack.order:
            self.context.notes.set(f"hand.{self.view.seat}", self.rack.note)

    async def animate(self, before: View[Seen], after: View[Seen]) -> None:
        starts = self.display.poses()
        self.show(after)
        sound.play(SOUNDS.get(after.action.partition(" ")[0], "card"))
        if after.action == "konkan":
            sheets.toast(self.describe(before, after))
        await self.display.fly(starts)

    def draw(self, ctx: Context) -> None:
        self.display.draw(ctx)

    @contextmanager
    def _gliding(self) -> Iterator[None]:
        starts = self.display.poses()
        yield
        self._keep_order()
        self.display.glide(starts)
        self.context.refresh()

    def suggest(self, action: str) -> str:
        display, hint = self.display, parse(action)
        with self._gliding():
            display.chosen = None
            spots = {
                "draw": STOCK,
                "take": display.layout.pile,
                "discard": display.layout.pile,
                "meld": "",
                "konkan": "",
            }
            display.hinted = spots.get(hint.verb, f"meld:{hint.number}")
            # A review may show another seat's hand, or none.
            in_sight = self.view.seat == self.view.turn
            if in_sight and hint.verb == "meld":
                self.rack.gather(hint.groups, display.scene.row)
            elif in_sight and hint.cards:
                display.chosen = self._key_of(hint.cards[0])
            if hint.verb in ("add", "swap"):
                display.reveal({hint.number})
        return words.hint(self.view, hint)

    def _key_of(self, card: str) -> str:
        """Of two twins, one that is in no meld."""
        melded = [key for group in self.rack.groups for key in group.keys]
        return min((key for key in self.rack.order if card_of(key) == card), key=melded.count)

    # Arranging, which may go on out of turn.

    def choose(self, key: str | None) -> None:
        with self._gliding():
            self.display.chosen, self.display.hinted = key, ""
            self._reveal_fit()

    def _reveal_fit(self) -> None:
        chosen = card_of(self.display.chosen or "")
        self.display.reveal({meld for card, meld in self.display.fits if card == chosen})

    def arrange(self) -> None:
        with self._gliding():
            self.rack.arrange(self.display.scene.row)
        sound.play("card")
        order = t("fifty_one.sorted.rank" if self.rack.by_rank else "fifty_one.sorted.suit")
        sheets.announce(f"{words.worth(self.view, self.rack)} {order}")

    def shift(self, key: str, by: int) -> None:
        if key not in self.rack.order:
            return  # it was just played, and its arrow buttons stay until it lands
        place = min(max(self.rack.order.index(key) + by, 0), len(self.rack.order) - 1)
        with self._gliding():
            self.rack.move(key, place)
        sheets.announce(f"{words.place(self.rack, key)} {words.worth(self.view, self.rack)}")

    # Acting.

    def play(self, action: str, keys: Sequence[str] = ()) -> bool:
        if not self.context.active:
            over = self.view.result is not None
            self.context.refuse(
                self.refusal(IllegalAction("match_over" if over else "not_your_turn"))
            )
            return False
        self.rack.leaving = keys
        self._keep_order()
        return self.context.play(action)

    def lay(self) -> None:
        groups = self.rack.offered
        melds = ", ".join(" ".join(map(card_of, group.keys)) for group in groups)
        self.play(f"meld {melds}", [key for group in groups for key in group.keys])

    def throw(self, key: str) -> bool:
        """True if the card is on its way."""
        card = card_of(key)
        discard = partial(self.play, f"discard {card}", [key])
        if why := plays.warning(self.view, card):
            question = t(f"fifty_one.warn.{why}", card=words.card(card))
            sheets.confirm(t("fifty_one.warn"), question, t("fifty_one.throw_anyway"), discard)
            return False
        return discard()

    def _join(self, key: str, meld: int, end: str = "") -> bool:
        """True if the card is on its way. Where it could go in two ways, the player is asked."""
        ways = self.display.fits.get((card_of(key), meld), [f"add {meld} {card_of(key)}"])
        ways = [way for way in ways if end and way.endswith(end)] or ways
        if len(ways) == 1:
            return self.play(ways[0], [key])
        card_markup.ask_how(self.view, ways, lambda way: self.play(way, [key]))
        return False

    # Input.

    def spots(self) -> Sequence[Spot]:
        view, rack, display, scene = self.view, self.rack, self.display, self.display.scene
        seen, chosen, count = view.table, display.chosen, len(rack.order)
        fitting = {card for card, _ in display.fits}
        spots = []
        for key, box in zip(rack.order, scene.strips(count)):
            if key == chosen:
                box = box._replace(y=box.y - scene.lift, height=box.height + scene.lift)
            fits = card_of(key) in fitting
            live = fits or f"discard {card_of(key)}" in view.moves
            spots.append(Spot(f"card:{key}", box, words.held(rack, key, fits), live, key == chosen))
        for group in rack.groups:
            box, name = scene.tag_boxes(group.start, group.end, count)[0], "-".join(group.keys)
            spots.append(Spot(f"group:{name}", box, words.group(group), False, not group.kept))
        throws = f"discard {card_of(chosen or '')}" in view.moves
        spots += [
            Spot(STOCK, scene.stock.box, words.stock(seen), "draw" in view.moves),
            Spot(
                display.layout.pile,
                scene.pile.box,
                words.pile(seen),
                throws or "take" in view.moves,
            ),
        ]
        wanted = {meld for card, meld in display.fits if card == card_of(chosen or card)}
        for at, box in display.layout.melds.items():
            label = words.meld(seen["melds"][at], self.context)
            spots.append(Spot(f"meld:{at}", box, label, at in wanted))
        if pager := display.layout.pager:
            spots.append(Spot(MORE, pager, t("fifty_one.more"), False))
        return spots

    def tap(self, key: str | None) -> None:
        kind, _, name = (key or "").partition(":")
        chosen, drawing = self.display.chosen, self.view.table["phase"] == DRAW
        if kind == STOCK:
            self.play("draw")
        elif kind == PILE and chosen and not drawing:
            self.throw(chosen)
        elif kind == PILE and self.context.active and not drawing:
            sheets.toast(t("fifty_one.choose_first"))
        elif kind == PILE:
            self.play("take")
        elif kind == "meld" and chosen:
            self._join(chosen, int(name))
        elif kind == "meld":
            cards = [card for card, meld in self.display.fits if meld == int(name)]
            self.choose(self._key_of(min(cards, key=JOKER.__eq__)) if cards else None)
        elif kind == MORE:
            self.display.turn_page()
            self.context.refresh()
        elif kind == "group":
            self.rack.toggle(tuple(name.split("-")))
            self._keep_order()
            self.context.refresh()
            sheets.announce(words.worth(self.view, self.rack))
        else:
            self.choose(name if name in self.rack.order and name != chosen else None)

    def key(self, name: str, shift: bool) -> bool:
        kind, _, focused = dom.focused_spot().partition(":")
        key = focused if kind == "card" else self.display.chosen
        if shift and name in SHIFTS and key:
            self.shift(key, SHIFTS[name])
        elif name == "Escape" and self.display.chosen:
            self.choose(None)
        else:
            return False
        return True

    def press(self, x: float, y: float) -> bool:
        spot = self.spot_at(x, y)
        pose = self.display.poses().get(spot.key) if spot else None
        if spot is None or pose is None:
            return False
        self._grip = (spot.key, pose._replace(x=pose.x - x, y=pose.y - y), self.rack.order)
        return spot.key.startswith("card") or (spot.live and self.view.table["phase"] == DRAW)

    def drag(self, x: float, y: float) -> None:
        (name, grip, order), display, rack = self._grip, self.display, self.rack
        starts, before = display.poses(), rack.order
        display.held = {name: grip._replace(x=grip.x + x, y=grip.y + y)}
        if name.startswith("card"):
            display.chosen = name.removeprefix("card:")
            if y < display.scene.hand_top:
                rack.put(order)  # a card on its way out leaves the rest as they were
                self._reveal_fit()
            else:
                rack.move(display.chosen, display.scene.place_at(x, y, len(order)))
        if rack.order != before:
            display.glide(starts)
        self.context.stage.redraw()

    def drop(self, at: Point | None) -> None:
        if not (at and self._deliver(self._grip[0], *at)):
            with self._gliding():
                self.display.held, self.display.chosen = {}, None

    def _deliver(self, name: str, x: float, y: float) -> bool:
        """True if the dragged card is on its way."""
        scene, (kind, _, key) = self.display.scene, name.partition(":")
        if kind != "card":
            if y < scene.hand_top - NEAR_MISS:
                return False
            self.rack.gap = scene.place_at(x, y, len(self.rack.order) + 1)
            return self.play("draw" if kind == STOCK else "take")
        places = [spot for spot in self.spots() if spot.key.startswith((PILE, "meld"))]
        near = [spot for spot in places if spot.box.distance(x, y) <= NEAR_MISS]
        if y >= scene.hand_top or not near:
            return False
        # A meld that takes the card wins over a nearer one that does not.
        spot = min(near, key=lambda spot: (not spot.live, spot.box.distance(x, y)))
        if spot.key.startswith(PILE):
            return self.throw(key)
        return self._join(key, int(spot.key[5:]), "low" if x < spot.box.centre[0] else "high")

    # Words.

    def status(self) -> str | None:
        mine = self.view.turn == self.view.seat and self.view.seat in self.context.here
        return words.status(self.view, self.rack) if mine and not self.view.chance else None

    def controls(self) -> Child:
        return controls.controls(self)

    def menu(self) -> Child:
        return controls.menu(self)

    def side_column(self, latest_moves: Callable[[], Child]) -> Child:
        if not page.matches_media(ROOMY):
            return None
        return score_sheet.by_rounds(self.view, self.context), latest_moves()

    def badge(self, seat: int) -> Child:
        return card_markup.badge(self.view, seat, self.context.bottom)

    def describe(self, before: View[Seen], after: View[Seen]) -> str:
        return words.step(before, after, self.context)

    def mirror(self) -> Iterable[str]:
        return words.mirror(self.view, self.rack, self.context)

    def round_end(self, view: View[Seen]) -> tuple[str, Child] | None:
        return score_sheet.round_end(view, self.context)

    def refusal(self, error: IllegalAction) -> str:
        return words.refusal(error) or super().refusal(error)
