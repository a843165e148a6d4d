"""The table as it is seen: where each card lies or flies, and what is marked."""

from __future__ import annotations

from ....engines.core import CHANCE, View
from ....engines.fifty_one import has_announced, melding_in, teams_in
from ....engines.fifty_one.state import Seen
from ....locales import number, t
from ....render import reading
from ....render.canvas import Box, Context
from ....render.fifty_one.painter import Painter
from ....render.fifty_one.scene import Pose, Scene
from ....render.materials import GOLD, HINT
from ...platform import page, tasks
from ...play import TableContext
from . import plays, words
from .layout import PILE, STOCK, Layout, Poses
from .rack import Rack, card_of


class Display:
    def __init__(self, context: TableContext, view: View[Seen], rack: Rack) -> None:
        self._context, self._view, self._rack = context, view, rack
        self.chosen: str | None = None
        self.hinted = ""  # the spot that a hint points at
        self.held: Poses = {}  # what is being dragged
        self._page = 0  # of the melds, as it was last turned to
        self._starts: Poses = {}
        self._vanishing: Poses = {}  # the goals of cards that fly into a hidden hand
        self._share = 1.0
        self._stagger = 0.0  # the last card's delay after the first, in flight times

    def resize(self, width: float, height: float) -> None:
        self._size, self._reading = Box(0, 0, width, height), reading.current()
        sizes = Scene(width, height, self._reading)
        teams = teams_in(self._view)
        self._painter = Painter(self._size, sizes.card, sizes.label, self._reading, teams)
        self._names: dict[int, str] = {}
        # In landscape the name plates are far from the hands, so names go on the canvas.
        self._landscape = page.matches_media("(orientation: landscape)")
        self.halt()
        self.set_view(self._view, self._rack)

    def set_view(self, view: View[Seen], rack: Rack) -> None:
        self._view, self._rack = view, rack
        self.fits, self._touched = plays.fits(view), plays.touched(view)
        self._measure_names()
        bottom, named = self._context.bottom, self._names_fans
        self.layout = Layout(self._size, self._reading, view, bottom, self._tabs, named)
        self.scene = self.layout.scene
        self.layout.turn_to(self._page)
        self.reveal(plays.changed(view))

    def _measure_names(self) -> None:
        """Only when one changes, as when a bot takes a seat over."""
        seats, painter = range(self._view.seats), self._painter
        names = {seat: words.called(self._context, seat) for seat in seats}
        if names != self._names:
            self._names, self._lines = names, [words.two_lines(names[seat]) for seat in seats]
            self._tabs = {seat: painter.name_width(self._lines[seat]) for seat in seats}
            self._widths = [painter.name_width((names[seat],)) for seat in seats]
            fit = max(self._widths) < self._size.width / (len(seats) + 1)
            self._names_fans = self._landscape and len(seats) > 2 and fit

    def reveal(self, melds: set[int]) -> None:
        self.layout.reveal(melds)
        self._page = self.layout.page

    def turn_page(self) -> None:
        self.layout.turn_to(self.layout.page + 1)
        self._page = self.layout.page

    def _goals(self) -> Poses:
        order, scene = self._rack.order, self.scene
        hand = {
            f"card:{key}": pose._replace(y=pose.y - scene.lift) if key == self.chosen else pose
            for key, pose in zip(order, scene.hand([card_of(key) for key in order]))
        }
        return self.layout.lying | hand | self._vanishing

    def poses(self) -> Poses:
        """Where everything is in this frame."""
        poses = self._goals()
        for at, (name, start) in enumerate(self._starts.items()):
            if name in poses:
                delay = self._stagger * at / len(self._starts)
                share = min(1, max(0, self._share * (1 + self._stagger) - delay))
                poses[name] = start.toward(poses[name], share)
        return poses | self.held

    # Motion.

    def glide(self, starts: Poses) -> None:
        """Let the cards slide from where they were, without holding up the player."""
        self._depart(starts)
        tasks.spawn(self._arrive(self._starts, 150))

    async def fly(self, starts: Poses) -> None:
        """Show the step that led from these poses to the present view."""
        view, goals = self._view, self._goals()
        verb = view.action.partition(" ")[0]
        stock = starts.get(STOCK, self.scene.stock)
        if verb == "deal":
            starts = {name: stock for name in goals if name.startswith(("card", "back"))}
        elif view.actor is None or view.actor == CHANCE:
            starts = {STOCK: self.scene.pile, f"under:{STOCK}:1": self.scene.pile}
        else:
            starts = self._sources(starts, goals, verb, self.layout.seat(view.actor))
        self._depart(starts, stagger=2.5 if verb == "deal" else 0)
        await self._arrive(self._starts, {"deal": 1000, "meld": 460, "draw": 240}.get(verb, 330))

    def _sources(self, starts: Poses, goals: Poses, verb: str, seat: Pose) -> Poses:
        # The piles' poses name a place and not a card, so they stay where they are.
        piles = ("under", "took", STOCK, PILE)
        sources = {name: pose for name, pose in starts.items() if not name.startswith(piles)}
        gone = [pose for name, pose in sources.items() if name not in goals and pose.card]
        gone += [pose for name, pose in starts.items() if name.startswith(PILE) and verb == "take"]
        new = [name for name in goals if name not in sources and not name.startswith(piles)]
        otherwise = starts.get(STOCK, self.scene.stock) if verb == "draw" else seat
        for name in [*new, *[self.layout.pile] * (verb == "discard")]:
            same = [pose for pose in gone if pose.card == goals[name].card]
            sources[name] = same[0] if same else otherwise
            gone = [pose for pose in gone if pose is not sources[name]]
        for pose in gone:
            name = f"took:{self._view.actor}"
            if verb != "take" or name not in goals:
                name = "vanishing"
                self._vanishing = {name: seat._replace(card=pose.card, plain=True)}
            sources[name] = pose
        # The rest of a hidden hand closes up at once.
        return {n: pose for n, pose in sources.items() if n in new or not n.startswith("back")}

    def _depart(self, starts: Poses, stagger: float = 0) -> None:
        goals = self._goals()
        self._starts = {name: pose for name, pose in starts.items() if goals.get(name) != pose}
        self._share, self._stagger = 0, stagger

    async def _arrive(self, starts: Poses, ms: float) -> None:
        def advance(share: float) -> None:
            if self._starts is starts:  # else a later motion has taken over
                self._share = share
                if share == 1:
                    self.halt()

        await self._context.stage.animate(ms, advance)

    def halt(self) -> None:
        self._starts, self._vanishing, self._stagger = {}, {}, 0

    # Drawing.

    def draw(self, ctx: Context) -> None:
        painter, poses = self._painter, self.poses()
        still = [n for n in self.layout.lying if n not in self._starts and n not in self.held]
        trays = [(tray, self._lines[tray.owner]) for tray in self.layout.trays]
        painter.table(ctx, [poses.pop(name) for name in still], trays)
        self._draw_piles(ctx)
        if self._names_fans and self.layout.has_fans:
            self._draw_names(ctx)
        if not any(name.startswith("meld") for name in self._starts):
            self._mark_melds(ctx)
        hand = {name: poses.pop(name) for name in list(poses) if name.startswith("card")}
        self._draw_hand(ctx, hand)
        for pose in poses.values():
            painter.card(ctx, pose)

    def _draw_names(self, ctx: Context) -> None:
        scene = self.scene
        for seat, name in self._names.items():
            if seat != self._context.bottom:
                x, y = self.layout.seat(seat).x, scene.felt.y + scene.fans + scene.label * 0.55
                box = Box.around(x, y, self._widths[seat], scene.label * 1.3)
                self._painter.name(ctx, box, (name,), seat)

    def _draw_piles(self, ctx: Context) -> None:
        painter, scene, view, seen = self._painter, self.scene, self._view, self._view.table
        if not seen["round"]:
            return
        for pose, count in ((scene.stock, seen["stock"]), (scene.pile, len(seen["discards"]))):
            if not count:
                painter.hollow(ctx, pose.box)
        throws = f"discard {card_of(self.chosen or '')}" in view.moves
        self._light(ctx, STOCK, scene.stock.box, "draw" in view.moves)
        self._light(ctx, self.layout.pile, scene.pile.box, throws or "take" in view.moves)
        foot = scene.stock.box.y + scene.stock.box.height - scene.label * 0.7 - 2
        painter.label(ctx, (scene.stock.x, foot), number(seen["stock"]))
        if pager := self.layout.pager:
            painter.button(ctx, pager, words.two_lines(t("fifty_one.more")))
        else:
            painter.label(ctx, scene.caption, t("fifty_one.round", round=seen["round"]))
        self._draw_opening(ctx)

    def _draw_opening(self, ctx: Context) -> None:
        """How near the hand is to its opening; else what the others' next one needs."""
        painter, scene, view, rack = self._painter, self.scene, self._view, self._rack
        box, seen = Box.around(*scene.meter, scene.dial, scene.dial), view.table
        if has_announced(view):
            painter.label(ctx, scene.meter, t("fifty_one.announced"))
        elif seen["hand"] and not plays.opened(view):
            needed = melding_in(view).needed
            caption = t("fifty_one.of", needed=needed)
            painter.meter(ctx, box, rack.value, needed, caption, rack.lacks_run)
        elif "needed" in seen and not all(seen["opened"]):
            painter.meter(ctx, box, seen["needed"], None, t("fifty_one.to_open"))

    def _light(self, ctx: Context, spot: str, box: Box, live: bool) -> None:
        if spot == self.hinted or (live and self._context.active):
            self._painter.outline(ctx, box.inset(-1), HINT if spot == self.hinted else GOLD)
            if spot == self.hinted:
                self._painter.mark(ctx, (box.x + box.width, box.y), "star", HINT)

    def _mark_melds(self, ctx: Context) -> None:
        for at, box in self.layout.melds.items():
            if (card_of(self.chosen or ""), at) in self.fits or self.hinted == f"meld:{at}":
                self._light(ctx, f"meld:{at}", box.inset(1.5), True)
                corner = (box.x + box.width - 3, box.y + box.height - 4)
                self._painter.mark(ctx, corner, "plus", size=box.height * 0.4)
            elif at in self._touched and self.chosen is None:
                self._painter.outline(ctx, box.inset(1), "#fff", 1.5)

    def _draw_hand(self, ctx: Context, hand: Poses) -> None:
        painter, rack = self._painter, self._rack
        groups = [] if self._stagger else rack.groups  # not while the cards are being dealt
        tints = {key: at for at, group in enumerate(groups) for key in group.keys}
        fitting = {card for card, _ in self.fits}
        for at, group in enumerate(groups):
            boxes = self.scene.tag_boxes(group.start, group.end, len(rack.order))
            for box, value in zip(boxes, (group.value, None)):
                painter.tag(ctx, box, at, value, group.kept)
        for name in sorted(hand, key=self.held.__contains__):
            key, pose = name.removeprefix("card:"), hand[name]
            painter.card(ctx, pose)
            if key in tints:
                painter.tint(ctx, pose, tints[key])
            if key == self.chosen:
                painter.outline(ctx, pose.box, HINT if self.hinted else GOLD)
        for name, pose in hand.items():
            key, (x, y, width, height) = name.removeprefix("card:"), pose.box
            if key == rack.fresh:
                painter.mark(ctx, (x + width * 0.68, y + height - 7), "star")
            if pose.card in fitting and key != self.chosen:
                painter.mark(ctx, (x + width * 0.32, y - 6), "plus")
