"""The worker's child process: pickled calls come in on standard input, and their answers go out."""

import logging
import os
import pickle
import queue
import signal
import struct
import sys
import threading

from twentyone.core.errors import InputError

HEADER = struct.Struct("!Q")

log = logging.getLogger(__name__)


def frame(value: object) -> bytes:
    body = pickle.dumps(value)
    return HEADER.pack(len(body)) + body


def _read_calls(calls: "queue.Queue[bytes]") -> None:
    """On a thread of its own, so that the server's death ends even a long compile."""
    while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
        calls.put(sys.stdin.buffer.read(*HEADER.unpack(header)))
    os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        job, args, kwargs = pickle.loads(call)
        return frame((True, job(*args, **kwargs)))
    except InputError as error:
        return frame((False, error))
    except Exception:
        log.exception("a job failed")
        return frame((False, None))


def main() -> None:
    # Ctrl-C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    # A library's stray print must not land among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    calls: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_read_calls, args=(calls,), daemon=True).start()
    while True:
        answers.write(_answer(calls.get()))
        answers.flush()


if __name__ == "__main__":
    main()
