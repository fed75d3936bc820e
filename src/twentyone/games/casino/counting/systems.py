"""A way of counting cards, and of betting and playing by the count."""

import math
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from twentyone.core.cards import ACE, DECK, SPANISH_DECK, TEN, Card, rank_of
from twentyone.core.chips import CHIP
from twentyone.core.errors import Refusal
from twentyone.games.casino.charts.chart import Row, rows_of
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.vocabulary.moves import PRECEDENCE
from twentyone.text import Message, say


class System(NamedTuple):
    name: str
    tags: tuple[float, ...]
    """For A, 2, ... 9, T."""


SYSTEMS = {
    "hi-lo": System("Hi-Lo", (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)),
    "ko": System("KO", (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1)),
    "hi-opt-i": System("Hi-Opt I", (0, 0, 1, 1, 1, 1, 0, 0, 0, -1)),
    "hi-opt-ii": System("Hi-Opt II", (0, 1, 1, 2, 2, 1, 1, 0, 0, -2)),
    "omega-ii": System("Omega II", (0, 1, 1, 2, 2, 2, 1, 0, -1, -2)),
    "zen": System("Zen", (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2)),
    "halves": System("Halves", (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1)),
}
COUNT_NAMES = {
    "none": "running count",
    "floor": "floored true count",
    "truncate": "truncated true count",
    "round": "rounded true count",
}
CONVERSIONS = tuple(COUNT_NAMES)
"""How the true count is made whole. With `none`, the running count is used."""
DECKS_LEFT = ("exact", "half")
"""How the decks left are judged for a true count: to the card, or to the nearest half deck."""
MOST_COUNT = 50
"""Counts further from 0 are taken as this."""
ACES_IN_DECK = 4


class Play(NamedTuple):
    """An index play: a move that replaces the chart's from the count `border` up, or else `below` it."""

    row: Row
    up: int
    verb: str
    border: int
    below: bool = False
    otherwise: str | None = None
    """The move on the other side of the border. With None, that is the chart's."""

    def __str__(self) -> str:
        """As a counting file has it."""
        index = f"{'below' if self.below else 'from'} {self.border}"
        return f"{self.row} v {rank_of(self.up)}: {self.verb} {index}" + f", else {self.otherwise}" * bool(
            self.otherwise
        )

    def departure(self, charted: Collection[str]) -> tuple[str, bool]:
        """The protocol's `verb` and `below`: a surrender, or else the move that a cell of these verbs lacks."""
        if self.otherwise and self.verb in charted and self.verb != "surrender":
            return self.otherwise, not self.below
        return self.verb, self.below


def system_named(name: str) -> System | None:
    """A system as people spell it: `Hi Lo`, `high-low`, `Hi-Opt 2`, `Wong Halves` or `Zen Count`."""

    def plain(text: str) -> str:
        text = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).lower()).replace("1", "i").replace("2", "ii")
        text = re.sub(r"^the|^wong|count$|system$", "", text).replace("highlow", "hilo")
        return text.replace("knockout", "ko")

    return next((system for key, system in SYSTEMS.items() if plain(key) == plain(name)), None)


def imbalance(tags: Sequence[Fraction], deck: Sequence[Card] = DECK) -> Fraction:
    """Return the sum of a whole deck's tags, which is 0 for a system that is balanced on it."""
    return sum((tags[card.value - 1] for card in deck), Fraction())


def usual_conversion(tags: Sequence[Fraction], deck: Sequence[Card] = DECK) -> str:
    """Tags that are balanced on this deck, or on the standard one, go by a true count."""
    return "none" if imbalance(tags) and imbalance(tags, deck) else "floor"


def signed_count(count: float | Fraction) -> str:
    return f"{float(count):+g}".replace("-", "\N{MINUS SIGN}") if count else "0"


