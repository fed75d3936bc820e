"""Finding one game's ramp: dealing the runs that it needs, choosing its plays, and working out what it wins."""

import math
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

import numpy as np

from twentyone.compute.checks import argument
from twentyone.compute.runner import RunPlan
from twentyone.core.chips import CHIP
from twentyone.core.errors import Refusal
from twentyone.games.casino.counted_game import CountedGame, hop_rounds
from twentyone.games.casino.counting.fitting import fit
from twentyone.games.casino.counting.systems import MOST_COUNT, Counting
from twentyone.games.casino.indices.api import IndexFinder
from twentyone.games.casino.indices.results import CasinoIndices
from twentyone.games.casino.ramp.dealing import Dealt, deal
from twentyone.games.casino.ramp.edges import NOWHERE, Edges, Outlook
from twentyone.games.casino.ramp.figures import RampCount, RampRequest
from twentyone.games.casino.ramp.results import CasinoRamp
from twentyone.games.casino.ramp.search import OBJECTIVES, BetLimits
from twentyone.games.casino.ramp.tactics import Climb
from twentyone.games.casino.solver.tables import Floats

_PILOT_ROUNDS = 2 * 10**7
_PILOT_SHARE = 0.05
"""Of the progress."""
_RUNS_FOR_PLAYS = (0.75, 0.9, 1)
"""The progress at the end of each full run, where the plays are chosen too. Most searches need only the first."""


def _limits(request: RampRequest) -> BetLimits:
    named = {"least": argument("min_bet", request.min_bet), "most": argument("max_bet", request.max_bet)}
    if request.min_bet > request.max_bet:
        raise Refusal("refusal.counting.limits", **named)
    size = Decimal(str(request.chip))
    least, most = math.ceil(Decimal(str(request.min_bet)) / size), math.floor(Decimal(str(request.max_bet)) / size)
    if least > most:
        raise Refusal("refusal.counting.no_multiple", chip=argument("chip", request.chip), **named)
    affordable = math.floor(Decimal(str(request.bankroll)) / size)
    if affordable < least:
        bet = f"{float(least * size):,.10g}"
        raise Refusal("refusal.counting.bankroll", bankroll=argument("bankroll", request.bankroll), bet=bet)
    return BetLimits(least, min(most, affordable), request.sit_out, request.bankroll / request.chip, request.risk)


