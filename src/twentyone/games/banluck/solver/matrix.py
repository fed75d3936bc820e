"""Ban-Luck one on one, as a payoff matrix between the player's reach and the banker's (see `trees`).

The banker's play depends on how many cards the player holds, so the matrix is a block for each count, and one more
for the hands that are settled on sight. A draw that finishes a hand leaves nothing to decide, so its result is added
into the `HIT` that drew it. That leaves under a thousand rows, and as many columns in each block.

An argument named `player` or `banker` is that side's reach. The chance of a hand is for one given order of its cards.
"""

from functools import lru_cache

import numpy as np

from twentyone.core.cards import DECK, VALUES, values_of
from twentyone.games.banluck.engine.rules import MOST_CARDS, NATURALS, PLAIN, BanLuckRules, kinds_played
from twentyone.games.banluck.solver.hands import COUNTS, OPENING, Floats, HandIndex, Indices, hand_index
from twentyone.games.banluck.solver.payoffs import Payoffs
from twentyone.games.banluck.solver.trees import ESCAPE, HIT, STAND, after_look, banker_tree, player_tree


class Block:
    """Part of the matrix. `rows` and `columns` index the two flattened reaches, and `pays` is [rows, columns]."""

    def __init__(self, rows: Indices, columns: Indices, pays: Floats) -> None:
        self.rows, self.columns, self.pays = rows, columns, pays
        self.transposed = pays.T.copy()


