"""Compiling ahead of need, for a server that has just started."""

import logging
import os
import sys
from importlib.util import find_spec

from twentyone.games import GAMES


def warm() -> None:
    """Fill the compile cache, the solvers' part first."""
    # Here, as the server only names this job, and starts sooner without NumPy.
    from twentyone.library.simulation import simulate

    if not find_spec("numba"):
        return
    if sys.platform != "win32":
        # Below the worker that gives hints.
        os.nice(9)
    # No one is waiting, so there is nothing to announce.
    logging.getLogger("twentyone").setLevel(logging.ERROR)
    for game in GAMES:
        game.warm()
    for game in GAMES:
        if game.simulator:
            simulate(game.name, 1, workers=1)
