"""Dealing a flat bet for its figures by count, and keeping them, so that asking again deals no cards."""

import hashlib
import io
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

import twentyone
from twentyone.compute.caching import cache_root
from twentyone.compute.figures import save_bytes
from twentyone.compute.runner import RunPlan, play_all
from twentyone.core.errors import InputError, Refusal
from twentyone.games.casino.counted_game import CountedGame
from twentyone.games.casino.counting.fitting import fit
from twentyone.games.casino.solver import api as analysis
from twentyone.games.casino.solver.tables import Floats

_MOST_KEPT = 100
_in_memory: dict[str, "Dealt"] = {}
"""For where the cache folder cannot be written."""


class Dealt(NamedTuple):
    """The figures of one run, for each shoe. A result is that of a round, with a bet of 1 on each box."""

    shoes: Floats
    """How many were dealt. Shape: []."""
    by_count: Floats
    """The rounds, their error, and the sums of the results, their squares and 4th powers. Shape: [5, count bins]."""
    courses: Floats
    """The rounds that are bet on and their results, by when one leaves and enters. Shape: [dips, entries, bins, 2].

    Where those are to be chosen, a dip is how far below a fresh shoe's count one stays, and an entry is the bin of the
    count to enter at. Otherwise there is one dip, and entry 1 is the counting file's. Entry 0 bets on every round.
    """
    hops: Floats
    """The changes of table. Shape: [dips]."""


def deal(game: CountedGame, others: int, table_hop: bool, plan: RunPlan, anew: bool = True) -> Dealt:
    """Play the game's counting, whose bets must all be one chip, unless the same run has been kept.

    Unless it may be dealt `anew`, a run that was not kept is refused.
    """
    asked = replace(game.counting, name=""), others, table_hop, plan.rounds, plan.seed, _sources()
    name = hashlib.sha256(repr(asked).encode()).hexdigest()[:32]
    path = cache_root() / "ramps" / f"{name}.npz"
    if name not in _in_memory:
        if not (kept := _load(path)) and not anew:
            raise Refusal("refusal.counting.not_dealt")
        if len(_in_memory) == _MOST_KEPT:
            del _in_memory[next(iter(_in_memory))]
        _in_memory[name] = kept or _save(_simulate(game, others, table_hop, plan), path)
    return _in_memory[name]


@cache
def _sources() -> str:
    """Figures from another version of the code are never used."""
    package = Path(twentyone.__file__).parent
    files = (path for part in ("core", "compute", "games/casino") for path in sorted((package / part).rglob("*.py")))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def _load(path: Path) -> Dealt | None:
    try:
        with path.open("rb") as file:
            return Dealt(**np.load(file))
    except Exception:  # A damaged file can raise anything, and is dealt anew like a missing one.
        return None


def _save(dealt: Dealt, path: Path) -> Dealt:
    np.savez_compressed(data := io.BytesIO(), **dealt._asdict())
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        save_bytes(data.getvalue(), path)
        for older in sorted(path.parent.glob("*.npz"), key=lambda each: each.stat().st_mtime)[:-_MOST_KEPT]:
            older.unlink()
    return dealt


def _simulate(game: CountedGame, others: int, table_hop: bool, plan: RunPlan) -> Dealt:
    # Imported late, as an answer from kept figures needs no numba.
    from twentyone.games.casino.simulator.job import CasinoJob, CasinoTally
    from twentyone.games.casino.simulator.kernel.tally import HOPS
    from twentyone.games.casino.simulator.tables import Conditions, OutcomeCodes

    chart = analysis.own_chart(game.rules)
    counting = fit(game.counting, game.rules, chart, game.penetration, others=others).counting
    setup = Conditions(rules=game.rules, chart=chart, penetration=game.penetration, others=others, counting=counting)
    codes = OutcomeCodes(setup)
    powers = (codes.payouts() / codes.stake)[:, None] ** (0, 1, 2, 4)

    tally: CasinoTally = play_all(CasinoJob(setup, courses=table_hop), plan)
    everything, watched = tally.histograms @ powers
    rounds, *sums = everything.T
    errors = np.sqrt((tally.by_count[1].astype(float) - rounds**2 / tally.shoes).clip(0))
    if table_hop:
        courses = (tally.courses / (1, codes.stake)).cumsum(axis=0)[:, ::-1].cumsum(axis=1)[:, ::-1]
        hops = tally.shoes - tally.dips.cumsum()
    else:
        courses, hops = np.array([[everything, everything - watched]])[..., :2], np.array([tally.totals[HOPS]])
    by_count = np.array([rounds, errors, *sums])
    return Dealt(np.array(float(tally.shoes)), *(each / tally.shoes for each in (by_count, courses, hops)))
