"""A full table, and the policy that bots and kernels read."""

import pickle
import random
import subprocess
import sys
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from tests.support.playing import play_out
from twentyone.core.cards import parse_cards
from twentyone.core.errors import InputError
from twentyone.core.round import Bet
from twentyone.games import GAMES
from twentyone.games.banluck.coach.coach import BanLuckCoach
from twentyone.games.banluck.coach.spot import BanLuckSpot
from twentyone.games.banluck.engine.hand import total
from twentyone.games.banluck.engine.round import BanLuckRound
from twentyone.games.banluck.engine.rules import waiting_counts
from twentyone.games.banluck.solver import api, full_table
from twentyone.games.banluck.solver.full_table import TableStates
from twentyone.games.banluck.solver.hands import hand_index
from twentyone.games.banluck.solver.lookups import CERTAIN
from twentyone.games.banluck.solver.matrix import game_of
from twentyone.games.banluck.solver.policy import Casual, habit_lookup
from twentyone.games.banluck.solver.trees import ESCAPE, HIT, STAND

BANLUCK, SINGAPORE = GAMES.presets["banluck"], GAMES.presets["singapore"]
INDEX = hand_index(BANLUCK)
OPENING_AND_ESCAPING = BANLUCK.changed({"banker_opens": True, "banker_minimum": 15, "dragons": "showdown"})
every_kind_of_banker = pytest.mark.parametrize(
    "rules", [BANLUCK, SINGAPORE, OPENING_AND_ESCAPING], ids=["one decision", "separate bets", "opens and escapes"]
)
policy_for = cache(api.policy)


@every_kind_of_banker
def test_a_table_of_one_is_the_exact_game(rules):
    game, exact = game_of(rules), policy_for(rules, 1)
    player = exact.player_mix
    response = full_table.BankerResponse(game, player, TableStates.up_to(1))
    assert response.worst_case == pytest.approx(exact.player_ev, abs=1e-7)
    assert game.value(game.player.reach(player), response.reach()) == pytest.approx(exact.player_ev, abs=2e-5)


@every_kind_of_banker
def test_a_table_is_near_equilibrium_and_never_better_for_the_banker_than_one_on_one(rules):
    alone, four = api.analyze(rules), api.analyze(rules, players=4)
    assert four.approximate
    assert four.exploitability < 1e-4
    if rules is SINGAPORE:
        assert four.player_ev == alone.player_ev
    else:
        assert alone.player_ev + 1e-4 < four.player_ev < alone.player_ev + 0.02


def test_the_banker_weighs_the_stakes():
    policy = policy_for(BANLUCK, 4)
    assert policy.banker((10, 7), [(2, 50), (4, 1)]).mix == {"hit": 0, "stand": 1}
    assert policy.banker((10, 7), [(2, 1), (4, 50)]).mix == {"hit": 1, "stand": 0}
    assert policy.banker((10, 7), [(2, 1), (2, 2), (4, 6)]).ev == pytest.approx(
        policy.banker((7, 10), [(4, 2), (2, 1)]).ev
    )


def test_the_banker_opens_the_likely_busts_and_draws_for_the_rest():
    decision = policy_for(SINGAPORE, 4).banker((10, 6), [(2, 1), (4, 1), (3, 1), (4, 9)])
    assert (decision.best, decision.mix["open"], decision.opens) == ("open", 1, (1, 3))
    assert policy_for(SINGAPORE, 4).banker((10, 6), [(2, 1), (3, 1)]).best == "hit"


def test_opening_whole_counts_is_as_good_as_any_choice_of_bets():
    policy, bets = policy_for(OPENING_AND_ESCAPING, 4), ((0, 5.0), (1, 1.0), (2, 2.0), (2, 7.0))
    gains, legal = policy.planner.gains, policy.planner.legal

    @cache
    def worth(hand, left):
        if not left:
            return 0
        choices = [sum(stake * gains[HIT, hand, count] for count, stake in left)]
        choices[0] += sum(worth(drawn, left) for drawn in INDEX.next[hand] if drawn < INDEX.live)
        choices += [0] * int(legal[ESCAPE, hand])
        for kept in combinations(left, len(left) - 1) if legal[STAND, hand] else ():
            [(count, stake)] = set(left) - set(kept)
            choices.append(stake * gains[STAND, hand, count] + worth(hand, kept))
        return max(choices)

    for values in [(2, 3), (5, 10), (6, 10), (7, 10), (1, 2, 3), (4, 5, 6), (2, 3, 4, 6)]:
        hand = INDEX.number[values]
        staked = sum(stake * policy.scale[hand, count] for count, stake in bets)
        decision = policy.banker(values, [(count + 2, stake) for count, stake in bets])
        assert max(decision.ev.values()) == pytest.approx(worth(hand, bets) / staked, abs=1e-12)


