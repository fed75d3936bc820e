"""The commands that only a blackjack table takes. Their fields are the protocol: see docs/protocol.md."""

from typing import Annotated, Literal

from msgspec import Meta

from twentyone.core.shapes import Strict
from twentyone.table.commands import Amount, Command, Count

MOST_RUNNING = 10_000


class GivenBet(Strict, frozen=True, kw_only=True):
    """A bet of the `bet` command, less its side bets."""

    stake: Amount
    box: Count = 1
    backs: str | None = None
    """Whose box the sender took it to be: "" for a free one, or their own."""


class ClaimBox(Command, frozen=True, kw_only=True):
    type: Literal["claim_box"]
    box: Count


class LeaveShoe(Command, frozen=True, kw_only=True):
    type: Literal["leave_shoe"]
    round: Count


class GuessCount(Command, frozen=True, kw_only=True):
    type: Literal["guess_count"]
    round: Count
    running: Annotated[float, Meta(ge=-MOST_RUNNING, le=MOST_RUNNING)]
