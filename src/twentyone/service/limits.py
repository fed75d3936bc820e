"""Every limit of the service and its transports. Each is far above a party's needs; docs/protocol.md lists them."""

from collections.abc import Callable
from dataclasses import dataclass

from twentyone.records.toml_files import MOST_BYTES


@dataclass(frozen=True)
class Rate:
    burst: int
    per_second: float


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 4096
    nesting: int = 4
    messages: Rate = Rate(100, 30)
    """On one socket."""
    unread_replies: int = 200
    hello_seconds: float = 10
    ping_seconds: float = 10
    silence_seconds: float = 20
    """How long a socket may leave a ping unanswered, or its messages unread."""
    frozen_seconds: float = 2
    """A longer halt of the whole server, as under a laptop's lid, does not count on the tables' clocks."""
    request_seconds: float = 60
    # The limits for an address allow for a whole family behind one router or proxy.
    requests: Rate = Rate(1000, 100)
    slow_requests: Rate = Rate(200, 10)
    """Ledgers, histories, exports, rule files, QR codes and all that the coach answers. Hints are counted apart."""
    hellos: Rate = Rate(200, 10)
    """For each seat, and for all the watchers at one address."""
    wrong_codes: Rate = Rate(30, 0.5)
    new_tables: Rate = Rate(60, 0.2)
    evening_files: Rate = Rate(30, 0.2)
    """Each is replayed whole."""
    sockets_per_address: int = 500
    sockets_per_seat: int = 10
    watchers_per_table: int = 100
    sockets: int = 20_000
    tables_in_memory: int = 5_000
    tables_on_disk: int = 100_000
    idle_seconds: float = 300
    waiting_jobs: int = 16
    """For an address, in each queue of heavy jobs."""
    job_seconds: float = 180
    long_job_seconds: float = 720
    """For indices and ramps. A ramp that also chooses its plays runs several simulations."""
    quick_export_changes: int = 200
    """The export of a table that has changed more often than this is a long job."""
    progress_seconds: float = 2
    """How long a request waits for its job before it is told the progress, if it asked for that."""

    @property
    def body_bytes(self) -> int:
        """The longest body of any request: a message with a file in it."""
        return self.message_bytes + MOST_BYTES

    @property
    def frames(self) -> Rate:
        """WebSocket frames of any kind on one socket. Far more than `messages`, as a flood gets no answer in words."""
        return Rate(10 * self.messages.burst, 10 * self.messages.per_second)


class Buckets:
    """A token bucket for each key."""

    _SWEEP_FROM = 10_000

    def __init__(self, rate: Rate, clock: Callable[[], float]) -> None:
        self._rate = rate
        self._clock = clock
        self._levels: dict[str, tuple[float, float]] = {}
        self._sweep_at = self._SWEEP_FROM

    def level(self, key: str) -> float:
        now = self._clock()
        level, then = self._levels.get(key, (self._rate.burst, now))
        return min(self._rate.burst, level + (now - then) * self._rate.per_second)

    def take(self, key: str = "") -> bool:
        level = self.level(key)
        if level < 1:
            return False
        if len(self._levels) >= self._sweep_at:
            self._levels = {k: v for k, v in self._levels.items() if self.level(k) < self._rate.burst}
            self._sweep_at = self._SWEEP_FROM + 2 * len(self._levels)
        self._levels[key] = (level - 1, self._clock())
        return True
