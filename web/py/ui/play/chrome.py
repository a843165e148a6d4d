"""Everything around the canvas: the bar, the seats' plates, the status line and the spots."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

from ...locales import digits, notation, number, t
from ...playback.state import Phase
from ...wording.phrases import name_of, title_of
from ..platform import dom
from ..widgets import regions
from ..widgets.controls import bar, button, tool
from ..widgets.faces import seat_face
from ..widgets.markup import Child, Node, h
from ..widgets.names import name_tag
from . import match_menu, result
from .screen import TableScreen
from .side_column import latest_moves
from .table import Spot

LOW_TIME = 20_000  # ms


def frame(game: str, filled: Mapping[str, Child] | None = None) -> Node:
    """`filled` has what the regions hold, by their ids."""

    def region(name: str, selector: str = "div", **attributes: object) -> Node:
        return h(selector, (filled or {}).get(name), id=name, **attributes)

    canvas = h("canvas", id="table", aria_hidden=True)
    return h(
        f"div.play.{game}",
        region("bar"),
        region("banner"),
        region("others"),
        h("div", canvas, region("spots", role="group"), id="stage"),
        region("mirror", "ul.unseen"),
        h("div.own", region("mine"), region("status")),
        region("panel"),
        region("controls"),
        region("footer"),
        region("remark", aria_hidden=True),
        region("cover"),
        id="play",
    )


def parts(screen: TableScreen) -> dict[str, Child]:
    """By the id of its region."""
    table, decoration, seats = screen.table, screen.decoration, screen.table.view.seats
    others = [(screen.bottom + step) % seats for step in range(1, seats)]
    panel = decoration.panel() or table.panel()
    return {
        "bar": top_bar(screen),
        "banner": decoration.banner(),
        "others": [_plate(screen, seat) for seat in others if not screen.solo],
        "mine": _plate(screen, screen.bottom),
        "status": decoration.comment() or status(screen),
        "panel": (panel, table.side_column(partial(latest_moves, screen))),
        "controls": table.controls(),
        "footer": decoration.footer(),
        "cover": _cover(screen),
    }


def draw(screen: TableScreen) -> None:
    state = screen.sequencer.state
    had_focus = dom.focused().matches("#spots *, #controls *, #cover *")
    for name, part in parts(screen).items():
        regions.fill(name, part)
    draw_clocks(screen)
    screen.decoration.drawn()
    if not state.moving:
        _draw_mirror(screen)
    play = dom.element("play")
    play.classList.toggle("face-to-face", screen.face_to_face)
    mark_state(screen)
    for part in play.querySelectorAll(":scope > :not(#bar, #cover)"):
        part.inert = state.phase is Phase.COVERED
    if state.phase is Phase.COVERED:
        dom.focus("#cover button")
    elif had_focus and not dom.find("#play :focus"):
        dom.focus('#spots [tabindex="0"], #controls button')


def mark_state(screen: TableScreen) -> None:
    marks, state = dom.element("play").dataset, screen.sequencer.state
    marks.state, marks.step, marks.viewer = _data_state(screen), state.step, str(state.viewer)


def _data_state(screen: TableScreen) -> str:
    """The words that outside scripts know the phases by."""
    state = screen.sequencer.state
    if state.phase is Phase.COVERED:
        return "covered"
    if state.moving or screen.source.busy:
        return "moving"
    return "over" if screen.ending else "acting" if screen.active else "waiting"


def status(screen: TableScreen) -> str:
    view, moving = screen.table.view, screen.sequencer.state.moving
    if own := screen.decoration.status() or ("" if moving else screen.hints.advice):
        return own
    if view.result:
        return screen.verdict(view.result)
    if prompt := screen.table.status():
        return prompt
    if view.turn is None or (view.chance and moving):
        return ""
    if screen.table.yours:
        return t("common.your_turn")
    thinking = screen.source.players[view.turn].bot and screen.here
    return screen.about("common.thinking" if thinking else "common.turn_of", view.turn)


def draw_clocks(screen: TableScreen) -> None:
    for seat, ms in enumerate(screen.source.clocks() or ()):
        seconds = -(-ms // 1000)
        text = notation(digits(f"{seconds // 60}:{seconds % 60:02}"))
        regions.fill(f"clock-{seat}", h("span.low" if ms < LOW_TIME else "span", text))


def top_bar(screen: TableScreen) -> Child:
    view = screen.table.view
    tools: list[Child] = [screen.decoration.tools()]
    if screen.ending:
        tools.append(tool("result", t("common.result"), partial(result.show, screen), "cup"))
    elif screen.decoration.can_hint and screen.here:
        idle = not screen.hints.available
        tools += [
            tool("undo", t("common.undo"), screen.undo, "undo", disabled=not screen.can_undo),
            tool("hint", t("common.hint"), screen.hints.ask, "hint", disabled=idle),
        ]
    menu = tool("match-menu", t("common.match_menu"), partial(match_menu.show, screen), "menu")
    return bar(
        screen.decoration.title() or title_of(view.game, view.options["variant"]), tools, menu
    )


def _plate(screen: TableScreen, seat: int) -> Node:
    table, source = screen.table, screen.source
    score = table.score(seat) if screen.decoration.scored and not screen.solo else None
    acting = table.view.turn == seat
    badge = h("span.badge", screen.decoration.badge(seat), table.badge(seat))
    return h(
        "div.plate.acting" if acting else "div.plate",
        seat_face(source.players, seat, source.left),
        h("span.who", name_tag(screen.short_name(seat)), badge),
        None if score is None else h("span.score", number(score)),
        h("span.clock", id=f"clock-{seat}", role="timer") if source.clocks() else None,
        id=f"seat-{seat}",
        role="group",
        aria_label=name_of(source.players[: 1 if screen.solo else None], seat, source.left),
        aria_current=acting or None,
    )


def _cover(screen: TableScreen) -> Child:
    seat = screen.sequencer.state.covered_for
    if seat is None:
        return None
    name = screen.name(seat)
    return (
        seat_face(screen.source.players, seat),
        h("h2", t("common.turn_of", name=name)),
        h("p", t("common.pass_device")),
        button("lift", t("common.lift", name=name), screen.sequencer.lift),
        h("p.mistap", t("common.undo_until_lifted")) if screen.can_undo else None,
    )


def spots(screen: TableScreen) -> list[Node]:
    found = screen.table.spots()
    # One stop for Tab; the arrows do the rest.
    stop = next((spot for spot in found if spot.live), found[0] if found else None)
    return [_spot(screen, spot, spot is stop) for spot in found]


def _draw_mirror(screen: TableScreen) -> None:
    dom.element("spots").setAttribute("aria-label", t("common.table"))
    if screen.spots_drawn != (drawn := (*screen.table.spots(), screen.active)):
        screen.spots_drawn = drawn
        regions.fill("spots", spots(screen))
    regions.fill("mirror", [h("li", line) for line in screen.table.mirror()])


def _spot(screen: TableScreen, spot: Spot, tab_stop: bool) -> Node:
    x, y, width, height = spot.box
    return h(
        "button.spot",
        key=f"spot:{spot.key}",
        data_spot=spot.key,
        data_live=spot.live and screen.active,
        aria_label=spot.label,
        aria_pressed=spot.chosen,
        tabindex=0 if tab_stop else -1,
        style=f"left:{x:.0f}px;top:{y:.0f}px;width:{width:.0f}px;height:{height:.0f}px",
        on_click=partial(_tap, screen, spot.key),
    )


def _tap(screen: TableScreen, key: str) -> None:
    if screen.sequencer.state.takes_input:
        screen.table.tap(key)
