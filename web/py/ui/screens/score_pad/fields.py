"""The choice of a game, a way of playing it, its length and its people. An evening has them too."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import partial

from ....locales import has, number, own_words, t
from ....match import Player
from ....score_pad.scoring import Scoring
from ...widgets.controls import button, choices
from ...widgets.markup import Child, Handler, Node, h
from ...widgets.names import avatar


def game_field(
    label: str, games: Iterable[str], chosen: Collection[str], choose: Callable[[str], object]
) -> Child:
    def tile(game: str) -> Child:
        face = h(f"span.art.{game}"), h("b", t(f"{game}.name"))
        return button(f"game:{game}", face, partial(choose, game), aria_pressed=game in chosen)

    return h("div.game-tiles", map(tile, games), role="group", aria_label=label)


def variant_field(
    game: str, variants: Collection[str], chosen: str, choose: Callable[[str], object]
) -> Child:
    offered = [(each, t(f"{game}.variant.{each}")) for each in variants]
    field = choices(f"variant:{game}", t("common.variant"), offered, chosen, choose)
    return field if len(offered) > 1 else None


def goal_field(scoring: Scoring, chosen: int, choose: Callable[[int], object]) -> Child:
    option = f"{scoring.game}.option.{scoring.option}"
    offered = [
        (goal, t(f"{option}.{goal}") if has(f"{option}.{goal}") else number(goal))
        for goal in scoring.goals
    ]
    return choices(f"goal:{scoring.game}", t(option), offered, chosen, choose)


def person_chip(key: str, name: str, tap: Handler, pressed: bool, mark: Child = None) -> Node:
    label = avatar(Player(name), 0), h("span", own_words(name)), mark
    return button(f"{key}:{name}", label, tap, aria_pressed=pressed)
