"""A Ban-Luck trip's tables of outcomes: a player's and the banker's, as the bank goes round or stays."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from twentyone.coach.coach import Policy
from twentyone.coach.outcomes import Outcomes, Seating
from twentyone.core.options import Choice, Whole, option

if TYPE_CHECKING:
    from twentyone.coach.outcomes import Ints


@dataclass(frozen=True, kw_only=True)
class BanLuckSeating(Seating):
    bank_rounds: int = option(0, Whole(0, 20))
    """The rounds in a banker's turn. With 0, the bank stays."""
    start_as: str = option("player", Choice(("player", "banker", "any")))

    @staticmethod
    def outcomes(policy: Policy) -> tuple[Outcomes, ...]:
        from twentyone.games.banluck.solver.outcomes import outcomes

        return outcomes(policy)

    def draws_from(self, players: int, played: int, trips: "Ints", spare: "Ints") -> "tuple[Ints, Ints]":
        """Trips take the seats in turn. Seat 0 is the banker's, and seat 1 banks next."""
        seats = {"banker": 0 * trips, "player": 1 + trips % players, "any": trips % (players + 1)}[self.start_as]
        turns = played // self.bank_rounds if self.bank_rounds else 0
        banking = (seats == turns % (players + 1)).astype(int)
        return banking, banking * players
