"""A table in memory, with its connections and its timer."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

from msgspec import Raw
from msgspec.json import encode

from twentyone.core.errors import Refusal
from twentyone.service.clock import Clock
from twentyone.service.syncing import Syncer
from twentyone.table.dispatch import Visitor
from twentyone.table.store import StoreFailure
from twentyone.table.table import Table

log = logging.getLogger(__name__)

# A timer that fired a moment early would find nothing due.
_TIMER_SLACK = 0.001


class Channel(Protocol):
    """The host's way to one peer. Each text is a JSON message."""

    def is_clear(self) -> bool:
        """Whether the peer has taken all that was sent."""

    def send(self, texts: Iterable[bytes]) -> None: ...

    def close(self, farewell: bytes) -> None:
        """Send a last message, and hang up."""


class Outbox(ABC):
    """What waits for one peer. It holds only the latest view, so a slow phone holds up no one else."""

    def __init__(self, address: str, channel: Channel) -> None:
        self.channel, self.visitor, self.is_open = channel, Visitor(address=address), True
        self.replies: list[bytes] = []
        self._view: bytes | None = None

    def send(self, view: bytes | None = None, reply: bytes | None = None) -> None:
        """The view comes before any reply, so whoever reads an `ack` has seen what it did."""
        self._view = view or self._view
        if reply is not None:
            self.replies.append(reply)
        if self.is_open and self.channel.is_clear():
            texts = self.replies if self._view is None else [self._view, *self.replies]
            self._view, self.replies = None, []
            self.channel.send(texts)

    @abstractmethod
    def turn_away(self, refusal: Refusal) -> None:
        """Tell the peer why, and leave the room."""


class Room:
    def __init__(self, table: Table, syncer: Syncer, clock: Clock) -> None:
        self.table, self._syncer, self._clock = table, syncer, clock
        self.outboxes: list[Outbox] = []
        self.used_at = self._clock.real()
        self._cancel_timer: Callable[[], object] = lambda: None

    def enter(self, outbox: Outbox) -> None:
        self.outboxes.append(outbox)
        self.tell(self.outboxes if self._presence_changed(outbox) else [outbox])

    def leave(self, outbox: Outbox) -> None:
        self.outboxes.remove(outbox)
        self.used_at = self._clock.real()
        self.tell(self.outboxes if self._presence_changed(outbox) else [])

    def replace(self, table: Table) -> None:
        self.table = table
        table.set_online(self._online())
        self.tell(self.outboxes)

    def _online(self) -> frozenset[str]:
        return frozenset(each.visitor.token for each in self.outboxes if each.visitor.token is not None)

    def _presence_changed(self, outbox: Outbox) -> bool:
        """Whether this coming or going shows in anyone's view. A watcher's does not, and so costs the rest nothing."""
        self.table.set_online(self._online())
        token = outbox.visitor.token
        return self.table.knows(token) and all(o.visitor.token != token for o in self.outboxes if o is not outbox)

    def tell(self, outboxes: Sequence[Outbox], replies: Mapping[Outbox, bytes] = {}) -> None:
        """Send each outbox its view, with any reply, and set the timer for whatever happens next by itself."""
        self._cancel_timer()
        if not self._clock.held and (due := self.table.next_due()) is not None:
            seconds = max(0, due - self._clock()) / self._clock.speed
            self._cancel_timer = self._clock.call_later(seconds + _TIMER_SLACK, self._tick)
        if not outboxes:
            return
        views = dict(zip(outboxes, _encode(self.table.views([each.visitor for each in outboxes])), strict=True))

        def send() -> None:
            for outbox, view in views.items():
                outbox.send(view, replies.get(outbox))

        self._syncer.then(send)

    def _tick(self) -> None:
        try:
            self.table.tick()
        except StoreFailure:
            pass  # The view says so, and the table tries again.
        except Exception:
            log.exception("table %s could not move on", self.table.state.code)
        self.tell(self.outboxes)


def _encode(views: list[dict[str, Any]]) -> list[bytes]:
    """Views share their large parts, which are encoded once."""
    table, rounds = Raw(encode(views[0]["table"])), {id(view["round"]): view["round"] for view in views}
    encoded = {key: Raw(encode(seen)) for key, seen in rounds.items()}
    return [encode({**view, "table": table, "round": encoded[id(view["round"])]}) for view in views]
