"""The rules card: the game as this table plays it, made from its actual options."""

from collections.abc import Iterable

from msgspec import Struct

from twentyone.text import Message, Param, say


class Special(Struct):
    cards: str
    """An example."""
    name: Message
    pays: Message


class Section(Struct):
    title: Message
    lines: list[Message]
    specials: list[Special]


def card_line(code: str, /, **params: Param) -> Message:
    return say(f"card.{code}", **params)


def card_section(title: str, *lines: Message | None, specials: Iterable[Special] = ()) -> Section:
    return Section(card_line(f"title.{title}"), [each for each in lines if each is not None], list(specials))
