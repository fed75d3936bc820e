"""The solver's payoffs, legal moves and odds are the engine's: every round of a small shoe is played through both."""

import random
from collections import Counter

import pytest

from tests.games.banluck.house_rules import seeded_rules
from twentyone.core.cards import Card
from twentyone.core.moves import Move
from twentyone.core.round import Bet, Moved, Result
from twentyone.games import GAMES
from twentyone.games.banluck.engine.hand import kind
from twentyone.games.banluck.engine.round import BanLuckRound
from twentyone.games.banluck.solver import matrix, plays

UNEVEN_MULTIPLES = {
    "ban_ban_pays": 4,
    "ban_nag_pays": 5,
    "dragon_pays": 6,
    "dragon_21_pays": 8,
    "banker_ban_ban_takes": 9,
    "banker_ban_nag_takes": 10,
    "banker_dragon_takes": 11,
    "banker_dragon_21_takes": 12,
    "triple_seven_pays": 13,
    "twenty_one_pays": 14,
    "five_bust_costs": 3,
    "banker_five_bust_costs": 7,
}


@pytest.fixture
def use_shoe(monkeypatch):
    def use(ranks):
        monkeypatch.setattr(matrix, "DECK", [Card(rank) for rank in ranks])
        matrix._joint_chance.cache_clear()

    yield use
    matrix._joint_chance.cache_clear()


class EveryRound:
    """The engine's expected result and endings, when each side mixes its legal moves at random."""

    def __init__(self, rules, ranks):
        self.rules, self.shoe = rules, Counter(ranks)
        self.mixes, self.known = {}, {}
        self.random = random.Random(0)

    def expect(self, state):
        seen = tuple(tuple(sorted(hand.values)) for hand in state.hands)
        if state.finished:
            return self._ending(state)
        if (key := (seen, state.phase, state.current)) not in self.known:
            self.known[key] = sums = Counter()
            for chance, after in self._steps(state, *seen):
                sums.update({name: chance * amount for name, amount in self.expect(after).items()})
        return self.known[key]

    def play(self, *view):
        """Any move will do for a hand that this shoe cannot deal."""
        return self.mixes.get(view, "continue" if view[1:] == (None,) else "hit")

    def _steps(self, state, player, banker):
        if state.wants_card:
            left = self.shoe - Counter(card.rank for hand in state.hands for card in hand.cards)
            return [(count / left.total(), state.deal(Card(rank))) for rank, count in left.items()]
        view = {"player": (player,), "look": (banker, None), "banker": (banker, len(player))}[state.phase]
        weights = {verb: self.random.uniform(0.2, 1) for verb in state.legal()}
        mix = self.mixes.setdefault(view, {verb: each / sum(weights.values()) for verb, each in weights.items()})
        return [
            (each, state.play(state.to_move, Move(verb, target="ann" if verb == "open" else None)))
            for verb, each in mix.items()
        ]

    def _ending(self, state):
        [gain] = [event.net for event in state.log if isinstance(event, Result)]
        ending = {"gain": gain / 100}
        for hand in state.hands:
            escaped = Moved(hand.player, Move("escape")) in state.log
            ending[hand.player, "escape" if escaped else kind(self.rules, hand.values).name] = 1
        return ending


@pytest.mark.parametrize(
    ("preset", "changes", "ranks"),
    [
        ("banluck", {}, "AAA55555TTTT"),
        ("banluck", {"banker_opens": True, "banker_minimum": 15, "dragons": "showdown"}, "22222777TTTT"),
        ("banluck", {**UNEVEN_MULTIPLES, "escape_from_naturals": True, "banker_minimum": 17}, "AAAA44444TTT"),
        ("singapore", {}, "AAA4444777777"),
        ("singapore", {**UNEVEN_MULTIPLES, "dragons": "showdown", "player_minimum": 17}, "AAA3333777777"),
        ("xidach", {**UNEVEN_MULTIPLES, "both_bust": "lose"}, "AAAA22227777"),
        ("xidach", {"escape_from_naturals": True}, "AAA55555TTTT"),
    ],
)
def test_the_solvers_payoffs_are_the_engines(use_shoe, preset, changes, ranks):
    compare(use_shoe, GAMES.rules(preset, {**changes, "decks": 1}), ranks)


@pytest.mark.parametrize("aces", ["1-11", "1-10-11"])
@pytest.mark.parametrize("ranks", ["AAA55555TTTT", "AAA333336666", "AAA222888888"])
def test_they_are_under_random_rules_with_other_aces(use_shoe, aces, ranks):
    rules = seeded_rules(GAMES.presets["banluck"], random.Random(aces + ranks), share=1)
    compare(use_shoe, rules.changed({"aces": aces, "decks": 1}), ranks)


def compare(use_shoe, rules, ranks):
    rounds = EveryRound(rules, ranks)
    expected = rounds.expect(BanLuckRound.start(rules, (Bet("ann", 100),), "mei"))

    use_shoe(ranks)
    solver = matrix.MatrixGame(rules)
    player = solver.player.reach(plays.player_mix(rules, rounds.play))
    banker = solver.banker.reach(plays.banker_mix(rules, rounds.play))

    assert solver.value(player, banker) == pytest.approx(expected["gain"], abs=1e-12)
    for side, found in (("ann", solver.player_odds), ("mei", solver.banker_odds)):
        for ending, chance in found(player, banker).items():
            assert chance == pytest.approx(expected[side, ending], abs=1e-12), (side, ending)
