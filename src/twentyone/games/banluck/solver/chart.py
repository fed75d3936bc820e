"""The one-page cards: solved play boiled down to the number of cards, the total and whether an ace counts high."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from twentyone.games.banluck.engine.hand import total
from twentyone.games.banluck.engine.rules import BanLuckRules, waiting_counts
from twentyone.games.banluck.solver.full_table import plan_by_count
from twentyone.games.banluck.solver.hands import COUNTS, OPENING, Flags, Floats, hand_index
from twentyone.games.banluck.solver.printing import BanLuckCard, BanLuckCell, BanLuckChart
from twentyone.games.banluck.solver.solution import Solution
from twentyone.games.banluck.solver.trees import ESCAPE, HIT, LOOK_MOVES, MOVES, after_look, pure, with_look

PARTS = 4
PLAYER_FIRST_ROW, BANKER_FIRST_ROW = 11, 14
"""The total in each card's first row, which stands for all lower totals too."""
UNREACHED = 1e-9
"""The weight of a hand that solved play never reaches, which counts only in a cell of such hands."""


def chart_of(solution: Solution, rules: BanLuckRules) -> BanLuckChart:
    """`rules` equal the solution's, but may carry another preset's name."""
    # Five cards left face down are then a bust, and lose even to a banker's bust.
    fives_last = rules.dragons == "instant" and rules.both_bust == "lose" and COUNTS[-1] in waiting_counts(rules)
    return BanLuckChart(
        rules=rules,
        players=solution.players,
        player_ev=solution.player_ev,
        fives_last=fives_last,
        player=_player_card(solution),
        banker=_banker_card(solution, fives_last),
    )


def _player_card(solution: Solution) -> BanLuckCard:
    game, weights = solution.game, solution.player_reach + UNREACHED * solution.player_mix
    cells, mix = _cells(game.rules, weights * game.chance[: game.index.live], game.player.legal, PLAYER_FIRST_ROW)
    values = game.value(game.player.reach(mix), solution.banker_reach), solution.worst_case(mix)
    loss, worst_loss = (max(solution.player_ev - value, 0) for value in values)
    return BanLuckCard(cells=tuple(cells), look=(), loss=loss, worst_loss=worst_loss)


def _banker_card(solution: Solution, fives_last: bool) -> BanLuckCard:
    game, weights = solution.game, _banker_weights(solution, fives_last)
    legal, joint = game.banker.legal, game.joint_reach(game.player.trembling_reach(solution.player_mix))
    look_weights = weights[:, :OPENING] * game.chance[:OPENING]
    look_cells, look = _cells(game.rules, look_weights, legal[:, :OPENING], BANKER_FIRST_ROW, verbs=LOOK_MOVES)
    cells, turn = [], pure(np.full((game.index.live, len(COUNTS)), HIT))
    for place, count in enumerate(waiting_counts(game.rules)):
        against = after_look(weights)[..., place] * joint[:, place]
        if count == COUNTS[-1] and fives_last:
            # Solved play mixes where the two moves tie, but a draw is never the worse.
            against = pure(np.full(game.index.live, HIT))
        column, turn[..., place] = _cells(game.rules, against, game.banker_turn_legal, BANKER_FIRST_ROW, count)
        cells += column
    if response := solution.response:
        plan = plan_by_count(turn, response.states, game.rules.banker_opens, fives_last)
        reach = response.reach_of(look, *plan, response.states.stakes)
    else:
        reach = game.banker.reach(with_look(look, turn))
    may_escape = {_place(game.rules, hand, BANKER_FIRST_ROW) for hand in range(OPENING) if legal[ESCAPE, hand]}
    return BanLuckCard(
        cells=tuple(cells),
        look=tuple(cell for cell in look_cells if (cell.cards, cell.soft, cell.total) in may_escape),
        loss=max(game.value(solution.player_reach, reach) - solution.player_ev, 0),
        worst_loss=max(game.value_if_player_responds(reach) - solution.player_ev, 0),
    )


def _banker_weights(solution: Solution, fives_last: bool) -> Floats:
    """How often each move is made, in the rounds in which the banker would read each part of the card.

    Shape: [moves, banker's nodes].
    """
    game, response, reach, mix = solution.game, solution.response, solution.banker_reach, solution.banker_mix
    if response and not game.rules.banker_opens:
        # One move serves all the bets, so a state counts only for the column of its main count.
        main = response.states.main_count(fives_last)
        read = np.equal.outer(np.arange(len(COUNTS)), main) * response.states.stakes.sum(axis=0)
        reach = response.reach_of(response.look_mix, response.plan.settles, response.plan.escapes, read)
    if mix is None:
        mix = game.banker.best_response(game.banker_gains(game.player.trembling_reach(solution.player_mix)))
    return reach + UNREACHED * mix


def _cells(
    rules: BanLuckRules,
    weights: Floats,
    legal: Flags,
    first_row: int,
    facing: int | None = None,
    verbs: Sequence[str] = MOVES,
) -> tuple[list[BanLuckCell], Floats]:
    """The cells for these weights [moves, hands], and the mix [moves, hands] of someone who follows them."""
    places = defaultdict(list)
    for hand in range(weights.shape[1]):
        places[_place(rules, hand, first_row)].append(hand)
    cells, mix = [], np.zeros_like(weights)
    for (cards, soft, row), hands in sorted(places.items()):
        shares = _in_parts(weights[:, hands].sum(axis=1))
        mix[:, hands] = shares[:, None]
        made = {verbs[move]: float(shares[move]) for move in np.argsort(-shares, kind="stable") if shares[move]}
        cells.append(BanLuckCell(facing=facing, cards=cards, soft=soft, total=row, or_less=row == first_row, mix=made))
    # The first row may hold totals under the minimum.
    mix[HIT] += (mix * ~legal).sum(axis=0)
    return cells, mix * legal


def _place(rules: BanLuckRules, hand: int, first_row: int) -> tuple[int, bool, int]:
    """Where a hand is looked up on a card: its number of cards, whether an ace counts high, and its row."""
    values = hand_index(rules).hands[hand]
    return len(values), total(rules, values) > sum(values), max(total(rules, values), first_row)


def _in_parts(weights: Floats) -> Floats:
    """Shares in whole `PARTS`, by largest remainder. Shape: [moves]."""
    exact = PARTS * weights / weights.sum()
    parts: Floats = np.floor(exact)
    parts[np.argsort(parts - exact)[: PARTS - int(parts.sum())]] += 1
    return parts / PARTS
