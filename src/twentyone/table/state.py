"""All that is stored about a live table. This is a storage format: see docs/architecture.md before a change."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Status: TypeAlias = Literal["playing", "sitting_out", "left", "removed"]


@dataclass(slots=True)
class Stake:
    """A bet that waits for the deal."""

    player: str
    stake: int
    box: int = 1
    pairs: int = 0
    behind: bool = False
    """A back bet, in a box that someone else holds."""


@dataclass(slots=True)
class Seat:
    name: str
    token: str | None
    """A hash of the seat's token. A bot has None, and a seat whose phone has taken another has ""."""
    chips: int = 0
    """The balance as of the last finished round or rebuy."""
    bought: int = 0
    rebuys: int = 0
    status: Status = "playing"
    box: int | None = None
    stand_in: bool = False
    last_bets: list[Stake] = field(default_factory=list)

    @property
    def bot(self) -> bool:
        return self.token is None

    @property
    def present(self) -> bool:
        return self.status in ("playing", "sitting_out")


@dataclass(slots=True)
class Claim:
    """A phone that asks to take over a seat. Both phones show the number, so the right one is approved."""

    number: int
    name: str
    token: str


@dataclass(slots=True)
class Notice:
    number: int
    text: dict[str, Any]


@dataclass(slots=True)
class Bank:
    banker: str | None = None
    rounds: int = 0
    """Played by this banker so far."""
    limit: int | None = None
    lap: list[str] = field(default_factory=list)
    """Who has had the bank since everyone last had it equally often."""


@dataclass(slots=True)
class State:
    code: str
    setup: dict[str, Any]
    version: int = 0
    phase: Literal["betting", "playing", "ended"] = "betting"
    number: int = 1
    """The round that is being bet on or played."""
    paused: bool = False
    ending: Literal["now", "equal"] | None = None
    host: str | None = None
    seats: list[Seat] = field(default_factory=list)
    """Clockwise. People who have gone keep their place, for the ledger."""
    bank: Bank = field(default_factory=Bank)
    bets: list[Stake] = field(default_factory=list)
    ready: list[str] = field(default_factory=list)
    """Who has bet or passed."""
    shoe: str = ""
    """The cards still to come, in order."""
    shuffle_due: bool = True
    record: dict[str, Any] | None = None
    """The round in play or, between rounds, the last one."""
    insurance: dict[int, int] = field(default_factory=dict)
    """Answers so far, by bet; 0 declines."""
    round_tokens: dict[str, str] = field(default_factory=dict)
    """Every token that has held a seat of the round in play, and that seat's name."""
    claims: list[Claim] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    coach: bool = False
    """Whether the host allows hints. Someone who plays alone has them anyway."""
    lesson: Literal["banluck", "casino"] | None = None
