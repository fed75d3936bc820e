"""What each of the coach's reasons claims, checked by the referees' arithmetic and the values of the moves.

Nothing here calls the coach's own facts or claims. Each `case` restates one text of `coach.why`.
"""

import re
from collections import Counter, defaultdict
from functools import cache, cached_property
from math import perm

import numpy as np

from tests.games.banluck import referee
from tests.games.casino.referee import Hand
from twentyone.coach.jobs import solve
from twentyone.core.cards import DECK
from twentyone.games import GAMES
from twentyone.games.casino.solver.hands import hand_indices
from twentyone.text import catalogue

VALUES = range(1, 11)
CARD = {card.value: card for card in DECK}
PER_DECK = Counter(card.value for card in DECK)
ARGUES_FOR = {
    "hit": """no_raise soft_hit safe stiff_hit stiff_hit_22 risk_hit dragon dragon_sure continue charlie charlie_sure
        banker_hit banker_hit_gains banker_busts_lose banker_free banker_free_gains bonus bonus_suited bonus_ahead""",
    "stand": """soft_stand stiff_stand stiff_stand_22 risk_stand ace_stand no_rescue no_rescue_wins
        banker_stand banker_stand_loses banker_stand_even banker_free""",
    "double": "double double_rescue back_follow",
    "rescue": "rescue",
    "split": "split_wins split_saves back_follow",
    "decline": "insurance insurance_close back_out",
    "surrender": "surrender surrender_close",
    "open": "open banker_free",
    "escape": "escape",
    "continue": "continue",
}


def check(hint, policy):
    """Fails unless the reason argues for the best move, with true figures and true words. Returns its code."""
    position = (BanLuck if hint.spot.rules.game == "banluck" else Blackjack)(hint, policy)
    reason = hint.reason
    if reason.code == "coach.why.no_split":
        assert position.value["split"] < position.best
        reason = reason.params["why"]
    code = reason.code.removeprefix("coach.why.")
    assert (code == "only") == (len(hint.moves) == 1)
    assert reason.params.keys() == _placeholders(reason.code)
    if code not in ("only", "mix", "close", "better"):
        assert code in ARGUES_FOR[position.verb].split()
        assert position.best > position.rival or code == "banker_free"
    assert position.is_true(code, reason.params), (hint.spot, hint.moves, str(reason))
    for name, said in reason.params.items() if code != "mix" else ():
        assert position.is_right(name, said), (name, hint.spot, hint.moves, str(reason))
    return code


@cache
def _placeholders(code):
    return set(re.findall(r"{(\w+)}", catalogue("en")[code]))


@cache
def _shoe(rules):
    tens = 12 if getattr(rules, "deck", "") == "spanish" else 16
    return Counter({value: rules.decks * (tens if value == 10 else 4) for value in VALUES})


def near(said, fraction, slack=0.0):
    """Whether the percentage is the fraction, rounded; and is never 0 or 100 for something that is not."""
    return abs(said - 100 * fraction) <= (0.0051 if said in (0, 100) else 0.501 + slack)


class Position:
    def __init__(self, hint, policy):
        self.spot, self.moves, self.policy, self.rules = hint.spot, hint.moves, policy, hint.spot.rules
        self.values, self.verb = hint.spot.values, hint.moves[0].move.verb
        self.value = {each.move.verb: each.value / self.spot.stake for each in reversed(hint.moves)}
        self.best = self.value[self.verb]
        self.seen = (*self.values, self.spot.up.value) if self.rules.game == "casino" else self.values
        same = {"stand", "open"} if self.verb in ("stand", "open") else {self.verb}
        self.rival = max((each.value for each in hint.moves if each.move.verb not in same), default=0) / self.spot.stake

    def chance(self, event):
        """That the next card leaves a total for which `event` is true."""
        return sum(self.share_of(value) for value in VALUES if event(self.total(value)))

    def share_of(self, value):
        return self.shoe(*self.seen)[value] / self.shoe(*self.seen).total()

    def shoe(self, *gone):
        return _shoe(self.rules) - Counter(gone)

    @cached_property
    def risk(self):
        return self.chance(lambda points: points > 21)

    def is_right(self, name, said):
        match name:
            case "hand":
                return said.params.get("total", self.total()) == self.total()
            case "move":
                return _verb_named(said) == self.verb
            case "other":
                return self.value[_verb_named(said)] == self.rival
            case "risk":
                return near(said, self.risk)
            case "chance":
                return 0 < said < 100 and near(said, 1 - self.risk)
            case "lower":
                return said > 0 and near(said, self.chance(lambda points: points < self.total()))
            case "gap" | "gain" | "loss":
                fraction = {"gap": self.best - self.rival, "gain": self.best, "loss": -self.rival}[name]
                return said > 0 and near(said, fraction)
        raise AssertionError(f"nothing checks the figure {name}")

    def is_true(self, code, params):
        match code:
            case "only" | "better":
                return True  # All that they say is in the moves and the figures.
            case "close":
                return abs(self.best - self.rival) <= 0.005
            case "mix":
                shares = {each.move.verb: each.share for each in reversed(self.moves)}
                share = shares[_verb_named(params["move"])]
                mixed = [each.value / self.spot.stake for each in self.moves if each.share >= 0.05]
                return 0.05 <= share <= 0.5 and abs(1 / share - params["times"]) <= 0.5 and np.ptp(mixed) < 0.01
            case "safe":
                return self.risk == 0
            case "risk_hit":
                return self.risk > 0 and self.value["stand"] < 0
            case "risk_stand":
                return self.risk > 0
        raise AssertionError(f"nothing checks the claim {code}")


