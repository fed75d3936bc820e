"""Every position of every preset has a reason that is true."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from tests.coach import claims
from tests.coach.claims import CARD, PER_DECK, VALUES
from tests.coach.test_hints import calculate, coach_of
from twentyone.coach.hints import STAKE, hint
from twentyone.coach.jobs import solve
from twentyone.coach.reasons import percent
from twentyone.core.cards import Card
from twentyone.core.errors import InputError
from twentyone.core.moves import Move
from twentyone.games import GAMES
from twentyone.games.banluck.coach.spot import BanLuckSpot, Faced
from twentyone.games.banluck.engine.rules import waiting_counts
from twentyone.games.casino.coach.spot import CasinoSpot
from twentyone.games.casino.engine.hand import may_rescue
from twentyone.games.casino.solver.hands import TRIO_STARTS

# Besides the presets, house rules that change which claims hold.
HOUSE_RULES = [
    ("casino", {"decks": 1, "dealer_blackjack_takes": "original", "surrender": True, "dealer_hits_soft_17": True}),
    ("banluck", {"dragons": "showdown", "banker_opens": True, "player_minimum": 16}),
    ("banluck", {"aces": "1-11", "twenty_one_pays": 3}),
]


def hands(decks, most_cards=21):
    """Every sorted hand that these decks can deal, with aces as 1, that is under 21."""
    found = [(value,) for value in VALUES]
    for hand in found:
        drawn = range(hand[-1], min(10, 20 - sum(hand)) + 1) if len(hand) < most_cards else ()
        found += [(*hand, value) for value in drawn if hand.count(value) < PER_DECK[value] * decks]
    return found[len(VALUES) :]


def blackjack_positions(coach, policy, stride):
    rules = coach.rules
    for hand, up in list(product(hands(rules.decks), VALUES))[::stride]:
        if hand.count(up) == PER_DECK[up] * rules.decks:
            continue
        # After a split, what is allowed differs for the first few cards only, and either card may be the split one.
        splits = product({hand, hand[::-1]}, {2, rules.max_hands}) if len(hand) <= 3 else ()
        for values, box in ((hand, 1), *splits):
            verbs = policy.against[up].values(values, split=box > 1, hands=box)
            asked = {"play": verbs} if len(verbs) > 1 else {}
            asked |= {f"back_{verb}": (verb, "decline") for verb in ("double", "split") if verb in verbs}
            if up == 1 and len(hand) == 2 and box == 1:
                asked["insurance"] = ("insure", "decline")
            if len(affordable := [verb for verb in verbs if verb not in ("double", "split")]) not in (0, len(verbs)):
                yield spot_of(rules, "play", values, up, box), list(map(Move, affordable))
            for kind, allowed in asked.items():
                yield spot_of(rules, kind, values, up, box), list(map(Move, allowed))
        for values, added in product({hand, hand[::-1]}, (STAKE, STAKE // 4)) if 2 < len(hand) < 6 else ():
            if may_rescue(rules, values):
                yield replace(spot_of(rules, "rescue", values, up, 1), added=added), [Move("stand"), Move("rescue")]
    for hand, up, suits in product(TRIO_STARTS if rules.pays_bonuses else (), VALUES, ("SH", "HH", "SS")):
        spot = CasinoSpot(rules, "play", tuple(map(Card, map(str, hand), suits)), STAKE, CARD[up])
        yield spot, list(map(Move, spot.move_values(policy)))


def spot_of(rules, kind, values, up, box):
    return CasinoSpot(rules, kind, tuple(CARD[value] for value in values), STAKE, CARD[up], box)


def banluck_positions(coach, policy, stride):
    rules, counts = coach.rules, waiting_counts(coach.rules)
    tables = [[count] for count in counts] if coach.players == 1 else [[2, 3], list(counts[1:])]
    for hand in hands(rules.decks, 4)[::stride]:
        cards = tuple(CARD[value] for value in hand)
        asked = [("player", (), policy.player), ("look", (Faced("#1", 2, STAKE),), policy.look)]
        for table in tables:
            facing = tuple(Faced(f"#{seat}", count, seat * STAKE) for seat, count in enumerate(table, start=1))
            bets = [(each.cards, each.stake) for each in facing]
            asked.append(("banker", facing, lambda hand, bets=bets: policy.banker(hand, bets)))
        for kind, facing, decide in asked:
            try:
                verbs = decide(hand).ev
            except InputError:
                continue
            targets = {"open": [each.player for each in facing]}
            moves = [Move(verb, target=target) for verb in verbs for target in targets.get(verb, [None])]
            yield BanLuckSpot(rules, kind, cards, sum(each.stake for each in facing) or STAKE, facing), moves


@pytest.mark.parametrize("stride", [pytest.param(7, marks=pytest.mark.sample), pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("preset", "changes"), [*((name, {}) for name in GAMES.presets), *HOUSE_RULES], ids=str)
def test_every_position_has_a_true_reason(preset, changes, stride):
    positions = {"banluck": banluck_positions, "casino": blackjack_positions}[GAMES.presets[preset].game]
    told = Counter()
    for coach in {coach_of(preset, players, **changes) for players in (1, 3)}:
        policy = solve(coach)
        walked = positions(coach, policy, stride)
        told.update(claims.check(hint(coach, policy, *each), policy) for each in walked)
    assert told.total() > 2000 / stride
    # The bare comparison is true, but teaches nothing.
    assert told["better"] < 0.01 * told.total()


@pytest.mark.parametrize(
    ("hand", "facing", "words"),
    [
        ("T 7", 2, "17 is ahead 20% of the time and loses on average. But a card would bust you 69%"),
        ("T T", 5, "lose even if you bust too. Drawing costs nothing"),
        ("T 6", 3, "16 is ahead 27% of the time, but mostly of busts"),
        ("T 9", 3, "19 is ahead 64% of the time and wins on average"),
    ],
)
def test_the_banker_is_told_what_decides_it(hand, facing, words):
    assert words in str(calculate(coach_of("banluck"), hand, "", [facing]).reason)


@pytest.mark.parametrize(("fraction", "shown"), [(0, 0), (1, 100), (0.003, 0.3), (0.9962, 99.62), (0.614, 61)])
def test_a_percentage_never_rounds_to_never_or_always(fraction, shown):
    assert percent(fraction) == shown
