"""One connection to a table: a hello, then commands in and views out."""

import logging
from functools import partial

from msgspec.json import encode

from twentyone.core.errors import Refusal
from twentyone.core.shapes import read_shape
from twentyone.service import messages
from twentyone.service.limits import Buckets
from twentyone.service.lobby import Lobby
from twentyone.service.room import Channel, Outbox, Room
from twentyone.table.store import StoreFailure

log = logging.getLogger(__name__)


class Connection(Outbox):
    """The host calls `receive` with each message, `send` when the channel is clear again, and `close` at its end."""

    def __init__(self, lobby: Lobby, code: str, address: str, channel: Channel, takes_key: bool = True) -> None:
        super().__init__(address, channel)
        self._lobby, self._code, self._takes_key = lobby, code, takes_key
        self._room: Room | None = None
        self._pace = Buckets(lobby.limits.messages, lobby.clock.real)
        silent = Refusal("refusal.server.no_hello", seconds=lobby.limits.hello_seconds)
        self._stop_waiting = lobby.clock.call_later(lobby.limits.hello_seconds, partial(self.turn_away, silent))
        try:
            lobby.callers.add_connection(address)
        except Refusal as refusal:
            self.turn_away(refusal)

    def receive(self, data: bytes) -> None:
        if not self.is_open:
            return
        try:
            if self._room is None:
                self._greet(data)
            elif len(self.replies) < self._lobby.limits.unread_replies:
                self._answer(data, self._room)
            else:
                raise Refusal("refusal.server.too_fast")
        except Refusal as refusal:
            self.turn_away(refusal)
        except Exception:
            log.exception("a connection failed")
            self.turn_away(Refusal("refusal.server.fault"))

    def turn_away(self, refusal: Refusal) -> None:
        if self.is_open:
            self.channel.close(encode(_refused(None, refusal)))
            self.close()

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._stop_waiting()
            self._lobby.callers.remove_connection(self.visitor.address)
            if self._room is not None:
                self._room.leave(self)

    def _greet(self, data: bytes) -> None:
        self._stop_waiting()
        hello = read_shape(messages.Hello, messages.decode(data, self._lobby.limits))
        caller = self._lobby.callers.identify(self.visitor.address, hello.token, hello.key if self._takes_key else None)
        room = self._lobby.find(self._code, caller)
        self._lobby.check_entry(room, caller)
        self.visitor, self._room = caller, room
        room.enter(self)

    def _answer(self, data: bytes, room: Room) -> None:
        command_id, changed = None, False
        in_time = self._pace.take()
        try:
            value = messages.decode(data, self._lobby.limits)
            if isinstance(value, dict) and isinstance(value.get("id"), str):
                command_id = value["id"]
            if not in_time:
                raise Refusal("refusal.server.too_fast")
            if value == {"type": "ping"}:
                reply: dict[str, object] = {"type": "pong"}
            else:
                changed = room.table.submit(self.visitor, value)
                reply = {"type": "ack", "id": command_id, "version": room.table.state.version, "repeat": not changed}
        except Refusal as refusal:
            # Everyone's view tells of trouble with the store.
            reply, changed = _refused(command_id, refusal), isinstance(refusal, StoreFailure)
        except Exception:
            log.exception("table %s could not carry out a command", room.table.state.code)
            reply = _refused(command_id, Refusal("refusal.server.fault"))
        if changed:
            room.tell(room.outboxes, {self: encode(reply)})
        else:
            self._lobby.syncer.then(partial(self.send, reply=encode(reply)))


def _refused(command_id: str | None, refusal: Refusal) -> dict[str, object]:
    return {"type": "refused", "id": command_id, "reason": refusal.message, "text": str(refusal)}