def _verb_named(message):
    return message.code.rpartition(".")[2].partition("_")[0]


class Blackjack(Position):
    def total(self, *more):
        if self.spot.kind == "rescue":
            return _doubled_total(self.rules, self.values)
        return _blackjack_total(self.values + more)

    def after_a_double(self):
        """For each card: its chance, and what one stake then wins. A peek shifts the next card's odds a little."""
        up = self.spot.up.value
        for value in filter(self.share_of, VALUES):
            points = _doubled_total(self.rules, hand := (*self.values, value))
            if points > 21 or not (self.rules.pays_bonuses or self.rules.doubled_aces_count_one):
                stands = self.policy.against[up].by_move["stand"]
                yield self.share_of(value), -1 if points > 21 else stands[hand_indices()[tuple(sorted(hand))]]
            else:
                yield self.share_of(value), 1 if points == 21 else self.one_stake_stands(hand)

    def one_stake_stands(self, doubled):
        """From the value of both stakes, of which a Blackjack may spare the added one."""
        up, left = self.spot.up.value, self.shoe(*doubled, self.spot.up.value)
        spares = up in (1, 10) and not self.rules.hole_card and self.rules.dealer_blackjack_takes != "all"
        return (self.policy.against[up].doubled_values(doubled)["stand"] - spares * left[11 - up] / left.total()) / 2

    def one_card(self):
        """What a stake wins if the hand takes one card and stands."""
        return sum(chance * gain for chance, gain in self.after_a_double())

    def bonuses(self):
        """What the card that makes 21 pays, in each of its four suits."""
        hand = (*self.values, self.needed())
        if sorted(hand) not in ([6, 7, 8], [7, 7, 7]):
            return [{5: 1.5, 6: 2}.get(len(hand), 3 if len(hand) > 6 else 1)] * 4
        held = {card.suit for card in self.spot.cards}
        return [(3 if suit == "S" else 2) if held == {suit} else 1.5 for suit in "SHDC"]

    def needed(self):
        (value,) = (value for value in VALUES if self.total(value) == 21)
        return value

    def is_right(self, name, said):
        up = self.spot.up.value
        match name:
            case "up" | "card":
                value = up if name == "up" else self.values[0]
                return (said.code == "page.card.A") if value == 1 else said == value
            case "needed":
                return (said.code == "page.card.A") if self.needed() == 1 else said == self.needed()
            case "bonus_chance":
                return said > 0 and near(said, self.share_of(self.needed()))
            case "pays":
                return said.params["wins"] / said.params["stakes"] == max(self.bonuses())
            case "held":
                return said == len(self.values)
            case "at_risk" | "given_up":
                lost = abs(self.value["stand"]) if name == "at_risk" else -self.value["rescue"]
                return said > 0 and near(said, lost * self.spot.stake / (self.spot.stake + self.spot.added))
            case "tens":
                return said < 33 and near(said, self.share_of(10))
            case "cards":
                return said == self.rules.charlie
            case "blackjack":
                return near(said, self.share_of(11 - up))
            case "busts":
                return near(said, _dealer_busts(self.rules, up))
            case "stand_loss":
                return said > 0 and near(said, -self.value["stand"])
            case "edge":
                return said > 0 and near(said, self.one_card(), slack=0.5 * (self.rules.hole_card and up in (1, 10)))
            case "added":
                (raising,) = [each for each in self.moves if each.move.verb != "decline"]
                gain = raising.value - self.value["decline"] * self.spot.stake
                return said > 0 and near(said, abs(gain) / (raising.move.amount or self.spot.stake))
        return super().is_right(name, said)

    def is_true(self, code, params):
        match code:
            case "insurance" | "insurance_close":
                return (0.32 if code == "insurance_close" else 0) < self.share_of(10) < 1 / 3
            case "back_follow" | "back_out":
                return self.spot.kind.startswith("back_")
            case "double":
                return self.spot.kind == "play"
            case "double_rescue":
                # The same double, where the rules have no rescue, must lose to another move.
                rules = self.rules.changed({"double_rescue": False})
                without = solve(GAMES.of(rules).coach_for(rules, 1))
                values = without.against[self.spot.up.value].values(
                    self.values, split=self.spot.split, hands=self.spot.hands
                )
                return values["double"] < self.rival
            case "rescue" | "no_rescue":
                return self.value["stand"] < 0 and (params["at_risk"] > params["given_up"]) == (code == "rescue")
            case "no_rescue_wins":
                return self.value["stand"] > 0
            case "bonus" | "bonus_suited":
                pays = self.bonuses()
                bonus = self.share_of(self.needed()) * (np.mean(pays) - 1)
                is_suited = len(set(pays)) > 1
                return min(pays) > 1 and self.best - bonus < self.rival and is_suited == (code == "bonus_suited")
            case "bonus_ahead":
                return self.rules.bonus_21 and self.risk == 0 and "double" in self.value and len(self.values) > 2
            case "split_wins":
                return self.best > 0
            case "split_saves":
                return self.best < 0
            case "surrender":
                return params["loss"] > 50
            case "surrender_close":
                return -0.51 < self.rival < -0.5
            case "soft_hit" | "soft_stand":
                return self.total() > sum(self.values)
            case "stiff_hit" | "stiff_stand" | "stiff_hit_22" | "stiff_stand_22":
                stiff = self.total() < 17 and self.risk > 0 and "stand" in self.value
                return stiff and params["busts"] < 50 and code.endswith("22") == self.rules.dealer_22_pushes
            case "charlie" | "charlie_sure":
                return len(self.values) + 1 == self.rules.charlie and (self.risk == 0) == (code == "charlie_sure")
            case "no_raise":
                # Where the dealer has looked for Blackjack first, a raise must be the best of the same moves.
                rules = self.rules.changed({"hole_card": True})
                peeked = solve(GAMES.of(rules).coach_for(rules, 1))
                values = peeked.against[self.spot.up.value].values(
                    self.values, split=self.spot.split, hands=self.spot.hands
                )
                return not self.rules.hole_card and max(self.value, key=values.get) in ("double", "split")
        return super().is_true(code, params)


