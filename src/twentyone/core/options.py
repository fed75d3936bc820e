"""Options, declared once on a dataclass. Files, flags and the settings form all read that declaration."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from msgspec import Struct

from twentyone.core.cards import DECK, Card, check_supply
from twentyone.core.errors import Refusal, quote, suggest
from twentyone.core.shapes import plain

Value: TypeAlias = bool | int | str
T = TypeVar("T", bound=str | int)

_YES_NO = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_RATIO = re.compile(r"([0-9]{1,4}) *(?::|to) *([0-9]{1,4})")
_BETWEEN_ODDS = re.compile(r"(?:to|[\s/,;:，、]|(?<![/,;:])[-–])+")


class _Kind(Struct, frozen=True, tag_field="kind", tag=str.lower):
    """The values that an option takes. The set-up form is sent its fields, and its class's name as `kind`."""


class Flag(_Kind, frozen=True):
    def read(self, name: str, given: object) -> bool:
        value = _YES_NO.get(given.strip().lower()) if isinstance(given, str) else plain(given)
        if not isinstance(value, bool):
            raise Refusal("refusal.option.flag", name=name, value=quote(given))
        return value


class Whole(_Kind, frozen=True):
    least: int
    most: int

    def read(self, name: str, given: object) -> int:
        digits = re.fullmatch(r"([0-9]{1,12})(\.0*)?", quote(given).strip())
        if digits is None or not self.least <= int(digits[1]) <= self.most:
            raise Refusal("refusal.option.whole", name=name, value=quote(given), least=self.least, most=self.most)
        return int(digits[1])


class Choice(_Kind, Generic[T], frozen=True):
    choices: tuple[T, ...]

    def read(self, name: str, given: object) -> T:
        typed = given.strip().lower().replace("–", "-") if isinstance(given, str) else None
        for choice in self.choices:
            if typed == str(choice).lower() or (given == choice and not isinstance(plain(given), bool)):
                return choice
        raise Refusal("refusal.option.choice", name=name, value=quote(given), choices=tuple(map(str, self.choices)))


class Ratio(_Kind, frozen=True):
    def read(self, name: str, given: object) -> str:
        found = _RATIO.fullmatch(given.strip()) if isinstance(given, str) else None
        if found is None or not int(found[1]) >= int(found[2]) >= 1:
            raise Refusal("refusal.option.ratio", name=name, value=quote(given))
        return f"{int(found[1])}:{int(found[2])}"


class Odds(_Kind, frozen=True):
    """A pay table, such as `30/10/5`: what each winning hand pays to 1, best first. Or else `word`."""

    word: str
    examples: tuple[str, ...]
    """Common pay tables. Any other has as many odds as these."""
    most: int = 1000

    def read(self, name: str, given: object) -> str:
        given = plain(given)
        typed = "/".join(map(quote, given)) if isinstance(given, list | tuple) else given
        typed = typed.strip().lower() if isinstance(typed, str) else ""
        if typed == self.word:
            return typed
        odds, count = _BETWEEN_ODDS.split(typed), len(self.split(self.examples[0]))
        if odds[1::2] == ["1"] * count:  # As on a felt: 30:1, 10:1, 5:1.
            odds = odds[::2]
        if len(odds) != count or not all(re.fullmatch("[0-9]{1,9}", n) and 1 <= int(n) <= self.most for n in odds):
            wanted = {"word": self.word, "example": self.examples[0]}
            raise Refusal("refusal.option.odds", name=name, value=quote(given), count=count, most=self.most, **wanted)
        return "/".join(str(int(each)) for each in odds)

    @staticmethod
    def split(value: str) -> tuple[int, ...]:
        """The odds in a value that `read` returned. The word has none."""
        return tuple(int(each) for each in value.split("/") if each.isdigit())


Kind: TypeAlias = Flag | Whole | Choice[Any] | Ratio | Odds


def option(default: Value, kind: Kind, group: str = "other", **needs: Iterable[Value]) -> Any:
    """Declare an option, and the `group` that a form puts it in.

    It can matter only while each option named in `needs` has one of the values given for it.
    """
    metadata = {"kind": kind, "group": group, "needs": {name: tuple(values) for name, values in needs.items()}}
    return field(default=default, metadata=metadata)


@dataclass(frozen=True, kw_only=True)
class Options:
    """A set of options that is valid from the moment it exists."""

    def __post_init__(self) -> None:
        for name, kind in self.kinds().items():
            object.__setattr__(self, name, kind.read(name, getattr(self, name)))

    @classmethod
    @cache
    def kinds(cls) -> dict[str, Kind]:
        return {each.name: each.metadata["kind"] for each in fields(cls) if "kind" in each.metadata}

    @classmethod
    @cache
    def groups(cls) -> dict[str, str]:
        return {each.name: each.metadata["group"] for each in fields(cls) if "kind" in each.metadata}

    @classmethod
    def needs(cls) -> dict[str, dict[str, tuple[Value, ...]]]:
        return {each.name: each.metadata["needs"] for each in fields(cls) if each.metadata.get("needs")}

    def matters(self, name: str) -> bool:
        """False if the other options leave this one with no effect."""
        return all(getattr(self, other) in values for other, values in self.needs().get(name, {}).items())

    def options(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.kinds()}

    def changed(self, changes: Mapping[str, object]) -> Self:
        known = self.kinds()
        for name in changes:
            if name not in known:
                raise Refusal("refusal.option.unknown", name=quote(name), mend=suggest(name, known))
        return replace(self, **changes) if changes else self

    def differences(self, base: Self) -> dict[str, Value]:
        """The options whose value here is not `base`'s."""
        return {name: value for name, value in self.options().items() if value != getattr(base, name)}


@dataclass(frozen=True, kw_only=True)
class Rules(Options):
    """One game's options, and the preset that they started from."""

    game: ClassVar[str]
    PRESETS: ClassVar[Mapping[str, Mapping[str, Value]]]
    """Where each preset differs from the defaults."""

    preset: str = field(compare=False)
    decks: int

    @classmethod
    @cache
    def from_preset(cls, name: str) -> Self:
        return cls(preset=name, **cls.PRESETS[name])  # type: ignore[arg-type]

    @property
    def most_people(self) -> int:
        raise NotImplementedError

    @property
    def deck_cards(self) -> tuple[Card, ...]:
        """The cards of one deck."""
        return DECK

    @property
    def shoe_cards(self) -> tuple[Card, ...]:
        """The cards of all the decks, unshuffled."""
        return self.deck_cards * self.decks

    def check_supply(self, cards: Iterable[Card]) -> None:
        """Refuse cards that the shoe cannot hold."""
        check_supply(cards, self.deck_cards, self.decks)

    def house_rules(self) -> dict[str, Value]:
        """The options that differ from the preset."""
        return self.differences(self.from_preset(self.preset))