class MatrixGame:
    def __init__(self, rules: BanLuckRules) -> None:
        self.rules = rules
        self.index = index = hand_index(rules)
        self.player, self.banker = player_tree(rules), banker_tree(rules)
        self.banker_turn_legal = after_look(self.banker.legal)[..., 0]
        """The banker's legal moves after the first look. Shape: [moves, live hands]."""
        self.payoffs = pays = Payoffs(rules)
        self.chance = _deal_chances(rules.decks, index.held, np.zeros_like(index.held[:1]))[:, 0]
        """P(a side is dealt the hand), whatever the other holds. Shape: [hands]."""
        self.joint_chance = _joint_chance(index, rules.decks)
        """P(the player is dealt one hand and the banker the other). Shape: [hands, live hands]."""
        self.blocks = [*map(self._showdown_block, COUNTS), self._on_sight_block()]
        orders = np.outer(index.orders, index.orders[pays.naturals])
        natural = _deal_chances(rules.decks, index.held, index.held[pays.naturals]) * orders
        self.bankers_naturals = float((natural * pays.against_natural).sum())
        """What the player gets from the rounds that a banker's natural ends, which no move changes."""
        self.players_naturals = np.zeros(self.banker.legal.shape)
        """What the player's naturals get for each unit of the banker's reach. Shape: [moves, banker's nodes]."""
        paid = (index.orders * pays.on_sight)[pays.naturals]
        self.players_naturals[HIT, :OPENING] = paid @ self.joint_chance[pays.naturals, :OPENING]

    # `vecdot` goes row by row, and so wakes no BLAS threads, which cost more than they save at this size.
    def player_gains(self, banker: Floats) -> Floats:
        """The player's gains against this banker. Shape: [moves, player's nodes]."""
        gains = np.zeros(self.player.legal.shape)
        for block in self.blocks:
            gains.ravel()[block.rows] += np.vecdot(block.pays, banker.ravel()[block.columns])
        return gains

    def banker_gains(self, player: Floats) -> Floats:
        """The banker's gains against this player. Shape: [moves, banker's nodes]."""
        gains = -self.players_naturals
        for block in self.blocks:
            gains.ravel()[block.columns] -= np.vecdot(block.transposed, player.ravel()[block.rows])
        return gains

    def value(self, player: Floats, banker: Floats) -> float:
        """The player's expected result, in stakes."""
        return self.bankers_naturals - float((self.banker_gains(player) * banker).sum())

    def value_if_banker_responds(self, player: Floats) -> float:
        """This player's expected result against the banker's best response."""
        return self.bankers_naturals - self.banker.best_response_gain(self.banker_gains(player))

    def value_if_player_responds(self, banker: Floats) -> float:
        """The expected result of the player's best response to this banker."""
        naturals = self.bankers_naturals + float((self.players_naturals * banker).sum())
        return naturals + self.player.best_response_gain(self.player_gains(banker))

    def chance_in_play(self, banker: Floats) -> Floats:
        """P(the player is dealt the hand and the banker continues from the first look). Shape: [hands]."""
        return np.asarray(np.vecdot(self.joint_chance[:, :OPENING], banker[HIT, :OPENING]))

    def joint_reach(self, player: Floats) -> Floats:
        """P(the banker is dealt the hand and the player waits with so many cards). Shape: [live hands, counts]."""
        waiting = self.waiting_reach(player).T
        return np.array([np.einsum("p,pb->b", each[each > 0], self.joint_chance[each > 0]) for each in waiting]).T

    def waiting_reach(self, player: Floats) -> Floats:
        """The player's reach of each hand that waits for the banker, under its own count. Shape: [hands, counts]."""
        waiting = final_reach(self.index, player) * ~self.payoffs.shown
        return np.asarray(waiting[:, None] * np.equal.outer(self.index.size, COUNTS))

    def finished_and_waiting(self, count: int) -> Indices:
        """The finished hands of so many cards with which a player waits for the banker."""
        waiting = np.flatnonzero((self.index.size == count) & ~self.payoffs.shown)
        return waiting[waiting >= self.index.live]

    def showdown_payoffs(self, hands: Indices, count: int) -> Floats:
        """What the banker's hit or stand settles for a player with `count` cards, times the chance of the cards.

        Shape: [the given hands, hit and stand, banker's live hands].
        """
        index, supply, pays = self.index, _shoe(self.rules.decks), self.payoffs
        results = np.empty((len(hands), STAND + 1, index.live))
        # A card's chance is (its supply - the banker's - the player's) / the cards left. So the result of a draw is
        # linear in the player's cards, and one small product for each group of hands sums over all the draws.
        for group in set(pays.group[hands].tolist()):
            rows = np.flatnonzero(pays.group[hands] == group)
            mine, against = hands[rows], pays.showdown[group, pays.group]
            drawn = np.where(index.next >= index.live, against[index.next], 0)
            held_by_player = np.einsum("pc,cb->pb", index.held[mine] * 1.0, drawn.T.copy())
            summed = np.vecdot(supply - index.held[: index.live], drawn) - held_by_player
            chance = self.joint_chance[mine]
            results[rows, HIT] = summed * chance / (supply.sum() - count - index.size[: index.live])
            results[rows, STAND] = against[: index.live] * chance
        return results

    def player_odds(self, player: Floats, banker: Floats) -> dict[str, float]:
        """The share of rounds in which a player ends with each kind of hand, or escapes."""
        in_play = self.chance_in_play(banker)
        return self._by_kind(final_reach(self.index, player) * in_play, player[ESCAPE] @ in_play[: self.index.live])

    def banker_odds(self, player: Floats, banker: Floats) -> dict[str, float]:
        """The share of rounds in which one seat's bet meets each kind of banker's hand, or the banker's escape."""
        index, supply, turn, joint = self.index, _shoe(self.rules.decks), after_look(banker), self.joint_reach(player)
        ends = np.zeros(len(index.size))
        for place, (count, waiting) in enumerate(zip(COUNTS, self.waiting_reach(player).T, strict=True)):
            hands = np.flatnonzero(waiting)
            held_by_player = np.einsum("pb,pc->cb", self.joint_chance[hands], waiting[hands, None] * index.held[hands])
            draws = joint[:, place, None] * (supply - index.held[: index.live]) - held_by_player.T
            draws *= (turn[HIT, :, place] / (supply.sum() - count - index.size[: index.live]))[:, None]
            ends += np.bincount(index.next.ravel(), draws.ravel(), len(index.size))
        escapes = banker[ESCAPE, :OPENING] @ self.chance[:OPENING] + (turn[ESCAPE] * joint).sum()
        return self._by_kind(ends, escapes)

    def _by_kind(self, ends: Floats, escapes: float) -> dict[str, float]:
        """Sums `ends` [hands], the chance of ending with each hand, by kind. Naturals are counted as they are dealt."""
        kinds = np.array(self.payoffs.kinds)[self.payoffs.group]
        special = [kind for kind in kinds_played(self.rules) if kind is not PLAIN]
        dealt = self.index.orders * self.chance
        odds = {kind.name: (dealt if kind in NATURALS else ends)[kinds == kind].sum() for kind in special}
        if self.rules.escape != "none":
            odds["escape"] = escapes
        return {name: max(float(chance), 0.0) for name, chance in odds.items()}

    def _showdown_block(self, count: int) -> Block:
        """The rounds in which the player waits with `count` cards."""
        stands = np.flatnonzero((self.index.size[: self.index.live] == count) & self.player.legal[STAND])
        hits = np.flatnonzero(self.index.size[: self.index.live] == count - 1)
        finished = self.finished_and_waiting(count)
        numbered = np.arange(self.banker.legal.size).reshape(self.banker.legal.shape)
        columns = after_look(numbered)[: STAND + 1, :, COUNTS.index(count)].ravel()
        settles = self.banker.legal.ravel()[columns]
        pays = self.showdown_payoffs(np.concatenate([stands, finished]), count).reshape(-1, settles.size)
        folded = np.vstack([pays[: len(stands)], _drawn_from(self.index, hits, finished, pays[len(stands) :])])
        rows = np.concatenate([STAND * self.index.live + stands, HIT * self.index.live + hits])
        return Block(rows, columns[settles], folded.compress(settles, axis=1))

    def _on_sight_block(self) -> Block:
        """The rounds in which the player draws a hand that is settled at once."""
        shown = np.flatnonzero(self.payoffs.shown)
        pays = self.payoffs.on_sight[shown, None] * self.joint_chance[shown, :OPENING]
        hits = np.arange(self.index.live)
        return Block(HIT * self.index.live + hits, np.arange(OPENING), _drawn_from(self.index, hits, shown, pays))


