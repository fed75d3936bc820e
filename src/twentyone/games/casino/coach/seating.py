"""A blackjack trip's tables of outcomes: one for each number of stakes that a player has to double and split with."""

from typing import TYPE_CHECKING

from twentyone.coach.coach import Policy
from twentyone.coach.outcomes import Outcomes, Seating

if TYPE_CHECKING:
    from twentyone.coach.outcomes import Ints

_SPARE_STAKES = (7, 2, 1, 0)
"""Three or more count as enough for any round, as hardly any wants more."""


class CasinoSeating(Seating):
    @staticmethod
    def outcomes(policy: Policy) -> tuple[Outcomes, ...]:
        from twentyone.games.casino.solver.outcomes import outcomes

        return outcomes(policy, _SPARE_STAKES)

    def draws_from(self, players: int, played: int, trips: "Ints", spare: "Ints") -> "tuple[Ints, int]":
        return (len(_SPARE_STAKES) - 1 - spare).clip(0), 0
