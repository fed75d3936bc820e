"""Turning the tally of a run of blackjack into its result."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from twentyone.compute.results import Paths
from twentyone.compute.risk import RandomWalk
from twentyone.compute.statistics import BigIntArray, Estimate, Histogram, ratio_estimate
from twentyone.core.chips import CHIP
from twentyone.core.errors import InputError
from twentyone.games.casino.counted_game import hop_rounds
from twentyone.games.casino.counting.systems import Counting
from twentyone.games.casino.simulator.by_count import AtCount, CountingReport
from twentyone.games.casino.simulator.count_tables import COUNTS
from twentyone.games.casino.simulator.job import CasinoTally
from twentyone.games.casino.simulator.kernel.tally import FLAT, HANDS, HOPS, ROUNDS, SIDES, STAKED, WON
from twentyone.games.casino.simulator.results import CasinoSimulation, Money
from twentyone.games.casino.simulator.setup import Setup
from twentyone.games.casino.simulator.tables import OutcomeCodes
from twentyone.games.options import USUAL_PACE, USUAL_RISK


class MoneyQuestion(NamedTuple):
    """What the figures in chips are worked out for."""

    bankroll: float | None = None
    risk: float = USUAL_RISK
    hours: float = 100
    rounds_per_hour: float = USUAL_PACE


class Summary:
    """Converts a tally to stakes and chips. It counts bets in units of `bet_step`, and results in 1 / `stake` bets.

    Time is counted in rounds: those that were dealt, and those that could have been while changing tables.
    """

    def __init__(self, setup: Setup, tally: CasinoTally, question: MoneyQuestion) -> None:
        self._setup, self._tally, self._question = setup, tally, question
        self._conditions = conditions = setup.conditions
        codes = OutcomeCodes(conditions)
        self._stake, self._payouts = codes.stake, codes.payouts()
        self._chips = conditions.bet_step / CHIP / self._stake
        self._dealt, watched = tally.histograms
        self._bets = np.array(conditions.bets()[: len(watched)])
        self._boxes = np.array(conditions.boxes_by_count()[: len(watched)])
        self._played = (self._dealt - watched) * (self._bets > 0)[:, None]
        hop = Fraction(hop_rounds(setup.hop_minutes, question.rounds_per_hour))
        self._time = self._quantity(ROUNDS) + self._quantity(HOPS, hop)
        self._dealt_share = float(tally.rounds / (self._time @ tally.totals))

    def result(self, seed: int) -> CasinoSimulation:
        conditions, tally = self._conditions, self._tally
        won, staked = (WON, self._quantity(STAKED)) if conditions.counting else (FLAT, self._hands())
        # The cells that are not empty. Shapes: [cells].
        bins, codes = self._played.nonzero()
        if not len(bins):
            raise InputError(f"all {tally.rounds:,} rounds were sat out; run more rounds, or bet from a lower count")
        rounds, at_bets = self._played[bins, codes], self._bets[bins] * self._payouts[codes]
        played = Histogram(self._payouts[codes], rounds)
        mean_stake = self._stake * (staked @ tally.totals) / played.count
        deviation = Histogram(np.append(at_bets, 0), np.append(rounds, tally.rounds - played.count)).deviation
        edge = self._mean(won, staked, deviation).times(1 / self._stake)
        win = self._mean(won, self._time, deviation).times(self._chips)
        return CasinoSimulation(
            rules=conditions.rules,
            rounds=tally.rounds,
            seed=seed,
            player_ev=edge.value,
            standard_error=edge.standard_error,
            standard_deviation=Histogram(at_bets, rounds).deviation / mean_stake,
            outcomes={result / self._stake: times for result, times in played.as_dict().items()},
            paths=Paths.of(tally.first_results, self._chips),
            penetration=conditions.penetration,
            boxes=conditions.most_boxes,
            others=conditions.others,
            covariance=self._covariance(np.flatnonzero(self._boxes == conditions.most_boxes).tolist()),
            shoes=tally.shoes,
            setting=self._setup.describe(),
            strategy_notes=self._setup.strategy_notes,
            strategy_filled=self._setup.strategy_filled,
            perfect_pairs=self._side_bet("pairs"),
            plus_three=self._side_bet("plus_three"),
            counting=self._counting(conditions.counting, played.count) if conditions.counting else None,
            money=self._money(win, deviation * self._chips * math.sqrt(self._dealt_share)),
        )

    def _quantity(self, row: int, factor: int | Fraction = 1) -> BigIntArray:
        """One of the tally's quantities as weights on them all, so that sums of them can be taken."""
        return np.array([factor * (each == row) for each in range(len(self._tally.totals))], object)

    def _hands(self) -> BigIntArray:
        return self._quantity(HANDS) if self._conditions.counting else self._quantity(ROUNDS, self._conditions.boxes)

    def _mean(self, y: int, x: BigIntArray, deviation: float) -> Estimate:
        """Return quantity `y` per unit of the `_quantity` `x`. `deviation` is that of one round's `y`."""
        tally, total = self._tally, x @ self._tally.totals
        sums = total, tally.totals[y], x @ tally.products @ x, x @ tally.products[y], tally.products[y, y]
        return ratio_estimate(tally.shoes, *sums, least_error=deviation * math.sqrt(tally.rounds) / total)

    def _side_bet(self, name: str) -> Estimate | None:
        played = self._conditions.side_bets
        return self._mean(SIDES + played.index(name), self._hands(), 0) if name in played else None

    def _side_bet_at(self, name: str, count_bin: int, rounds: int) -> Estimate | None:
        if name not in self._conditions.side_bets:
            return None
        won, squares = self._tally.sides[self._conditions.side_bets.index(name), :, count_bin]
        wagers = rounds * int(self._boxes[count_bin])
        return Estimate(won / wagers, math.sqrt(_variance(rounds, won, squares) * rounds) / wagers)

    def _covariance(self, count_bins: list[int]) -> float | None:
        """Between two boxes, in squared bets, over counts that have the same number of boxes."""
        boxes, together = int(self._boxes[count_bins[0]]), Histogram(self._payouts, self._dealt[count_bins].sum(axis=0))
        if boxes == 1 or not together.count:
            return None
        alone = _variance(together.count, *self._tally.first_box[:, count_bins].sum(axis=1))
        return (together.deviation**2 - boxes * alone) / (boxes * (boxes - 1) * self._stake**2)

    def _counting(self, counting: Counting, played: int) -> CountingReport:
        tally, pace = self._tally, self._question.rounds_per_hour
        flat_bet = min(bet for bet in counting.bets.values() if bet) / CHIP
        deviation = Histogram(self._payouts, self._dealt.sum(axis=0)).deviation
        count_bins = np.flatnonzero(self._dealt.any(axis=1)).tolist()
        boxes_played = self._played.sum(axis=1).astype(object) @ self._boxes.astype(object)
        return CountingReport(
            system=counting.name,
            true_count=counting.conversion,
            side_count=counting.side_count,
            enter=counting.enter,
            leave=counting.leave,
            notes=self._setup.notes,
            warnings=self._setup.warnings,
            rounds_played=played,
            hops_per_hour=tally.totals[HOPS] / tally.rounds * pace * self._dealt_share,
            average_bet=tally.totals[STAKED] * self._conditions.bet_step / (CHIP * boxes_played),
            flat_bet=flat_bet,
            flat_win_per_hour=self._mean(FLAT, self._time, deviation).times(flat_bet * pace / self._stake),
            by_count=tuple(self._at_count(counting, count_bin, deviation) for count_bin in count_bins),
        )

    def _at_count(self, counting: Counting, count_bin: int, deviation: float) -> AtCount:
        here, boxes = Histogram(self._payouts, self._dealt[count_bin]), int(self._boxes[count_bin])
        shoes, *products = self._tally.by_count[:, count_bin]
        edge = ratio_estimate(shoes, here.count, here.total, *products, least_error=deviation / math.sqrt(here.count))
        edge = edge.times(1 / (self._stake * boxes))
        return AtCount(
            count=COUNTS[count_bin],
            rounds=here.count,
            rounds_played=int(self._played[count_bin].sum()),
            frequency=here.count / self._tally.rounds,
            bet=counting.bet(COUNTS[count_bin]) / CHIP,
            boxes=boxes,
            player_ev=edge.value,
            standard_error=edge.standard_error,
            variance=(here.deviation / (self._stake * boxes)) ** 2,
            covariance=self._covariance([count_bin]),
            frequency_error=math.sqrt(max(products[0] - here.count**2 / self._tally.shoes, 0)) / self._tally.rounds,
            perfect_pairs=self._side_bet_at("pairs", count_bin, here.count),
            plus_three=self._side_bet_at("plus_three", count_bin, here.count),
        )

    def _is_flat(self) -> bool:
        counting = self._conditions.counting
        return not counting or (len({*map(counting.stake, COUNTS)}) == 1 and counting.enter is None)

    def _money(self, win: Estimate, deviation: float) -> Money:
        bankroll, risk, hours, rounds_per_hour = self._question
        walk, rounds = RandomWalk(win.value, deviation), hours * rounds_per_hour
        n0 = (deviation / win.value) ** 2 if win.value > 0 and deviation else None
        trip_risk = trip_error = None
        if bankroll is not None:
            low, trip_risk, high = (
                RandomWalk(win.value + errors * win.standard_error, deviation).ruin_within(bankroll, rounds)
                for errors in (1, 0, -1)
            )
            trip_error = (high - low) / 2
        return Money(
            **self._question._asdict(),
            hop_minutes=self._setup.hop_minutes,
            bet=self._conditions.bet_step / CHIP if self._is_flat() else None,
            win_per_hour=win.times(rounds_per_hour),
            deviation_per_hour=deviation * math.sqrt(rounds_per_hour),
            n0=n0,
            score=1e6 / n0 if n0 else None,
            risk_of_ruin=None if bankroll is None else walk.ruin(bankroll),
            trip_risk_of_ruin=trip_risk,
            trip_risk_of_ruin_error=trip_error,
            bankroll_needed=walk.bankroll_for(risk),
            trip_bankroll_needed=walk.bankroll_within(risk, rounds),
        )


def _variance(rounds: int, won: int, squares: int) -> float:
    return (rounds * squares - won**2) / (rounds * max(rounds - 1, 1))