@lru_cache(maxsize=2)
def game_of(rules: BanLuckRules) -> MatrixGame:
    return MatrixGame(rules)


def final_reach(index: HandIndex, player: Floats) -> Floats:
    """The reach of each hand as the player's last, by standing or by a finishing draw. Shape: [hands]."""
    ends = np.bincount(index.next.ravel(), player[HIT].repeat(index.next.shape[1]), len(index.size)).astype(np.float64)
    ends[: index.live] = player[STAND]
    return ends


@lru_cache(maxsize=2)
def _joint_chance(index: HandIndex, decks: int) -> Floats:
    return _deal_chances(decks, index.held, index.held[: index.live])


def _drawn_from(index: HandIndex, parents: Indices, hands: Indices, rows: Floats) -> Floats:
    """For each parent, the sum of the rows of those `hands` that are one card on. Shape: [parents, columns]."""
    place = np.full(len(index.size), -1)
    place[hands] = np.arange(len(hands))
    sums = np.zeros((len(parents), rows.shape[1]))
    for sum_, children in zip(sums, place[index.next[parents]].tolist(), strict=True):
        if drawn := [child for child in children if child >= 0]:
            np.add.reduce(rows.take(drawn, axis=0), out=sum_)
    return sums


def _shoe(decks: int) -> Indices:
    """How many cards there are of each value. Shape: [card values]."""
    return np.array([decks * values_of(DECK).count(value) for value in VALUES])


def _deal_chances(decks: int, mine: Indices, theirs: Indices) -> Floats:
    """P(both hands are dealt, each in one given order). Hands are rows of `held`. Shape: [mine, theirs]."""
    supply = _shoe(decks)
    ways = np.ones((len(mine), len(theirs)))
    held = np.arange(MOST_CARDS + 1)[:, None]
    for place, cards in enumerate(supply):
        ways *= _falling_factorials(cards)[held + theirs[:, place]][mine[:, place]]
    ways /= _falling_factorials(supply.sum())[held + theirs.sum(axis=1)][mine.sum(axis=1)]
    return ways


def _falling_factorials(cards: int) -> Floats:
    """The ways to draw 0, 1, 2... of so many cards in order."""
    return np.cumprod([1.0, *np.maximum(cards - np.arange(2 * MOST_CARDS), 0)])
