"""The terms of a trip: the chips, the bets, and when to leave."""

import math
from typing import NamedTuple

from twentyone.compute.checks import argument, hundredths, number, whole
from twentyone.core.chips import CHIP, MOST_CHIPS
from twentyone.core.errors import InputError, Refusal
from twentyone.core.options import Choice

MOST_ROUNDS = 1_000_000
NO_LIMIT = math.inf


class Progression(NamedTuple):
    """What the last bet is multiplied by after a win and after a loss. 0 goes back to the first bet."""

    after_win: float
    after_loss: float
    streak: float = NO_LIMIT
    """So many wins in a row go back to the first bet."""


PROGRESSIONS = {
    "flat": Progression(0.0, 0.0),
    "martingale": Progression(0.0, 2.0),
    "paroli": Progression(2.0, 0.0, 3.0),
}


class Terms(NamedTuple):
    """Amounts are in hundredths of a chip. Every field is a float, so that one compiled kernel serves all terms."""

    bankroll: float
    bet: float
    rounds: float
    goal: float = NO_LIMIT
    stop_loss: float = NO_LIMIT
    max_bet: float = NO_LIMIT
    progression: Progression = PROGRESSIONS["flat"]

    @property
    def progression_name(self) -> str:
        return next(name for name, rule in PROGRESSIONS.items() if rule == self.progression)

    def with_bankroll(self, bankroll: float) -> "Terms":
        """The goal stays the same distance above it."""
        return self._replace(bankroll=float(bankroll), goal=self.goal - self.bankroll + bankroll)

    def with_bet(self, bet: float) -> "Terms":
        return self._replace(bet=float(bet))


def checked_terms(
    bankroll: object,
    bet: object,
    rounds: object,
    goal: object = None,
    stop_loss: object = None,
    max_bet: object = None,
    progression: object = "flat",
) -> Terms:
    """Terms from a caller's arguments, which are in chips."""
    terms = Terms(
        _amount("bankroll", bankroll, "500"),
        _amount("bet", bet, "25"),
        float(whole(argument("rounds"), rounds, 1, MOST_ROUNDS)),
        NO_LIMIT if goal is None else _amount("goal", goal, "1000"),
        NO_LIMIT if stop_loss is None else _amount("stop_loss", stop_loss, "200"),
        NO_LIMIT if max_bet is None else _amount("max_bet", max_bet, "500"),
        PROGRESSIONS[Choice(tuple(PROGRESSIONS)).read(str(argument("progression")), progression)],
    )
    named = {name: argument(name, amount / CHIP) for name, amount in terms._asdict().items() if name != "progression"}
    if terms.bet > terms.bankroll:
        raise Refusal("refusal.terms.bet", bet=named["bet"], bankroll=named["bankroll"])
    if terms.goal <= terms.bankroll:
        raise Refusal("refusal.terms.goal", goal=named["goal"], bankroll=named["bankroll"])
    if terms.bankroll < terms.stop_loss < NO_LIMIT:
        raise InputError(f"{named['stop_loss']} is more than {named['bankroll']}; lower it, or leave it out")
    if terms.max_bet < terms.bet:
        raise InputError(f"{named['max_bet']} is less than {named['bet']}; raise it, or bet less")
    return terms


def rounds_in(hours: object, rounds_per_hour: float) -> int:
    """The length of a trip that is given in hours, to the nearest round."""
    hours = number(argument("hours"), hours, 0, MOST_ROUNDS, "4")
    if not 1 <= (rounds := round(hours * rounds_per_hour)) <= MOST_ROUNDS:
        raise InputError(
            f"{argument('hours', hours)} at {rounds_per_hour:g} rounds an hour is {rounds:,} rounds, "
            f"and a trip takes from 1 to {MOST_ROUNDS:,}; change either"
        )
    return rounds


def _amount(name: str, given: object, example: str) -> float:
    return float(hundredths(argument(name), given, 1 / CHIP, MOST_CHIPS, example))
