"""A new row of the payouts is honoured by the engine, the solver and the simulator, with no other code."""

import random
from functools import cache, cached_property

import numpy as np
import pytest

from tests.games.casino.simulator.engine_table import compare
from tests.games.casino.simulator.test_against_the_engine import loaded, random_chart, with_longer_rows
from tests.games.casino.solver.engine_tree import all_but, random_rules, walk
from twentyone.core.cards import ACE, TEN, parse_cards
from twentyone.core.moves import Move
from twentyone.games.casino.engine.boxes import BoxBet
from twentyone.games.casino.engine.payouts import Payout
from twentyone.games.casino.engine.round import CasinoRound
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.settlement import Ending, ending, settle_hand, whole_stake
from twentyone.games.casino.simulator.tables import Conditions
from twentyone.games.casino.solver import api
from twentyone.games.casino.solver.hands import MOVES, as_doubled, hand_indices, legal_moves
from twentyone.games.casino.solver.kernels import COMPILED
from twentyone.games.casino.solver.passes import UNCOMPILED
from twentyone.games.casino.solver.rule_tables import BUST, OUTCOMES, rule_table
from twentyone.games.casino.solver.shoe import shoe_of
from twentyone.games.casino.solver.up_card import UpCardSolver
from twentyone.text import say

TRIAL = say("trial")
ROWS = {
    "five-card 21": Payout(TRIAL, (2, 1), points=[21], cards=[5]),
    "five-card 21 at once": Payout(TRIAL, (3, 1), points=[21], cards=[5], at_once=True),
    "undoubled": Payout(TRIAL, (7, 5), points=[21], cards=[3, 4], doubled=[False]),
    "split": Payout(TRIAL, (3, 2), points=[20, 21], cards=[2, 4], split=[True]),
}
OPTIONS = {"double_on": "any", "double_cards": 3, "max_hands": 2}
each_row = pytest.mark.parametrize("row", ROWS.values(), ids=ROWS)


def with_row(row, **options):
    class Trial(CasinoRules):
        @cached_property
        def payouts(self):
            return (row, *super().payouts)

    return Trial(**options)


@pytest.mark.parametrize(
    ("row", "dealer", "gain"),
    [
        ("five-card 21", "T", 200),
        ("five-card 21", "5 6", 0),
        ("five-card 21", "A", -100),
        ("five-card 21 at once", "A", 300),
    ],
)
def test_the_engine_pays_a_five_card_21(row, dealer, gain):
    state = CasinoRound.start(with_row(ROWS[row]), (BoxBet("ann", 100),))
    for card in parse_cards(f"2 T 3 4 5 7 {dealer}"):
        state = (state if state.wants_card else state.play("ann", Move("hit"))).deal(card)
    assert (state.finished, state.gains["ann"]) == (True, gain)


@each_row
def test_the_solver_gives_the_value_of_the_engines_game_tree(row):
    cards = "A 2 4 5 5 5 T T T T T T T"

    def play(values, up, split, legal, suiting):
        wishes = ["split"] * (values == (5, 5)) + ["double"] * (sum(values) == 11 and 2 in values)
        return next(verb for verb in [*wishes, "hit" if sum(values) < 18 else "stand"] if verb in legal)

    rules, plain, remove = with_row(row, **OPTIONS), CasinoRules(**OPTIONS), all_but(cards, 6)
    solved = api.value_of(rules, play, remove=remove)
    assert solved == pytest.approx(walk(rules, cards, play), abs=1e-12)
    assert solved > api.value_of(plain, play, remove=remove) + 1e-5


def test_best_play_draws_to_a_five_card_21():
    cards, rules = "A 2 3 4 5 6 T T T T", with_row(ROWS["five-card 21 at once"], max_hands=1)
    assert api.analyze(rules, remove=all_but(cards, 6)).player_ev == pytest.approx(walk(rules, cards), abs=1e-12)
    assert [api.advise(each, "2 3 4 5", up="2").best for each in (CasinoRules(), rules)] == ["stand", "hit"]


@each_row
def test_numpy_and_the_compiled_kernels_agree(row):
    plain, compiled = (
        UpCardSolver(with_row(row, **OPTIONS), shoe_of(CasinoRules(decks=6)), TEN, each)
        for each in (UNCOMPILED, COMPILED)
    )
    assert np.array_equal(plain.move_values, compiled.move_values)


@each_row
def test_the_simulator_pays_each_round_as_the_engine_does(row):
    rules, rng = with_row(row, **OPTIONS), random.Random(1)
    game = Conditions(rules=rules, chart=with_longer_rows(random_chart(rng), rng, 5), penetration=0.5, boxes=3)
    assert compare(game, loaded(rules, "A23456T"), 1, most_hands=1500, refereed=False)["trial"] > 3


@pytest.mark.parametrize(
    "beyond",
    [{"cards": [8]}, {"points": [22]}, {"at_once": True}, {"at_once": True, "points": [21], "doubled": [False]}],
)
def test_a_payout_that_not_every_part_could_honour_cannot_be_written(beyond):
    with pytest.raises(ValueError, match="a payout"):
        Payout(TRIAL, **beyond)


@pytest.mark.parametrize("seed", range(6))
def test_the_solvers_tables_hold_for_every_hand(seed):
    """The tables are built from one example of each class of hand. A rule that looks closer than that fails here."""
    rules = random_rules(seed, hole_card=False)
    table, stake = rule_table(rules), whole_stake(rules)
    dealers = {Ending(points): BUST for points in range(22, 27)} | {Ending(21, True): OUTCOMES.index("blackjack")}
    dealers |= {Ending(points): points - 17 for points in range(17, 22 + rules.dealer_22_pushes)}

    @cache
    def gains(end, split):
        return [settle_hand(rules, end, dealer, stake, 0, split)[0] / stake for dealer in dealers]

    for hand, index in hand_indices().items():
        assert table.legal[0, index] == sum(1 << MOVES.index(verb) for verb in legal_moves(rules, hand)), hand
        for split, payoffs in enumerate((table.unsplit, table.split)):
            # A hand of nothing but aces has no other card for its last.
            ways = (hand, *as_doubled(hand))[: 2 if hand[-1] == ACE else 3]
            for way, cards in enumerate(ways) if split or hand != (ACE, TEN) else ():
                tabled = payoffs.single[payoffs.endings[way, index]].tolist()
                expected = gains(ending(rules, cards, split, way > 0), split)
                assert [tabled[at] for at in dealers.values()] == expected, cards
