"""Dealing the cards of a kernel's lane through the engine, and comparing every round."""

import math
import random
from collections import Counter
from fractions import Fraction

import numpy as np

from tests.support.referee import referee
from twentyone.compute.lanes import LANES
from twentyone.compute.shuffle import new_scratch
from twentyone.core.cards import DECK, values_of
from twentyone.core.moves import Move
from twentyone.core.round import Dealt
from twentyone.games.casino.engine.boxes import BoxBet
from twentyone.games.casino.engine.hand import hand_total
from twentyone.games.casino.engine.payouts import suiting_of
from twentyone.games.casino.engine.round import CasinoRound
from twentyone.games.casino.simulator.count_tables import COUNTS
from twentyone.games.casino.simulator.kernel import layout
from twentyone.games.casino.simulator.kernel.tally import FLAT, HANDS, HOPS, ROUNDS, SIDES, STAKED, WON, play_chunk
from twentyone.games.casino.simulator.tables import OutcomeCodes, build_tables

WHOLE = {
    "floor": math.floor,
    "truncate": math.trunc,
    "round": lambda count: math.trunc(count + Fraction(1 if count > 0 else -1, 2)),
}


class Table:
    """One shoe, dealt by the engine in the order in which the kernel's lane turned out to hold it."""

    def __init__(self, game, cards, refereed):
        self.game, self.cards, self.dealt, self.refereed = game, cards, 0, refereed
        self.stake = 100 * OutcomeCodes(game).stake
        self.met, self.left, self.spare = Counter(), False, math.inf

    def count(self, seen, betting=False):
        counting = self.game.counting
        running = counting.first_count(self.game.rules) + sum(counting.tags[card.value - 1] for card in seen)
        decks = Fraction(max(self.game.size - len(seen), 1), {"standard": 52, "spanish": 48}[self.game.rules.deck])
        if counting.decks_left == "half":
            decks = Fraction(max(WHOLE["round"](2 * decks), 1), 2)
        if betting and counting.side_count:
            aces_left = 4 * self.game.rules.decks - sum(card.rank == "A" for card in seen)
            running += (counting.tags[0] - counting.tags[9]) * (aces_left - 4 * decks)
        count = math.floor(running) if counting.conversion == "none" else WHOLE[counting.conversion](running / decks)
        return min(max(count, COUNTS[0]), COUNTS[-1])

    def move(self, state, start):
        mine, up = state.to_move == "ann", state.dealer[0].value
        counting = self.game.counting if mine else None
        if counting:
            seen = self.cards[start if self.dealt > self.game.size else 0 : self.dealt]
            if self.game.rules.hole_card:
                seen.remove(state.dealer[1])
            count = self.count(seen)
        if state.phase == "insurance":
            wanted = counting and counting.insurance is not None and count >= counting.insurance
            if not wanted or self.spare < 1:
                self.met["cannot insure"] += bool(wanted)
                return "decline"
            self.spare -= 1
            return "insure"
        values, legal = values_of(state.hand.cards), state.legal()
        if mine and self.spare < 2:
            self.met["cannot add"] += "double" in legal or "split" in legal
            legal = [verb for verb in legal if verb not in ("double", "split")]
        if state.phase == "rescue":
            points = hand_total(self.game.rules, values, doubled=True).points
            return "rescue" if self.game.chart.rescues(points, up) else "stand"
        charted = self.game.chart.move(values, up, legal, suiting_of(state.hand.cards))
        played = counting.move(values, up, legal, count, charted) if counting else charted
        self.met["index play"] += played != charted
        self.spare -= 2 * (mine and played in ("double", "split"))
        if played == "double":
            self.met["long double"] += len(values) > 3
            self.met["doubled split ace"] += state.hand.split and values[0] == 1
            self.met["doubled soft hand"] += 1 in values and sum(values) <= 11
        return played

    def play_round(self):
        """The count at the bet, what the boxes won, what each side bet won, and what the first box won."""
        game, start = self.game, self.dealt
        count = self.count(self.cards[:start], betting=True) if game.counting else COUNTS[0]
        own = range(game.others + 1, game.others + 1 + self.boxes(count))
        bets = tuple(BoxBet(f"other {box}", self.stake, box) for box in range(1, game.others + 1))
        bets += tuple(BoxBet("ann", self.stake, box, dict.fromkeys(game.side_bets, 100)) for box in own)
        state, moves = CasinoRound.start(game.rules, bets), []
        while not state.finished:
            if not state.wants_card:
                verb = self.move(state, start)
                self.met[verb] += 1
                moves.append(Move(verb))
                state = state.play(state.to_move, moves[-1])
            elif self.dealt - start == game.size:
                self.met["void"] += 1
                self.dealt += 1
                return count, 0, [0] * len(game.side_bets), 0
            else:
                state = state.deal(self.cards[self.dealt])
                self.dealt += 1
        on_the_felt = Counter(event.cards[-1] for event in state.log if isinstance(event, Dealt))
        assert on_the_felt <= Counter(self.cards[: game.size]), "a card was dealt twice in a round"
        self.met["ran out"] += self.dealt > game.size
        self.met["four hands"] += state.hands_in(1) == 4
        self.met.update(each.reason.code.rpartition(".")[2] for each in state.results)
        for hand in state.hands:
            if (payout := hand.ending(game.rules).payout) and payout.bonus:
                self.met[payout.bonus.code.removeprefix("bonus.") + " after a split" * hand.split] += 1
        if self.refereed:
            _, gains = referee(game.rules, bets, None, self.cards[start : self.dealt], moves)
            assert gains["ann"] == sum(each.net for each in state.results if each.player == "ann")
        won = Counter()
        for each in state.results:
            won[each.wager] += Fraction(each.net, 100) * (each.player == "ann")
            won["first"] += Fraction(each.net, 100) * (each.box == own[0] and each.wager in ("hand", "insurance"))
        return count, won["hand"] + won["insurance"], [won[name] for name in game.side_bets], won["first"]

    def boxes(self, count):
        return max(self.game.boxes, self.game.counting.boxes_at(count) if self.game.counting else 1)

    def play_shoe(self):
        """Each round's results, and the bet that it had."""
        game, rounds, bets, entered = self.game, [], [], False
        while not rounds or self.dealt <= game.size * Fraction(str(game.penetration)):
            if game.counting:
                count = self.count(self.cards[: self.dealt], betting=True)
                entered = entered or game.counting.enters(count)
                if game.counting.leaves(game.rules, count, entered):
                    self.left = True
                    break
                bets.append(game.bets()[COUNTS.index(count)] * entered)
                self.met.update({"watched": not entered, "more boxes": self.boxes(count) > 1})
            rounds.append(self.play_round())
        self.met["left"] += self.left
        return rounds, bets


