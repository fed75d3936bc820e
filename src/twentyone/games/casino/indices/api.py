"""Finding indices: checking what was asked, and sharing the up cards among the cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Unpack

from twentyone.compute.checks import argument, whole
from twentyone.compute.pools import usable_cores
from twentyone.core.cards import ACE, rank_of
from twentyone.core.errors import InputError
from twentyone.games.casino.counted_game import CountedGame, checked_others, counted_game
from twentyone.games.casino.counting.averaging import Averaging
from twentyone.games.casino.counting.files import MOST_PLAYS, Count
from twentyone.games.casino.counting.systems import Counting
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.indices.results import CasinoIndices, IndexPlay
from twentyone.games.casino.indices.search import Column, Found, file_order, find_insurance, find_plays, solve_column
from twentyone.games.casino.solver import api as analysis
from twentyone.games.casino.solver.shoe import shoe_of
from twentyone.games.casino.solver.warming import fastest_kernels
from twentyone.games.options import IndexOptions


def indices(rules: CasinoRules, count: Count, **options: Unpack[IndexOptions]) -> CasinoIndices:
    game, top = counted_game(rules, count, options.get("penetration")), options.get("top")
    others = checked_others(options.get("others", 0), max(game.counting.boxes.values(), default=1))
    finder = IndexFinder(game, MOST_PLAYS if top is None else top, others)
    return finder.at_bets(game.counting, options.get("progress") or (lambda _: None))


class IndexFinder:
    """Finds the `top` plays of one game at any bets. The shoes are solved only once, as no bet changes them."""

    def __init__(self, game: CountedGame, top: int, others: int = 0) -> None:
        game.require_countable()
        game.counting.require_informative()
        self._game, self._top, self._others = game, whole(argument("top"), top, 1, MOST_PLAYS), others
        shoe = shoe_of(game.rules)
        # For so many solves, waiting for the compiler is quicker than doing without it.
        self._solvers = {solver.up: solver for solver in analysis.solve(game.rules, shoe, fastest_kernels())}
        self._chart = analysis.best_chart(game.rules, shoe, list(self._solvers.values()))
        self._columns: dict[int, Column] = {}

    def at_bets(self, counting: Counting, progress: Callable[[float], object] = lambda _: None) -> CasinoIndices:
        """`counting` is the game's, with any bets, boxes and counts to enter and leave at."""
        game = self._game
        averaging = Averaging(counting, game.rules, game.penetration, self._others)
        if not averaging.average_stake:
            mend = "bet from a lower count" + ", or lower enter" * (counting.enter is not None)
            raise InputError(f"the file sits out at every count that this shoe reaches; {mend}")

        def against(up: int) -> list[Found]:
            if up not in self._columns:
                self._columns[up] = solve_column(self._solvers[up], averaging.shoes)
            return find_plays(self._columns[up], self._chart, counting, averaging)

        progress(0)
        found: list[Found] = []
        with ThreadPoolExecutor(usable_cores(), thread_name_prefix="indices") as pool:
            # With one core no thread is started, as a browser has none.
            columns = (pool.map if usable_cores() > 1 else map)(against, self._solvers)
            for finished, column in enumerate(columns, start=1):
                found += column
                progress(finished / len(self._solvers))
        found = sorted(sorted(found, key=lambda each: -each.rank)[: self._top], key=lambda each: -each.gain)
        insurance, insurance_gain = find_insurance(self._solvers[ACE], averaging)
        plays = tuple(each.play for each in sorted(found, key=file_order))
        return CasinoIndices(
            rules=game.rules,
            system=counting.name,
            true_count=counting.conversion,
            decks_left=counting.decks_left,
            penetration=game.penetration,
            others=self._others,
            insurance=insurance,
            insurance_gain=insurance_gain,
            plays=tuple(
                IndexPlay(str(play.row), rank_of(play.up), play.border, above, below, gain)
                for play, above, below, gain, _ in found
            ),
            warnings=game.warnings,
            chart=self._chart,
            counting=replace(counting, insurance=insurance, plays=plays),
            replaces=not {*plays}.issuperset(game.counting.plays) or game.counting.insurance not in (None, insurance),
        )
