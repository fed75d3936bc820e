"""Who is calling, and how much they may ask."""

import secrets
from collections import Counter
from collections.abc import Callable

from twentyone.core.errors import Refusal
from twentyone.service.limits import Buckets, Limits
from twentyone.table.dispatch import Visitor
from twentyone.table.table import fingerprint


class Callers:
    def __init__(self, owner_key: str, limits: Limits, clock: Callable[[], float]) -> None:
        self.requests = Buckets(limits.requests, clock)
        self.slow_requests = Buckets(limits.slow_requests, clock)
        self.hints = Buckets(limits.slow_requests, clock)
        self.hellos = Buckets(limits.hellos, clock)
        self.wrong_codes = Buckets(limits.wrong_codes, clock)
        self.new_tables = Buckets(limits.new_tables, clock)
        self.evening_files = Buckets(limits.evening_files, clock)
        self._owner_key, self._limits = owner_key, limits
        self._sockets: Counter[str] = Counter()
        self._all_sockets = 0

    def identify(self, address: str, token: str | None, key: str | None) -> Visitor:
        owner = key is not None and secrets.compare_digest(key.encode(), self._owner_key.encode())
        return Visitor(fingerprint(token) if token else None, owner, address)

    def add_connection(self, address: str) -> None:
        """Count a connection, and refuse one too many. A refused one counts too, until it is removed."""
        self._all_sockets += 1
        self._sockets[address] += 1
        if self._all_sockets > self._limits.sockets:
            raise Refusal("refusal.server.too_many_sockets", most=self._limits.sockets)
        if self._sockets[address] > self._limits.sockets_per_address:
            raise Refusal("refusal.server.too_many_sockets", most=self._limits.sockets_per_address)

    def remove_connection(self, address: str) -> None:
        self._all_sockets -= 1
        self._sockets[address] -= 1
        if not self._sockets[address]:
            del self._sockets[address]


def charge(buckets: Buckets, caller: Visitor, account: str | None = None) -> None:
    """Count one against the caller's address, or another account. The owner is never held back."""
    if not (caller.owner or buckets.take(account or caller.address)):
        raise Refusal("refusal.server.too_fast")
