"""Who is here, the tables under way, and the ways to start one."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ....engines.core.registry import GAMES
from ....locales import has, listing, own_words, separated, t
from ....match import Player
from ....online.cafe import groups as g
from ....online.cafe.invitation import CafeInvitation, read_cafe_invitation
from ....online.cafe.pace import is_slow
from ....online.invitation import ROUTE
from ....regulars.cast import character
from ....wording.phrases import title_of
from ... import router
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.faces import face
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from . import people
from .place import Place

FEW_AWAY = 8  # faces, with those who are here


def is_known(played: g.GroupTable | g.PlayedMatch) -> bool:
    """A later café may have games that this release lacks."""
    return played.game in GAMES and has(f"{played.game}.variant.{played.variant}")


def company(place: Place) -> Child:
    members = place.members
    here = sum(each.here for each in members)
    faces = [
        h(
            "li" if each.here else "li.away",
            place.face(each.number),
            h("bdi", each.name),
            data_here=each.here,
        )
        for each in members[: max(here, FEW_AWAY)]
    ]
    if len(members) == 1:
        words = t("groups.alone")
        act = button("invite-first", t("groups.invite"), partial(people.invite, place), "share")
    else:
        words = t("groups.here", here=here, all=len(members))
        act = button("call", t("groups.call"), partial(_call, place), "bell")
    return h("div.group-sign.hall", h("ul.faces", faces), h("div", h("p", words), act))


async def _call(place: Place) -> None:
    answer = await place.ask(g.CallMembers(0, place.id))
    if isinstance(answer, g.Called):
        reached = answer.members
        sheets.toast(t("groups.called", count=reached) if reached else t("groups.called_nobody"))


def under_way(place: Place) -> Child:
    known = sorted(filter(is_known, place.seen.tables), key=lambda each: each.table)
    cards = [_table(place, each) for each in known]
    listed = h("ul.group-tables", cards) if cards else h("p.empty", t("groups.no_tables"))
    return h("h2", t("groups.tables")), listed


def _table(place: Place, table: g.GroupTable) -> Child:
    me, invitation = place.seen.me, CafeInvitation(table.table, table.game)
    free = table.stage != "playing" and g.Sitter(0, 0) in table.seats
    seated = g.Sitter(me, 0) in table.seats

    def go(key: str, symbol: str, watching: bool, look: str = "") -> Child:
        act = partial(_go, place, invitation, watching)
        return button(f"{key}:{table.table}", t(f"groups.{key}"), act, symbol, look)

    if seated:
        ways: Child = go("return", "", False, "primary")
    elif table.locked and me not in table.watchers:
        ways = h("p.notice", icon("lock"), t("groups.locked"))
    else:
        ways = go("sit", "person", False, "primary") if free else None, go("watch", "eye", True)
    stage = "free" if free and table.stage == "lobby" else table.stage
    notes = [t(f"groups.stage.{stage}")] if has(f"groups.stage.{stage}") else []
    notes += [t("groups.slow")] * is_slow(table.timer)
    watchers = listing(own_words(place.name(each)) for each in table.watchers)
    return h(
        "li.card",
        h(
            "header",
            h("b", title_of(table.game, table.variant)),
            h("span.faint", separated(*notes)),
        ),
        h("div.around", h(f"span.art.{table.game}"), _seats(place, table.seats)),
        h("p.faint", t("groups.watching", names=watchers)) if watchers else None,
        h("div.buttons", ways),
        data_state=table.stage,
    )


def _seats(place: Place, sitters: Sequence[g.Sitter]) -> Child:
    players = [Player("", 0 if each.member else each.bot) for each in sitters]
    return [_seat(place, each, character(players, seat)) for seat, each in enumerate(sitters)]


def _seat(place: Place, sitter: g.Sitter, who: str | None) -> Child:
    if sitter.member:
        return h("div.sitter", place.face(sitter.member), h("bdi", place.name(sitter.member)))
    if who:
        return h("div.sitter", face(who), h("bdi", t(f"regulars.{who}.name")))
    return h("div.sitter.free", h("span.avatar", icon("plus")), h("bdi", t("groups.free_seat")))


async def let_in(place: Place, invitation: CafeInvitation, watching: bool) -> str:
    """The table's route, or blank if the player has been told why not."""
    accepted = await place.ask(place.client.go_to(invitation.room, watching))
    return ROUTE + invitation.code() if accepted else ""


async def _go(place: Place, invitation: CafeInvitation, watching: bool) -> None:
    if route := await let_in(place, invitation, watching):
        router.go(route)


def ask_where(place: Place, code: str) -> None:
    """For a member who came by a table's own link. Raises RecordError."""
    invitation = read_cafe_invitation(code)
    sit = button(
        "sit", t("groups.sit"), partial(_go, place, invitation, False), "person", "primary"
    )
    watch = button("watch", t("groups.watch"), partial(_go, place, invitation, True), "eye")
    about = h("p", t("groups.sit_or_watch"))
    sheets.show(t(f"{invitation.game}.name"), about, h("div.buttons", sit, watch), name="where")


def game_picks(place: Place, after: str = "") -> Child:
    def pick(game: str) -> Child:
        face = h(f"span.art.{game}"), h("span", t(f"{game}.name"))
        route = f"{place.route}/{game}/{after}".rstrip("/")
        return h("li", h("a.game", face, href=route, key=f"new:{game}"))

    return h("ul.game-picks", map(pick, GAMES))


def new_table(place: Place) -> Child:
    return h("h2", t("groups.open_table")), game_picks(place)
