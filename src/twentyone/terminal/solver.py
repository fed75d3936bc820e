"""Solving the rules in a child process, as compiling would hold the GIL and stall the keys."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress

from twentyone.coach.policies import Policy, Solvable, solve
from twentyone.records.presets import Rules


class Solver:
    def __init__(self) -> None:
        self._children: dict[Solvable, subprocess.Popen[bytes]] = {}
        self._answers: dict[Solvable, Policy | None] = {}

    def if_ready(self, rules: Rules, players: int) -> "Policy | None":
        """It never waits. The first call starts the solve."""
        game = Solvable(rules, players)
        if game not in self._children:
            self._children[game] = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
            threading.Thread(target=self._collect, args=(game,), daemon=True).start()
        return self._answers.get(game)

    def is_done(self, game: Solvable) -> bool:
        """If so and there is no policy, the solve has failed."""
        self.if_ready(*game)
        return game in self._answers

    def close(self) -> None:
        for child in self._children.values():
            child.kill()
            child.wait()

    def _collect(self, game: Solvable) -> None:
        child, policy = self._children[game], None
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            policy = pickle.loads(child.communicate(pickle.dumps(game))[0])
        self._answers[game] = policy


if __name__ == "__main__":
    pickle.dump(solve(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