def compare(game, cards, seed, most_hands, refereed=True):
    """Returns what the engine met on the way. The referee knows only the payouts that options give."""
    scratch = new_scratch(layout.SCRATCH, bytes(DECK.index(card) for card in cards), seed, 0)
    payouts, sides = OutcomeCodes(game).payouts(), len(game.side_bets)
    seen, by_shoe = np.zeros((2, layout.COUNT_BINS, len(payouts)), np.int64), np.zeros((SIDES + sides, 2 * LANES), int)
    # The second batch, which stays in `scratch`, must owe nothing to the first.
    play_chunk(build_tables(game), scratch, payouts, 10**9, seen, np.zeros((0,) * 4, int), by_shoe, np.zeros(0, int))
    met = Counter()
    for lane in random.Random(seed).sample(range(LANES), LANES):
        table = Table(game, [DECK[card] for card in scratch.cards[lane::LANES].tolist()], refereed)
        assert Counter(table.cards[: game.size]) == Counter(cards)
        rounds, bets = table.play_shoe()
        counts, won, on_side, first = zip(*rounds, strict=True)
        count_bins, outcomes, kernel_sides, first_box = (
            each[..., : scratch.rounds[lane], lane]
            for each in (scratch.count_bins, scratch.outcomes, scratch.sides[:sides], scratch.first_box)
        )
        assert [COUNTS[count_bin] for count_bin in count_bins] == list(counts)
        assert (payouts[outcomes].tolist(), kernel_sides.T.tolist()) == (list(won), list(on_side))
        assert game.most_boxes == 1 or payouts[first_box].tolist() == list(first)
        noted, boxes = by_shoe[:, LANES + lane].tolist(), list(map(table.boxes, counts))
        assert (noted[ROUNDS], noted[FLAT], noted[HOPS]) == (len(rounds), sum(won), table.left)
        assert noted[SIDES:] == [sum(each[bet] for each in on_side) for bet in range(sides)]
        if game.counting:
            assert (noted[HANDS], noted[STAKED], noted[WON]) == (sum(boxes), np.dot(bets, boxes), np.dot(bets, won))
        met += table.met + Counter(hands=sum(boxes) + len(rounds) * game.others)
        if met["hands"] >= most_hands:
            break
    return met