@cache
def _blackjack_total(values):
    return Hand([CARD[value] for value in values]).total


def _doubled_total(rules, values):
    *held, last = values
    return _blackjack_total(values) if last == 1 or not rules.doubled_aces_count_one else sum(held) + last


@cache
def _dealer_busts(rules, up):
    """From a full shoe less the up card. A dealer who has peeked has no Blackjack."""

    @cache
    def busts(*held):
        points = _blackjack_total(held)
        if points > 17 or (points == 17 and not (rules.dealer_hits_soft_17 and sum(held) < 17)):
            return float(points > 21 + rules.dealer_22_pushes)
        left = {value: _shoe(rules)[value] - held.count(value) for value in VALUES}
        if rules.hole_card and held in ((1,), (10,)):
            del left[11 - up]
        ways = sum(count * busts(*sorted((*held, value))) for value, count in left.items() if count)
        return ways / sum(left.values())

    return busts(up)


class BanLuck(Position):
    def total(self, *more):
        return _banluck_total(self.rules, self.values + more)

    def bets(self):
        opened = [each for each in self.spot.facing if each.player == self.moves[0].move.target]
        return [(each.cards, each.stake) for each in opened or self.spot.facing]

    def standing(self):
        """The chances of being ahead, of being behind, and of facing a bust; and the stakes won by standing."""
        bets = self.bets()
        each = [_standing(self.policy, tuple(sorted(self.values)), cards) for cards, _ in bets]
        return np.average(each, axis=0, weights=[stake for _, stake in bets])

    def is_right(self, name, said):
        match name:
            case "ahead" | "behind":
                return near(said, self.standing()[("ahead", "behind").index(name)])
            case "cards":
                return [said] == [cards for cards, _ in self.bets()]
        return super().is_right(name, said)

    def is_true(self, code, params):
        if code.startswith("banker_"):
            return self.spot.kind == "banker" and self.is_true_of_banker(code.removeprefix("banker_"))
        match code:
            case "escape":
                return self.best == 0
            case "continue":
                return self.value["escape"] == 0
            case "dragon" | "dragon_sure":
                return len(self.values) == 4 and (self.risk == 0) == (code == "dragon_sure")
            case "ace_stand":
                return self.total() > sum(self.values)
            case "open":
                alone = self.policy.banker(self.values, self.bets()).ev
                return alone["stand"] > alone["hit"]
        return super().is_true(code, params)

    def is_true_of_banker(self, code):
        ahead, behind, busted, stand = self.standing()
        busts_lose = referee.showdown(self.rules, [10, 10, 5], [10, 10, 5]) < 0
        match code:
            case "hit":
                return behind > ahead and stand < 0 and self.risk > 0
            case "hit_gains":
                return self.value["hit"] > self.value["stand"] and self.risk > 0
            case "busts_lose":
                return busts_lose and busted > ahead / 2 and self.risk > 0
            case "stand":
                return stand > 0 and self.risk > 0
            case "stand_even":
                return abs(stand) < 0.02 and self.risk > 0
            case "stand_loses":
                return self.value["hit"] < self.value["stand"] and stand < 0 and self.risk > 0
            case "free" | "free_gains":
                fives = all(each.cards == 5 for each in self.spot.facing) and busted > 1 - 1e-9
                gains = self.value["hit"] - self.value["stand"]
                return fives and busts_lose and gains > -1e-9 and (gains >= 1e-4) == (code == "free_gains")
        raise AssertionError(f"nothing checks the claim banker_{code}")