class RampFinder:
    def __init__(
        self,
        game: CountedGame,
        request: RampRequest,
        plan: RunPlan,
        progress: Callable[[float], object],
        may_deal: bool,
    ) -> None:
        self._game, self._request, self._limits = game, request, _limits(request)
        self._plan, self._progress, self._done = plan, progress, 0.0
        self._may_deal = may_deal
        self._fresh = game.counting.fresh_count(game.rules) if request.table_hop else None
        game.counting.require_informative()
        if request.table_hop:
            game.require_countable()

    def find(self, top: int | None) -> CasinoRamp:
        self._advance(0)
        counting, objective = self._game.counting, self._request.objective
        edges, indices = (self._edges(counting, self._plan.rounds, 1), None) if top is None else self._with_plays(top)
        climb = Climb(edges, self._fresh)
        score = climb.best_score(self._request.max_bet / self._request.min_bet, self._request.sit_out)
        objectives = sorted(OBJECTIVES, key=lambda each: each != objective)
        chosen, other = (self._result(edges, climb, each, indices, score) for each in objectives)
        self._advance(1)
        return replace(chosen, alternative=other if other.counting != chosen.counting else None)

    def _advance(self, done: float) -> None:
        self._done = done
        self._progress(done)

    def _with_plays(self, top: int) -> tuple[Edges, CasinoIndices]:
        """The best plays depend on the bets, and the bets on the plays, so each is found in turn until they agree."""
        finder = IndexFinder(self._game, top, self._request.others)

        def at_best_bets(edges: Edges) -> CasinoIndices:
            best = Climb(edges, self._fresh).best_ramp(self._limits, self._request.objective)
            return finder.at_bets(self._with_bets(self._game.counting, edges, *best))

        found = finder.at_bets(self._flat(self._game.counting), lambda share: self._advance(share * _PILOT_SHARE))
        for done in (2 * _PILOT_SHARE, 3 * _PILOT_SHARE):
            found = at_best_bets(self._edges(found.counting, min(self._plan.rounds, _PILOT_ROUNDS), done))
        for done in _RUNS_FOR_PLAYS:
            played, edges = found, self._edges(found.counting, self._plan.rounds, done)
            found = at_best_bets(edges)
            if set(found.counting.plays) == set(played.counting.plays):
                return edges, replace(found, counting=played.counting)
        # Two plays that gain almost the same keep changing places. The figures are for those that were played.
        return edges, played

    def _flat(self, counting: Counting) -> Counting:
        flat = replace(counting, bets={0: CHIP}, boxes={})
        return replace(flat, enter=None, leave=None) if self._request.table_hop else flat

    def _edges(self, counting: Counting, rounds: int, end: float) -> Edges:
        """Deal a run for each number of boxes, while the progress goes on to `end`."""
        request, flat, start = self._request, self._flat(counting), self._done
        runs: list[Dealt] = []

        def add_run(played: Counting) -> None:
            def advance(dealt: int) -> None:
                self._advance(end - (end - start) * (1 - (len(runs) + dealt / rounds) / request.most_boxes))

            plan = replace(self._plan, rounds=rounds, progress=advance)
            game = self._game._replace(counting=played)
            runs.append(deal(game, request.others, request.table_hop, plan, self._may_deal))

        add_run(flat)
        if (turn := Edges(runs).gains_from) != NOWHERE:
            for boxes in range(2, request.most_boxes + 1):
                add_run(replace(flat, bets={turn - 1: CHIP, turn: CHIP}, boxes={turn: boxes}))
        self._advance(end)
        return Edges(runs, hop_rounds(request.hop_minutes, request.rounds_per_hour))

    def _with_bets(self, counting: Counting, edges: Edges, outlook: Outlook, multiples: Floats) -> Counting:
        """A file has the counts at which the bet changes, after one line for all below them."""
        chip, (boxes, dip, entry) = round(self._request.chip * CHIP), outlook.tactics
        bets = {count: (int(size) * chip, n) for count, size, n in zip(edges.counts, multiples, boxes, strict=True)}
        steps = {count: bets[count] for below, count in pairwise(bets) if bets[count] != bets[below]}
        steps = {min(steps, default=1) - 1: bets[edges.counts[0]], **steps}
        several = {count: n for count, (_, n) in steps.items() if n > 1}
        counting = replace(counting, bets={count: bet for count, (bet, _) in steps.items()}, boxes=several)
        if self._fresh is None:
            return counting
        # Sitting out until the first bet is watching too.
        enter = max(entry - MOST_COUNT, next(count for count, (bet, _) in bets.items() if bet))
        leave = self._fresh - dip if dip < edges.dips - 1 else None
        return replace(counting, enter=enter if enter > self._fresh else None, leave=leave)

    def _result(
        self, edges: Edges, climb: Climb, objective: str, indices: CasinoIndices | None, best: float | None
    ) -> CasinoRamp:
        game, request, pace = self._game, replace(self._request, objective=objective), self._request.rounds_per_hour
        outlook, multiples = climb.best_ramp(self._limits, objective)
        counting = self._with_bets((indices or game).counting, edges, outlook, multiples)
        fitted = fit(counting, game.rules, None, game.penetration, game.notes, request.others)
        bets = np.array([counting.bet(count) for count in edges.counts]) / CHIP
        walk = outlook.measured.walk(bets)
        if not outlook.played @ bets * outlook.time >= 1:
            raise Refusal("refusal.counting.never_entered", enter=counting.enter or 0)
        win_error = walk.deviation / math.sqrt(outlook.time)
        # The other figures are functions of the win and its deviation, whose error is slight beside this.
        relative = win_error / walk.mean if walk.mean > 0 else 0
        n0, ruin = (walk.deviation / walk.mean) ** 2 if walk.mean > 0 else None, walk.ruin(request.bankroll)
        counts = range(edges.counts[0], edges.counts[-1] + 1)
        figures = edges.counts, (outlook.dealt / outlook.dealt.sum()).tolist(), edges.player_ev().tolist()
        return CasinoRamp(
            **vars(request),
            rules=game.rules,
            system=counting.name,
            true_count=counting.conversion,
            decks_left=counting.decks_left,
            side_count=counting.side_count,
            penetration=game.penetration,
            rounds=self._plan.rounds,
            seed=self._plan.seed,
            beatable=walk.mean > 0,
            safe=ruin <= request.risk,
            bets={each: counting.bet(each) / CHIP for each in counts},
            boxes={each: counting.boxes_at(each) for each in counts},
            covariance=edges.covariances(),
            enter=counting.enter,
            leave=counting.leave,
            hops_per_hour=float(outlook.hops * pace),
            win_per_hour=walk.mean * pace,
            win_per_hour_error=win_error * pace,
            deviation_per_hour=walk.deviation * math.sqrt(pace),
            deviation_per_hour_error=edges.deviation_error(outlook, bets) * math.sqrt(pace),
            risk_of_ruin=ruin,
            risk_of_ruin_error=abs(ruin * math.log(ruin) * relative) if ruin else 0.0,
            score=n0 and 1e6 / n0,
            score_error=n0 and 2 * relative * 1e6 / n0,
            best_score=best,
            best_score_error=best and 2 * math.sqrt(best * 1e6 / outlook.time),
            n0=n0,
            n0_error=n0 and 2 * relative * n0,
            hours_needed=n0 and n0 / pace,
            hours_needed_error=n0 and 2 * relative * n0 / pace,
            bankroll_needed=walk.bankroll_for(request.risk),
            notes=fitted.notes,
            warnings=game.warnings + fitted.warnings,
            indices=indices and replace(indices, counting=counting, warnings=()),
            counting=counting,
            by_count=tuple(map(RampCount, *figures)),
        )
