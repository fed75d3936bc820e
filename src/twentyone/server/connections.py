"""uvicorn's two protocols, with the limits that they lack: no silent or flooding peer holds a connection for good.

They are not uvicorn's public API, so pyproject.toml bounds its version and that of `websockets`.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode

from twentyone.service.limits import Buckets, Limits

# One read can hold tens of thousands of frames. Parsing it in parts finds a flood before all of them have cost time.
_PARSED_AT_ONCE = 4096


class SocketChannel:
    """A `Channel` that writes straight to a WebSocket, with no task for each view. It is an ASGI extension."""

    def __init__(self, protocol: WebSocketsSansIOProtocol) -> None:
        self._protocol = protocol
        self.on_clear: Callable[[], None] = lambda: None

    def is_clear(self) -> bool:
        return self._protocol.writable.is_set()

    def send(self, texts: Iterable[bytes]) -> None:
        if self._protocol.close_sent or self._protocol.transport.is_closing():
            return
        framing = self._protocol.conn
        for text in texts:
            framing.send_text(text)
        self._protocol.transport.write(b"".join(framing.data_to_send()))

    def close(self, farewell: bytes) -> None:
        self.send([farewell])
        self._closing = asyncio.create_task(self._hang_up())

    async def _hang_up(self) -> None:
        # Either is raised if the peer has closed the socket first.
        with suppress(OSError, RuntimeError):
            await self._protocol.send({"type": "websocket.close", "code": CloseCode.POLICY_VIOLATION})


class _Deadline:
    def __init__(self, seconds: float, our_turn: Callable[[], bool] = lambda: False) -> None:
        """While `our_turn` is true the peer is waiting for us, and its time starts again."""
        self._our_turn = our_turn
        self._seconds = seconds
        self._timer: asyncio.TimerHandle | None = None

    def start(self, transport: asyncio.Transport) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(self._seconds, self._expire, transport)

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def _expire(self, transport: asyncio.Transport) -> None:
        if self._our_turn():
            self.start(transport)
        else:
            # Not `close`, which waits for the peer to read what is left.
            transport.abort()


def http_protocol(seconds: float) -> type[asyncio.Protocol]:
    class Http(H11Protocol):
        """Each request must arrive, and its answer leave, within the time. Working out the answer does not count."""

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self._patience = _Deadline(seconds, self._is_working)
            self._patience.start(transport)

        def _is_working(self) -> bool:
            cycle = self.cycle
            return bool(cycle and not (cycle.more_body or cycle.response_started or self.flow.write_paused))

        def on_response_complete(self) -> None:
            self._patience.start(self.transport)
            super().on_response_complete()

        def handle_websocket_upgrade(self, event: Any) -> None:
            self._patience.stop()
            super().handle_websocket_upgrade(event)

        def connection_lost(self, exc: Exception | None) -> None:
            self._patience.stop()
            super().connection_lost(exc)

    return Http


def socket_protocol(limits: Limits) -> type[asyncio.Protocol]:
    logging.getLogger("uvicorn.error").addFilter(_is_our_fault)

    class Socket(WebSocketsSansIOProtocol):
        """Drops a socket that sends too many frames, or reads nothing for `silence_seconds`."""

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            self._patience = _Deadline(limits.silence_seconds)
            # Views then wait in the outbox, where a newer one replaces them, and not in a queue.
            transport.set_write_buffer_limits(high=0)
            self._channel = SocketChannel(self)
            self._frame_pace = Buckets(limits.frames, self.loop.time)

        async def run_asgi(self) -> None:
            self.scope["extensions"]["channel"] = {"channel": self._channel}
            await super().run_asgi()

        def data_received(self, data: bytes) -> None:
            for start in range(0, len(data), _PARSED_AT_ONCE):
                if not self.transport.is_closing():
                    super().data_received(data[start : start + _PARSED_AT_ONCE])

        def handle_events(self) -> None:
            if all(self._frame_pace.take() for _ in self.conn.events):
                super().handle_events()
                # What is left are the pieces of an unfinished message.
                if len(self.frames) <= limits.frames.burst:
                    return
            self.conn.fail(CloseCode.POLICY_VIOLATION, "too many frames")
            self.handle_parser_exception()

        def pause_writing(self) -> None:
            super().pause_writing()
            self._patience.start(self.transport)

        def resume_writing(self) -> None:
            super().resume_writing()
            self._patience.stop()
            self.loop.call_soon(self._channel.on_clear)

        def connection_lost(self, exc: Exception | None) -> None:
            self._patience.stop()
            super().connection_lost(exc)

    return Socket


def _is_our_fault(record: logging.LogRecord) -> bool:
    """uvicorn logs a traceback when a peer sends text that is not UTF-8. Closing that socket is enough."""
    return not str(record.msg).startswith("Invalid UTF-8")