@cache
def _banluck_total(rules, values):
    return referee.total(rules, list(values))


@cache
def _standing(policy, banker, count):
    held, reach, group, examples = _waiting(policy, count)
    supply = [PER_DECK[value] * policy.rules.decks - banker.count(value) for value in VALUES]
    ways = np.array([[perm(max(cards, 0), taken) for taken in range(6)] for cards in supply], float)
    chances = np.bincount(group, reach * ways[np.arange(10), held].prod(axis=1))
    won = np.array([-referee.showdown(policy.rules, list(hand), list(banker)) for hand in examples])
    busts = [referee.total(policy.rules, list(hand)) > 21 for hand in examples]
    return np.array([won > 0, won < 0, busts, won]) @ chances / chances.sum()


@cache
def _waiting(policy, count):
    """The hands of `count` cards that wait for the banker, found by dealing each card and playing the policy.

    Returns the cards that each holds, how many orders of them a player keeps, and its group; and a hand of each group.
    """
    rules, kept = policy.rules, {}
    reach = Counter(tuple(sorted((one, other))) for one in VALUES for other in VALUES)
    for size in range(2, count + 1):
        drawn = defaultdict(float)
        for hand, orders in reach.items():
            kind = referee.kind(rules, list(hand))
            shown = kind in ("dragon", "dragon_21", "777") or (kind == "five_bust" and rules.five_bust_costs > 1)
            if kind in referee.NATURALS or (shown and rules.dragons == "instant"):
                continue
            mix = (
                {"stand": 1} if size == 5 or referee.total(policy.rules, list(hand)) >= 21 else policy.player(hand).mix
            )
            if size == count:
                kept[hand] = orders * mix.get("stand", 0)
            for value in VALUES if mix.get("hit") else ():
                drawn[tuple(sorted((*hand, value)))] += orders * mix["hit"]
        reach = drawn
    names = {hand: (referee.kind(rules, list(hand)), min(22, referee.total(policy.rules, list(hand)))) for hand in kept}
    examples = {name: hand for hand, name in names.items()}
    held = np.array([[hand.count(value) for value in VALUES] for hand in kept])
    return held, np.array(list(kept.values())), [list(examples).index(names[hand]) for hand in kept], examples.values()
