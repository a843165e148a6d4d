"""A whole turn as text: `24/18 13/11`, `bar/22*`, `13/7*/1`, `6/off(2)`, `pass`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..core import IllegalAction
from .board import BAR, OFF, Board, Dice, Hop, to_play, without
from .movement import Movement, Plays, length

PASS = "pass"
NAMES = ("off", *map(str, range(1, BAR)), "bar")

Leg = tuple[int, int]  # one checker's way between two places that the text names

_PLACES = {name: place for place, name in enumerate(NAMES)}
_PLACES.update({"0": OFF, "o": OFF, "25": BAR, "b": BAR})
_PATH = re.compile(r"([^()]+?)(?:\(([1-4])\)(\*?))?")
_DIGITS = str.maketrans("٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹-,،", "0123456789" * 2 + "/  ")
_LOOSE = re.compile(r" ?/ ?| (?=[(*])")


def write(before: Board, after: Board, hops: Sequence[Hop]) -> str:
    """One checker's hops are joined. A star marks each checker that was hit, or is left pinned."""
    pinned = after.their_pinned & ~before.their_pinned
    struck = {
        hop.target
        for hop in hops
        if hop.effect and (not after.theirs[BAR - hop.target] or pinned >> (BAR - hop.target) & 1)
    }
    paths: list[list[int]] = []
    for source, target, _, _ in sorted(hops, reverse=True):
        path = next((path for path in paths if path[-1] == source), None)
        if path is None:
            paths.append([source, target])
        elif source in struck and not any(
            other[-1] == source for other in paths if other is not path
        ):
            path.append(target)
        else:
            path[-1] = target
    words = []
    for at, path in enumerate(paths):
        if path not in paths[:at]:
            stops = "".join(f"/{NAMES[place]}{'*' * (place in struck)}" for place in path[1:])
            count = paths.count(path)
            words.append(NAMES[path[0]] + stops + (f"({count})" if count > 1 else ""))
            struck.difference_update(path[1:])
    return " ".join(words) or PASS


def plain(text: str) -> str:
    """What people type, in the letters, digits and spacing that `read` takes."""
    spaced = " ".join(text.lower().translate(_DIGITS).split())
    return _LOOSE.sub(lambda found: found[0].strip(), spaced)


def read(movement: Movement, board: Board, roll: Dice, text: str) -> tuple[Board, tuple[Hop, ...]]:
    """The outcome of a legal turn, and its hops. Of several routes, one with no hit is taken."""
    legs, dice = _legs(board, text), to_play(roll)
    if len(dice) == 4:
        # Split into single hops: in 31, a later hop may be the runner's, which must go first.
        die = dice[0]
        legs = tuple((at, max(at - die, to)) for start, to in legs for at in range(start, to, -die))
    refusals: list[tuple[int, IllegalAction]] = []
    ways: Plays = {}
    for after, hops in _ways(movement, board, legs, dice, (), refusals):
        if len(hops) == 4:
            return after, hops
        if after not in ways or len(hops) > len(ways[after]):
            ways[after] = hops
    if not ways:
        raise max(refusals, key=lambda each: each[0])[1]
    # Only a turn that leaves dice unspent needs all the others listed.
    if all(len(hops) < len(dice) for hops in ways.values()):
        legal = movement.plays(board, roll)
        if not any(after in legal for after in ways):
            raise _too_little(legal, ways)
        ways = {after: hops for after, hops in ways.items() if after in legal}
    else:
        ways = {after: hops for after, hops in ways.items() if len(hops) == len(dice)}
    first, *others = sorted(ways, key=lambda after: after.theirs[BAR])
    if others and others[0].theirs[BAR] == first.theirs[BAR]:
        raise IllegalAction("choose_hit")
    return first, ways[first]


def _legs(board: Board, text: str) -> tuple[Leg, ...]:
    if text == PASS:
        return ()
    legs: list[Leg] = []
    starred = []
    for word in text.split(" "):
        found = _PATH.fullmatch(word)
        stops = (found[1] + (found[3] or "")).split("/") if found else []
        places = [_PLACES.get(stop.removesuffix("*"), -1) for stop in stops]
        if not found or len(places) < 2 or -1 in places:
            raise IllegalAction("unreadable")
        legs += list(zip(places, places[1:])) * int(found[2] or 1)
        starred += [place for place, stop in zip(places[1:], stops[1:]) if stop.endswith("*")]
    if any(source <= target for source, target in legs):
        raise IllegalAction("backwards")
    if len(legs) > 4:
        raise IllegalAction("wrong_dice")
    for place in starred:
        if place == OFF or not board.theirs[BAR - place]:
            raise IllegalAction("nothing_to_hit", point=place)
    return tuple(sorted(legs, reverse=True))


def _ways(
    movement: Movement,
    board: Board,
    legs: tuple[Leg, ...],
    dice: Dice,
    hops: tuple[Hop, ...],
    refusals: list[tuple[int, IllegalAction]],
) -> Iterator[tuple[Board, tuple[Hop, ...]]]:
    """Every order of hops that covers the legs. Each dead end is noted in `refusals`."""
    if not legs:
        yield board, hops
    elif not _payable(legs, dice):
        refusals.append((-1, IllegalAction("wrong_dice")))
        return
    for at, (source, target) in enumerate(legs):
        for die in dict.fromkeys(dice) if (source, target) not in legs[:at] else ():
            reached = max(source - die, OFF)
            rest = (*legs[:at], *([(reached, target)] * (reached > target)), *legs[at + 1 :])
            if reached < target:
                continue
            reason = movement.refusal(board, source, die)
            if not reason:
                hop = movement.hop(board, source, die)
                after = movement.moved(board, hop)
                yield from _ways(movement, after, rest, without(dice, die), (*hops, hop), refusals)
            elif _payable(rest, without(dice, die)):
                point = reached if reason == "point_closed" else source
                refusals.append((len(hops), IllegalAction(reason, point=point)))


def _payable(legs: tuple[Leg, ...], dice: Dice) -> bool:
    """Whether the dice match the distances, whatever stands on the board."""
    if not legs:
        return True
    (source, target), rest = legs[0], legs[1:]
    for die in dict.fromkeys(dice):
        reached = max(source - die, OFF)
        further = rest if reached == target else ((reached, target), *rest)
        if reached >= target and _payable(further, without(dice, die)):
            return True
    return False


def _too_little(legal: Plays, ways: Plays) -> IllegalAction:
    played, due = max(map(len, ways.values())), length(legal)
    if not played:
        return IllegalAction("must_move")
    if played < due:
        return IllegalAction("must_play_more", count=due)
    return IllegalAction("must_play_higher", die=next(iter(legal.values()))[0].die)


# For links, each of these pieces of text is packed as one byte from 128 up.
_TOKENS = [
    *(f"{space}{name}/" for name in NAMES[1:] for space in (" ", "")),
    *(f"{name}{star}" for name in NAMES[:BAR] for star in ("*", "")),
    *("(2)", "(3)", "(4)", PASS),
]
_TOKEN = re.compile("|".join(map(re.escape, sorted(_TOKENS, key=len, reverse=True))))
_CODES = {token: chr(128 + at) for at, token in enumerate(_TOKENS)}


def pack(action: str) -> bytes:
    return _TOKEN.sub(lambda found: _CODES[found[0]], action).encode("latin-1")


def unpack(packed: bytes) -> str:
    if max(packed, default=0) >= 128 + len(_TOKENS):
        raise ValueError("not a packed turn")
    return "".join(chr(byte) if byte < 128 else _TOKENS[byte - 128] for byte in packed)
