"""How a round's bets differed from a counter's plan: what that cost, and what it risked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from twentyone.core.chips import as_number
from twentyone.games.casino.engine.boxes import BoxBet
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.training.practice import Stake
from twentyone.text import Message, Param, say

_EXAMPLE_RISK = 0.05


@dataclass(frozen=True)
class Staking:
    """Amounts are hundredths of a chip."""

    rules: CasinoRules
    bets: Sequence[BoxBet]
    """None at all if the counter sat out."""
    plan: Stake
    sets_boxes: bool
    """Whether the file plays several boxes at any count. If not, its bet is for as many as the counter likes."""
    edge: float

    @property
    def stakes(self) -> list[int]:
        return [bet.stake for bet in self.bets] or [0]

    @property
    def planned(self) -> list[int]:
        boxes = self.plan.boxes if self.sets_boxes else len(self.stakes)
        return self.stakes if self.plan.bet is None else [self.plan.bet] * boxes

    @property
    def sides(self) -> dict[str, int]:
        wagers = {name: sum(bet.sides.get(name, 0) for bet in self.bets) for name in SIDE_BETS}
        return {name: wager for name, wager in wagers.items() if wager}

    @property
    def is_right(self) -> bool:
        return self.stakes == self.planned and not self.sides and self.plan.away != "leave"

    @property
    def cost(self) -> float:
        """Each bet is priced alone, so that what one gains hides no other's loss."""
        on_sides = (-wager * (SIDE_BETS[name].value(self.rules) or 0) for name, wager in self.sides.items())
        return sum(max(0, loss) for loss in (self.edge * (sum(self.planned) - sum(self.stakes)), *on_sides))

    @property
    def times(self) -> float:
        """The stakes as a multiple of the plan's. 0 where the plan sits out."""
        return sum(self.stakes) / sum(self.planned) if any(self.planned) else 0

    def to_json(self) -> dict[str, Any]:
        amounts = {"planned": sum(self.planned), "bet": sum(bet.cost for bet in self.bets), "cost": self.cost}
        return amounts | {"times": self.times, "faults": list(self._faults())}

    def _faults(self) -> Iterator[Message]:
        if self.plan.away == "leave":
            yield say("counting.review.stayed")
        elif self.stakes != self.planned:
            planned: Param = as_number(self.planned[0])
            fault = "boxes" if self.bets[1:] and not self.sets_boxes else "stake" if self.bets else "sat_out"
            fault = fault if planned else "early" if self.plan.away else "played"
            if self.sets_boxes:
                planned = say("counting.on_boxes", boxes=self.plan.boxes, bet=planned)
            yield say(f"counting.review.{fault}", bet=[as_number(stake) for stake in self.stakes], planned=planned)
        for name, wager in self.sides.items():
            yield say("counting.review.side", wager=as_number(wager), name=say(f"page.{SIDE_BETS[name].title}"))
        if self.times > 1:
            # Betting k times as much is playing with a k-th of the bankroll, which takes the k-th root of the risk.
            risks = {"planned": _EXAMPLE_RISK, "risk": min(_EXAMPLE_RISK ** (1 / self.times), 0.999)}
            percents = {name: _plain(100 * risk, 1) for name, risk in risks.items()}
            yield say("counting.review.too_much", times=_plain(self.times, 2), **percents)


def _plain(value: float, decimals: int) -> float:
    rounded = round(value, decimals)
    return int(rounded) if rounded == int(rounded) else rounded
