"""What `analyze` and `advise` give for Ban-Luck, with their reports."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from twentyone.compute.notebook import Reported
from twentyone.compute.report import Report, name_of
from twentyone.core.options import Value
from twentyone.games.banluck.engine.rules import BUST, KINDS, BanLuckRules
from twentyone.games.banluck.solver import wording

ENDINGS = {kind.name: kind.title for kind in KINDS if kind is not BUST} | {BUST.name: BUST.title, "escape": "Escape"}
"""Each ending's title, in the order of the report, where "Other bust" must follow the busts that have names."""


@dataclass(frozen=True, kw_only=True)
class BanLuckResult(Reported):
    game: Literal["banluck"] = "banluck"
    rules: BanLuckRules
    players: int
    """The banker is not counted."""

    @property
    def approximate(self) -> bool:
        """Figures are exact one on one. At a larger table they leave out how the players' cards affect each other."""
        return self.players > 1

    def to_json(self) -> dict[str, Any]:
        # The round trip turns tuples into lists.
        return {**json.loads(json.dumps(asdict(self))), "approximate": self.approximate}

    def _begin(self, report: Report) -> None:
        report.heading(name_of(self.rules), wording.setting(self.rules, self.players))


@dataclass(frozen=True, kw_only=True)
class BanLuckRuleValue:
    option: str
    value: Value
    player_ev: float
    """With this one option changed, and both sides adapting."""
    change: float

    def row(self, rules: BanLuckRules) -> tuple[str, ...]:
        values = (str(value).lower() for value in (rules.options()[self.option], self.value))
        return self.option, *values, f"{self.player_ev:+z.2%}", f"{self.change:+z.2%}"


@dataclass(frozen=True, kw_only=True)
class BanLuckTableSize:
    players: int
    player_ev: float


@dataclass(frozen=True, kw_only=True)
class BanLuckAnalysis(BanLuckResult):
    player_ev: float
    """A seat's expected result per unit of stake. Below zero, the rules favour the banker."""
    exploitability: float
    """What the two sides could gain, added together, if each made its best response to the other's play."""
    banker_stands_on: int | None
    player_odds: Mapping[str, float]
    """By kind of hand, and `escape`: the share of rounds in which a player ends so."""
    banker_odds: Mapping[str, float]
    """The share of rounds in which a player's bet meets such a hand of the banker's."""
    rule_values: tuple[BanLuckRuleValue, ...] | None
    """On request; the largest change first."""
    table_sizes: tuple[BanLuckTableSize, ...] | None
    """On request; some smaller tables, and then this one."""

    def write(self, report: Report) -> None:
        self._begin(report)
        edge = wording.edge(self.player_ev, self.approximate)
        if self.banker_stands_on is None:
            report.line(f"With best play on both sides, {edge}.", "bold")
            gain = "less than 0.0001%" if self.exploitability < 1e-6 else f"{self.exploitability:.4%}"
            check = f"By any change of play, the two sides together could gain {gain} (the exploitability)."
        else:
            habit = f"a banker who always stands on {self.banker_stands_on}"
            report.line(f"With the best reply to {habit}, {edge}.", "bold")
            check = f"The banker could take back {self.exploitability:.2%} by the best reply to that player."
        chips = abs(100 * self.player_ev)
        amount = f"about {chips:.1f}" if self.approximate else f"{chips:.2f}"
        verb = "wins" if self.player_ev > 0 else "loses"
        report.line(f"On average, a player {verb} {amount} chips of every 100 staked.")
        report.line(check)
        if self.approximate:
            report.line(wording.APPROXIMATION)
        roughly = " (approximate)" * self.approximate
        endings = (
            (name, *_odds(self.player_odds[ending]), *_odds(self.banker_odds[ending]))
            for ending, name in ENDINGS.items()
            if ending in self.player_odds
        )
        report.table(f"How often a round brings each ending{roughly}", ("Ending", "Player", "", "Banker", ""), endings)
        if self.table_sizes is not None:
            sizes = (
                (str(size.players), f"{'about ' * (size.players > 1)}{-size.player_ev:+z.2%}")
                for size in self.table_sizes
            )
            report.table("The banker's edge by table size", ("Players", "On each bet"), sizes)
        elif self.banker_stands_on is None and self.rule_values is None:
            report.hint("\nAdd --players 9 for the edge by table size, or --rule-values for what each rule is worth.")
        if self.rule_values is not None:
            headings = ("Option", "Here", "Changed to", "Player's gain", "Change")
            rows = (rule.row(self.rules) for rule in self.rule_values)
            report.table(f"What each house rule is worth, changed alone{roughly}", headings, rows)


@dataclass(frozen=True, kw_only=True)
class BanLuckAdvice(BanLuckResult):
    hand: str
    total: int
    facing: tuple[int, ...] | None
    """For the banker: how many cards each unsettled player holds."""
    stakes: tuple[float, ...] | None
    best: str
    ev: Mapping[str, float]
    """Each legal move's value to the side that moves, per unit of the stakes in play."""
    mix: Mapping[str, float]
    opens: tuple[int, ...]
    """The places in `facing` of the players whom `open` means."""
    look_ev: Mapping[str, float] | None
    """If the banker could escape with these two cards before the players act: that choice's values."""
    look_mix: Mapping[str, float] | None

    def write(self, report: Report) -> None:
        self._begin(report)
        names = {verb: verb for verb in self.mix}
        if self.facing and "open" in names:
            counts = sorted({str(self.facing[place]) for place in self.opens})
            names["open"] = f"open the player{'s' * (len(self.opens) > 1)} with {_listed(counts)} cards"
        report.line(wording.instruction({names[verb]: chance for verb, chance in self.mix.items()}), "bold")
        if sum(chance >= 0.005 for chance in self.mix.values()) > 1:
            report.line("These moves are worth about the same, and mixing them keeps the other side guessing.")
        if self.mix.get("open") and len(self.opens) < len(self.facing or ()):
            report.line("After opening, ask again with only the players who are left.")
        holding = f"{self.hand.replace('T', '10')} ({'a bust' if self.total > 21 else self.total})"
        if self.facing:
            heading = f"The banker holds {holding}, against {_listed([str(count) for count in self.facing])} cards"
        else:
            heading = f"A player holds {holding}"
        verbs = sorted(self.ev, key=lambda verb: (verb != self.best, -self.ev[verb]))
        moves = ((names[verb], f"{self.ev[verb]:+z.2%}", f"{self.mix[verb]:.0%}") for verb in verbs)
        report.table(heading, ("Move", "Gain on the stake" + "s" * (len(self.facing or ()) > 1), "How often"), moves)
        if self.look_ev and self.look_mix:
            report.line(f"\nEarlier, before the players act: {wording.instruction(self.look_mix).lower()}")
            worth = self.look_ev["continue"]
            report.line(f"Continuing is then worth {worth:+z.2%} of the stakes, and escaping nothing.")
        if self.approximate:
            report.line("\nApproximate: the players' cards are taken not to affect each other.", "dim")


def _odds(chance: float) -> tuple[str, str]:
    return (f"{chance:.3%}", f"1 in {1 / chance:,.0f}") if chance > 1e-9 else ("never", "")


def _listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