@every_kind_of_banker
def test_every_decision_of_the_engine_is_answered_with_its_legal_moves(rules):
    policy, casual, dice = pickle.loads(pickle.dumps(policy_for(rules, 4))), Casual(rules), random.Random(1)
    phases = set()
    for _ in range(60):
        bets = tuple(Bet(f"p{seat}", dice.randint(100, 5000)) for seat in range(dice.randint(1, 9)))
        for state in play_out(BanLuckRound.start(rules, bets, "mei"), dice):
            if state.to_move is None:
                continue
            facing = [(len(hand.cards), hand.stake) for hand in state.hands[:-1] if not hand.settled]
            asked = (state.hand.values, facing) if state.phase == "banker" else (state.hand.values,)
            decision = getattr(policy, state.phase)(*asked)
            assert tuple(sorted(decision.ev)) == tuple(sorted(decision.mix)) == state.legal()
            assert sum(decision.mix.values()) == pytest.approx(1)
            assert (
                sum(decision.ev[verb] * decision.mix[verb] for verb in decision.ev) > decision.ev[decision.best] - 0.01
            )
            assert bool(decision.opens) == ("open" in decision.ev)
            assert set(getattr(casual, state.phase)(*asked).mix) <= set(state.legal())
            phases.add(state.phase)
    assert phases == {"look", "player", "banker"}


@every_kind_of_banker
def test_a_kernels_lookup_is_the_policy(rules):
    policy, dice = policy_for(rules, 4), random.Random(2)
    lookup, players = policy.banker_lookup(), policy.player_lookup()
    for hand in [*range(INDEX.live), *[INDEX.number[7, 10], INDEX.number[6, 10], INDEX.number[4, 5, 6]] * 10][::2]:
        stays = 1 - players.stands[hand] / CERTAIN
        hits = stays * (1 - players.escapes[hand] / CERTAIN)
        assert hits == pytest.approx(policy.player(INDEX.hands[hand]).mix["hit"], abs=0.01)

        counts, facing = dice.choices(waiting_counts(rules), k=dice.randint(1, 4)), 0
        for cards in counts:
            facing = lookup.more[facing, cards - 2]
        mix = policy.banker(INDEX.hands[hand], [(cards, 1) for cards in counts]).mix
        kept = 1 - lookup.settles[facing, hand, : 4 if lookup.opens else 1].max() / CERTAIN
        assert kept * (1 - lookup.escapes[facing, hand] / CERTAIN) == pytest.approx(mix["hit"], abs=0.01)
        assert kept * lookup.escapes[facing, hand] / CERTAIN == pytest.approx(mix.get("escape", 0), abs=0.01)


def test_opening_a_count_in_a_lookup_leaves_the_other_bets():
    lookup = policy_for(OPENING_AND_ESCAPING, 4).banker_lookup()
    two, three = lookup.more[0, 0], lookup.more[0, 1]
    both = lookup.more[lookup.more[two, 1], 0]
    assert list(lookup.without[both]) == [three, lookup.more[two, 0], both, both]
    assert lookup.without[three, 1] == 0


def test_a_habit_ignores_the_table():
    lookup = habit_lookup(SINGAPORE, 17, players=3)
    assert not lookup.opens
    assert not lookup.look.any()
    assert not lookup.escapes.any()
    assert np.all(
        lookup.settles[..., 0] == [CERTAIN * (total(BANLUCK, hand) >= 17) for hand in INDEX.hands[: INDEX.live]]
    )


def test_a_bot_picks_moves_by_their_chances():
    """A casual player hits 16 one time in four."""
    coach, spot = BanLuckCoach(BANLUCK, 1), BanLuckSpot(BANLUCK, "player", parse_cards("T 6"), 100)
    rng, rolls = random.Random(1), random.Random(1)
    made = [coach.best_move(None, spot, [], rng, casual=True).verb for _ in range(100)]
    assert made == ["hit" if rolls.random() < 0.25 else "stand" for _ in range(100)]


@pytest.mark.parametrize(
    ("seat", "asked", "why"),
    [
        ("player", [(1, 10)], "ends by itself"),
        ("player", [(7, 7, 7)], "ends by itself"),
        ("player", [(2, 2, 2, 2, 3)], "ends by itself"),
        ("look", [(2, 3, 4)], "no such move"),
        ("banker", [(10, 10, 5), [(2, 1)]], "no such move"),
        ("banker", [(10, 6), []], "at least one bet"),
        ("banker", [(10, 6), [(5, 1)]], "2 to 4 cards"),
        ("banker", [(10, 6), [(2, 0)]], "a stake above 0"),
    ],
)
def test_a_question_that_no_round_asks_is_refused(seat, asked, why):
    with pytest.raises(InputError, match=why):
        getattr(policy_for(SINGAPORE, 1), seat)(*asked)


def test_a_policy_and_results_unpickle_without_a_solver():
    script = (
        "import pickle, sys; policy, chart = pickle.load(sys.stdin.buffer); policy.banker((10, 6), [(2, 1)]);"
        "chart.to_json(); print({'numba', 'highspy', 'matplotlib'} & set(sys.modules))"
    )
    data = pickle.dumps((policy_for(BANLUCK, 4), api.chart(BANLUCK)))
    done = subprocess.run([sys.executable, "-c", script], input=data, capture_output=True, check=True)
    assert done.stdout.strip() == b"set()"
    assert len(data) < 300_000
