"""The words of `advise`: why a typed hand cannot be advised on, and the advice as a sentence."""

from collections.abc import Mapping, Sequence

from twentyone.core.cards import ACE, Card, values_of
from twentyone.core.errors import InputError, quote
from twentyone.games.casino.engine.hand import completing_value, hand_total, is_blackjack, is_paid_at_once, may_rescue
from twentyone.games.casino.engine.payouts import MIXED, SPADES, SUITED, suiting_of
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.solver.hands import Hand, could_be_doubled

_DOING = {
    "stand": "standing",
    "hit": "hitting",
    "double": "doubling",
    "split": "splitting",
    "surrender": "surrender",
    "rescue": "a rescue",
}
_OF_SUITS = {MIXED: "of two suits", SUITED: "of one suit", SPADES: "of spades"}


def check_hand(rules: CasinoRules, typed: str, hand: Hand, doubled: bool) -> None:
    if len(hand) < 2:
        raise InputError('a hand has at least two cards; give them all, as `hand="A 7"`')
    if (points := hand_total(rules, hand, doubled=False).points) > 21:
        raise InputError(f'"{quote(typed)}" is bust at {points}, and has no move; give a hand of 21 or less')
    if 0 < rules.charlie < len(hand):
        raise InputError(f"under charlie={rules.charlie} a hand ends at {rules.charlie} cards; this has {len(hand)}")
    if not doubled:
        return
    if not rules.double_rescue:
        raise InputError("a doubled hand has a move only under double_rescue=true; leave `doubled` out")
    if len(hand) < 3:
        raise InputError('a doubled hand has at least three cards; give the double\'s card last, as `hand="6 5 3"`')
    if not could_be_doubled(rules, hand):
        raise InputError(f'these rules allow no double before the last card of "{quote(typed)}"; give that card last')
    if not may_rescue(rules, hand):
        raise InputError(f'"{quote(typed)}" ends by itself after the double, so there is no rescue to weigh')


def advice_sentence(rules: CasinoRules, cards: Sequence[Card], up: int, ev: Mapping[str, float]) -> str:
    hand = values_of(cards)
    points, soft = hand_total(rules, hand, doubled="rescue" in ev)
    (best, most), *others = ev.items()
    if best == "hit" and not others:
        return f"Hit: a hand may not stand on less than {rules.player_minimum}."
    if not others:
        charlie = f"a hand of {len(hand)} cards" if len(hand) == rules.charlie else points
        ends = "is paid at once" if is_paid_at_once(rules, hand) else "ends the hand by itself"
        return f"Stand: {'a Blackjack' if is_blackjack(hand) else charlie} {ends}."
    held = f"{'a doubled' if 'rescue' in ev else 'soft' if soft else 'hard'} {points}"
    if rules.pays_bonuses and completing_value(hand):
        held = f"{min(hand)}-{max(hand)} {_OF_SUITS[suiting_of(cards)]}"
    elif "split" in ev:
        held = f"a pair of {'aces' if hand[0] == ACE else f'{hand[0]}s'}"
    against = {ACE: "an ace", 8: "an 8"}.get(up, f"a {up}")
    second, next_most = others[0]
    margin = f"{most - next_most:.2%}"
    better = f"better than {_DOING[second]}"
    verdict = f"hardly {better}" if margin == "0.00%" else f"{better} by {margin} of the stake"
    return f"{best.capitalize()}: with {held} against {against}, that is {verdict}."
