"""A playing card's name, for 51's table and its coach."""

from . import digits, has, t


def card(name: str) -> str:
    if name == "JK":
        return t("fifty_one.joker")
    key = f"fifty_one.rank.{name[0]}"
    rank = t(key) if has(key) else digits(name[0])
    return t("fifty_one.card", rank=rank, suit=t(f"fifty_one.suit.{name[1]}"))
