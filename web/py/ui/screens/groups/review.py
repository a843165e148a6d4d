"""One of a group's latest matches, in the history's review. Nothing of it is stored."""

from __future__ import annotations

from importlib import import_module

from ....locales import t
from ....match import Match
from ....online.cafe import groups as g
from ....storage.saved import Saved
from ... import router
from ...platform import bundles
from ...play.run import play
from ...widgets.controls import link_button
from .place import Place, answer_to, refusal


async def show(place: Place, number: str) -> None:
    played = next((each for each in place.seen.matches if str(each.number) == number), None)
    found = played and await answer_to(place.client, g.AskRecord(0, place.id, played.number))
    if not (played and isinstance(found, g.MatchRecord)):
        back = link_button("to-group", t("groups.to_group"), place.route, look="primary")
        router.message(t("common.review"), refusal(getattr(found, "reason", "match_gone")), back)
        return
    await bundles.load("history")
    await bundles.load(played.game)
    match = Match.loads(found.record)
    saved = Saved(match.record.id, played.game, played.variant, updated=played.ended)
    decoration = import_module("..history.review", __package__).ReviewDecoration(match, saved)
    await place.while_member(play(decoration))