@dataclass(frozen=True, kw_only=True)
class Counting:
    name: str
    tags: tuple[Fraction, ...]
    conversion: str
    conversion_follows_deck: bool = field(default=False, compare=False)
    """Whether the file leaves `conversion` to its default, which `under` settles."""
    decks_left: str = "exact"
    start: Fraction | None = None
    bets: Mapping[int, int] = field(default_factory=lambda: {0: CHIP})
    """Hundredths of a chip on each box, from each count up. The lowest count's also holds below it."""
    boxes: Mapping[int, int] = field(default_factory=dict)
    """For each count of `bets` that has more than one."""
    side_count: str | None = None
    """`ace`, if bets go by the count as corrected for the aces that are left."""
    enter: int | None = None
    """A fresh shoe is watched until the betting count reaches this."""
    leave: int | None = None
    """Below this betting count one goes to a fresh shoe."""
    insurance: int | None = None
    plays: tuple[Play, ...] = ()
    rules: CasinoRules | None = None
    penetration: float | None = None
    """With `rules`, the game that the plays and bets were made for, where the file names it."""

    def under(self, rules: CasinoRules) -> "Counting":
        """With these rules as its own."""
        conversion = usual_conversion(self.tags, rules.deck_cards) if self.conversion_follows_deck else self.conversion
        settled = replace(self, rules=rules, conversion=conversion, conversion_follows_deck=False)
        if settled.enters(fresh := settled.fresh_count(rules)) and settled.leaves(rules, fresh, entered=True):
            raise Refusal("refusal.counting.always_leaves", leave=str(self.leave), fresh=str(fresh))
        return settled

    @property
    def has_bets(self) -> bool:
        """Whether the file has bets of its own."""
        return self.bets != {0: CHIP} or bool(self.boxes)

    @property
    def is_flat(self) -> bool:
        """Whether every round has the same stake."""
        return len(set(map(self.stake, self.bets))) == 1 and not self.hops

    @property
    def hops(self) -> bool:
        """Whether shoes are entered or left by the count."""
        return self.enter is not None or self.leave is not None

    def stated_conversion(self) -> str | None:
        """What a file must give as `true_count`, so as to mean the same on any deck. None if it need give none."""
        usual = {usual_conversion(self.tags, deck) for deck in (DECK, SPANISH_DECK)}
        return None if self.conversion_follows_deck or usual == {self.conversion} else self.conversion

    def first_count(self, rules: CasinoRules) -> Fraction:
        """The running count of a fresh shoe. KO's usual 4 − 4 × decks is one case of it.

        For a true count the shoe ends at 0. The running count is then minus the sum of the unseen cards' tags, at
        any depth and on any deck.
        """
        if self.start is not None:
            return self.start
        return -imbalance(self.tags, rules.deck_cards) * (rules.decks - (self.conversion == "none"))

    def judged_unseen(self, rules: CasinoRules, unseen: int) -> int:
        """The number of cards that the true count is taken over. It is never 0."""
        step = len(rules.deck_cards) // 2 if self.decks_left == "half" else 1
        return max((unseen + step // 2) // step, 1) * step

    def running_count(self, rules: CasinoRules, unseen: Sequence[int]) -> Fraction:
        """`unseen` is how many cards of each value, from the ace to the ten, have not been shown."""
        left = sum(tag * cards for tag, cards in zip(self.tags, unseen, strict=True))
        return self.first_count(rules) + imbalance(self.tags, rules.deck_cards) * rules.decks - left

    def explain_deck(self, rules: CasinoRules) -> list[Message]:
        """What a Spanish deck does to the count. Nothing for a standard one."""
        if rules.deck_cards == DECK:
            return []
        per_deck = imbalance(self.tags, rules.deck_cards)
        said = [say("counting.deck.sum", cards=len(rules.deck_cards), sum=signed_count(per_deck))]
        if per_deck and self.conversion != "none" and self.first_count(rules) == -per_deck * rules.decks:
            counts = {"start": self.first_count(rules), "fresh": -per_deck}
            said.append(say("counting.deck.start", **{name: signed_count(each) for name, each in counts.items()}))
        return said

    def explain_betting(self, rules: CasinoRules) -> list[Message]:
        """The side count, entering and leaving, in words."""
        said = []
        if self.ace_weight:
            said.append(say("counting.betting.aces", weight=f"{float(self.ace_weight):g}"))
        if self.enter is not None:
            said.append(say("counting.betting.enter", count=signed_count(self.enter)))
        if self.leave is not None:
            when = "leave" if self.leaves(rules, self.leave - 1, entered=False) else "leave_once_in"
            said.append(say(f"counting.betting.{when}", count=signed_count(self.leave)))
        return said

    def converted(self, rules: CasinoRules, running: Fraction, unseen: int) -> int:
        """The whole count that plays and insurance go by."""
        if self.conversion != "none":
            running *= Fraction(len(rules.deck_cards), self.judged_unseen(rules, unseen))
        if self.conversion == "round":
            running += Fraction(1 if running > 0 else -1, 2)
        whole = int(running) if self.conversion in ("truncate", "round") else math.floor(running)
        return max(-MOST_COUNT, min(whole, MOST_COUNT))

    @property
    def ace_weight(self) -> Fraction:
        """What each surplus ace adds to the running count for betting, so that an ace counts as a ten does."""
        return self.tags[ACE - 1] - self.tags[TEN - 1] if self.side_count else Fraction()

    def betting_count(self, rules: CasinoRules, running: Fraction, unseen: int, aces_left: int) -> int:
        """The whole count that bets, entering and leaving go by."""
        usual_aces = Fraction(ACES_IN_DECK * self.judged_unseen(rules, unseen), len(rules.deck_cards))
        return self.converted(rules, running + self.ace_weight * (aces_left - usual_aces), unseen)

    def fresh_count(self, rules: CasinoRules) -> int:
        return self.converted(rules, self.first_count(rules), len(rules.deck_cards) * rules.decks)

    def enters(self, count: int) -> bool:
        """Whether one who is watching starts to bet at this betting count."""
        return self.enter is None or count >= self.enter

    def leaves(self, rules: CasinoRules, count: int, entered: bool) -> bool:
        """Whether to go to a fresh shoe before a deal. A `leave` above a fresh shoe's count waits for one to enter."""
        return self.leave is not None and count < self.leave and (entered or self.leave <= self.fresh_count(rules))

    def require_informative(self) -> None:
        if len(set(self.tags)) == 1:
            raise Refusal("refusal.counting.same_tags")

    def bet(self, count: int) -> int:
        return self.bets[self._step(count)]

    def boxes_at(self, count: int) -> int:
        return self.boxes.get(self._step(count), 1) if self.bet(count) else 1

    def stake(self, count: int) -> int:
        """On all boxes together."""
        return self.bet(count) * self.boxes_at(count)

    def _step(self, count: int) -> int:
        return max((least for least in self.bets if least <= count), default=min(self.bets))

    def move(self, values: Sequence[int], up: int, legal: Collection[str], count: int, charted: str) -> str:
        """Return the move of the index play that decides, or else `charted`, the chart's move."""
        return self.decide(values, up, legal, count, charted)[0]

    def decide(
        self, values: Sequence[int], up: int, legal: Collection[str], count: int, charted: str
    ) -> tuple[str, int | None]:
        """Return the move, and the place in `plays` of the play that makes it, if one does.

        Of those that apply, a pair's goes before its total's, and then the move that a player considers first.
        """
        rows = [row for row in rows_of(values) if row.kind == "pair" or charted != "split"]
        offers = [
            (verb, place, play)
            for place, play in enumerate(self.plays)
            if play.up == up and play.row in rows and play.verb in legal
            if (verb := play.verb if (count < play.border) == play.below else play.otherwise) and verb in legal
        ]
        surrenders = [verb == "surrender" for verb, _, play in offers if "surrender" in (verb, play.verb)]
        ranked = []
        for verb, place, play in offers:
            # Published indices for standing, as on 16 against a ten, are for hands that do not surrender.
            yields = verb not in (play.verb, "surrender") or (verb == "stand" and not play.below)
            if not (yields and any(surrenders or [charted == "surrender"])):
                order = PRECEDENCE.index(verb) if verb in PRECEDENCE else len(PRECEDENCE)
                ranked.append((verb not in (play.verb, *PRECEDENCE), play.row.kind != "pair", order, place, verb))
        *_, decider, verb = min(ranked) if ranked else (None, charted)
        return verb, decider
