"""A real server in a process of its own, on loopback and a free port.

with Server(tmp_path, speed=10, allow_hosts=["party.test"], limits={"messages": (5, 1)}) as server:
    server.stack("TH 9C 8D 7S KD")
    page.goto(f"http://party.test:{server.port}/#key={server.key}")
    server.restart()
"""

import json
import os
import subprocess
import sys
from itertools import count
from pathlib import Path

_MAIN = Path(__file__).with_name("server_main.py")
# scripts/check-wine puts Windows' Python here, behind a browser on Linux.
_PYTHON = os.environ.get("TWENTYONE_SERVER_PYTHON", sys.executable)


class Server:
    def __init__(
        self,
        folder,
        *,
        cards=(),
        speed=1,
        limits=None,
        allow_hosts=(),
        lan=False,
        trust_proxy=False,
        solving=False,
        games=(),
    ):
        """`folder` is an empty one to work in. `speed` quickens bots, countdowns and the turn clock.

        `cards` is given to `stack`. `limits` are fields of `Limits`, with a rate as (burst, per second).
        Without `solving` the worker takes no job, so bots keep to the simple rule.
        `games` are more games to register, each as `module:name`.
        """
        self.data = folder / "data"
        self.port = 0
        self.solving = solving
        self.key = self.process = None
        self._log, self._stacks, self._numbers = folder / "server.log", folder / "stacks", count()
        self._stacks.mkdir(parents=True)
        self._options = {
            "folder": str(self.data),
            "stacks": str(self._stacks),
            "speed": speed,
            "limits": ({} if solving else {"waiting_jobs": 0}) | (limits or {}),
            "allow_hosts": list(allow_hosts),
            "games": list(games),
            "lan": lan,
            "trust_proxy": trust_proxy,
        }
        self.stack(*([cards] if isinstance(cards, str) else cards))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """All that the server has logged, over every restart. A sound run logs nothing."""
        return self._log.read_text()

    def stack(self, *shuffles):
        """Put these cards ("AS TD 7", in dealing order) on top at the coming shuffles, one text for each.

        Ban-Luck shuffles at every deal; blackjack at a table's first deal, and then only at the cut card.
        Stacks that are not yet used outlive a restart.
        """
        for cards in shuffles:
            (self._stacks / f"{next(self._numbers):06}").write_text(cards)

    def unstack(self):
        """Forget the stacks that no shuffle has used, and start the shuffles' seeds again."""
        self._stacks.with_name("shuffles").unlink(missing_ok=True)
        for stack in self._stacks.iterdir():
            stack.unlink()

    def fail_syncs(self, failing):
        flag = self._stacks.with_name("failing")
        flag.touch() if failing else flag.unlink()

    def start(self):
        """Returns once the server listens: on a free port the first time, and on the same one after that."""
        command = [_PYTHON, "-P", _MAIN, json.dumps({**self._options, "port": self.port})]
        with self._log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        with self.process.stdout as out:
            ready = out.readline().split()
        if not ready:
            self.kill()
            raise RuntimeError(f"the server did not start:\n{self.log}")
        self.port, self.key = int(ready[0]), ready[1]

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()
