"""What a table hands to its store, the rows that the store keeps, and how it fails."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias

from msgspec import Meta

from twentyone.core.errors import Refusal
from twentyone.table.cashier import Posting

LARGEST = 2**53 - 1
"""The largest whole number that a browser holds exactly."""

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=LARGEST)]
_Ordinal: TypeAlias = Annotated[int, Meta(ge=1, le=LARGEST)]
_Time: TypeAlias = Annotated[float, Meta(ge=0, le=1e11)]

Flushed: TypeAlias = Callable[[int | Exception], None]
"""A callback that is told how many saves a flush covered, or why it failed."""


class StoreFailure(Refusal):
    """The database could not be read or written. A change that met this did not happen."""


def cause_of(error: BaseException) -> str:
    """What went wrong with the disk, without the paths that are no guest's business."""
    return "the data folder is gone" if isinstance(error, FileNotFoundError) else str(error)


class Finished(NamedTuple):
    number: int
    record: dict[str, Any]
    assisted: dict[str, list[int]]
    note: object
    """What the game keeps of the round besides its record."""


class Entry(NamedTuple):
    """What someone said of a round that the table did not deal. Only its game can read it."""

    round: int
    revision: int
    content: object


class SavedPosting(NamedTuple):
    version: _Ordinal
    line: _Count
    time: _Time
    kind: Literal["buy_in", "rebuy", "round", "reversal", "rename"]
    round: _Ordinal
    account: str
    amount: Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]


class SavedRound(NamedTuple):
    number: _Ordinal
    time: _Time
    record: dict[str, Any]
    assisted: dict[str, list[_Count]]
    note: Any


class SavedEntry(NamedTuple):
    round: _Ordinal
    revision: _Ordinal
    time: _Time
    content: dict[str, Any]


class History(NamedTuple):
    """An evening's rows, as they go from one database to another."""

    origin: str
    """Made up when the evening began, and the same in every copy of it."""
    postings: list[SavedPosting]
    rounds: list[SavedRound]
    entries: list[SavedEntry]


class Change(NamedTuple):
    code: str
    version: int
    state: bytes
    command: tuple[str, str, str] | None
    """Its sender's token, its id and its JSON. None for what the clock did."""
    postings: Sequence[Posting]
    rounds: Sequence[Finished]
    entries: Sequence[Entry] = ()
    carried: History | None = None
    """The rows of an evening file that is being opened. They include all that the table has already."""
