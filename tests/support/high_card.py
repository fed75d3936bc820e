"""High Card: the least that a game must bring in order to be played at a table.

Each player gets one card, and the dealer one face down. In turn, each player stands, or hits to swap the card for
the next one. A higher card than the dealer's wins the stake. The ace is low, and pictures count ten.

Between rounds anyone may cheer, up to a number of times that is a setting of the table.

A real game has a package of its own and adds its words to `text/`. This one borrows blackjack's.
"""

from dataclasses import dataclass
from statistics import fmean
from types import SimpleNamespace
from typing import ClassVar, Literal

from msgspec.structs import asdict, replace

from twentyone.coach.coach import Coach, Spot, cards_of
from twentyone.coach.reasons import Facts, first_true
from twentyone.core.cards import DECK
from twentyone.core.errors import Refusal
from twentyone.core.options import Flag, Rules, Whole, option
from twentyone.core.round import DEALER, Dealt, Decision, Moved, Result, Round, card_views, check_bets
from twentyone.games.game import Game
from twentyone.table.betting import Bets, PlacedBet
from twentyone.table.commands import Command, by_type
from twentyone.table.game_table import GameTable
from twentyone.table.settings import Settings
from twentyone.text import say


@dataclass(frozen=True, kw_only=True)
class HighCardRules(Rules):
    game = "highcard"
    PRESETS = {"highcard": {}}
    most_people = 8

    preset: str = "highcard"
    decks: int = option(1, Whole(1, 2))
    ties_lose: bool = option(False, Flag())

    def pays(self, mine, dealers):
        """What a stake of 1 gains."""
        return 1 if mine > dealers else -1 if mine < dealers or self.ties_lose else 0


class HighCardRound(Round, frozen=True, kw_only=True):
    VERBS = dict.fromkeys(("hit", "stand"))

    turn: int = 0
    """An index into the bets."""

    @classmethod
    def start(cls, rules, bets, house=DEALER):
        check_bets(bets)
        return cls(rules=rules, bets=bets)

    @property
    def opening_cards(self):
        return len(self.bets) + 1

    @property
    def wants_card(self):
        return self.phase in ("deal", "swap")

    def held(self):
        """Each person's latest card, and its place in the dealing order."""
        dealt = (event for event in self.log if isinstance(event, Dealt))
        return {event.player: (event.cards[0], order) for order, event in enumerate(dealt, start=1)}

    def deal(self, card):
        people = [*(bet.player for bet in self.bets), DEALER]
        player = people[self.turn if self.phase == "swap" else self.dealt]
        after = replace(self, dealt=self.dealt + 1, log=(*self.log, Dealt(player, (card,))))
        if self.phase == "swap":
            return after._next_turn()
        return replace(after, phase="play") if player == DEALER else after

    def pending(self):
        return (Decision(self.bets[self.turn].player, "play", str(self.turn)),) if self.phase == "play" else ()

    def offered(self, decision):
        return tuple(self.VERBS)

    def refusal(self, decision, move):
        return None

    def at_stake(self, player):
        return 0 if self.finished else sum(bet.stake for bet in self.bets if bet.player == player)

    def describe(self, hand):
        return say("hand.plain", total=hand.cards[0].value)

    def _answer(self, decision, move):
        after = replace(self, log=(*self.log, Moved(decision.player, move)))
        return replace(after, phase="swap") if move.verb == "hit" else after._next_turn()

    def _next_turn(self):
        if self.turn + 1 < len(self.bets):
            return replace(self, phase="play", turn=self.turn + 1)
        return replace(self, phase="over", log=(*self.log, *map(self._settle, self.bets)))

    def _settle(self, bet):
        mine, theirs = (self.held()[name][0].value for name in (bet.player, DEALER))
        times = self.rules.pays(mine, theirs)
        code = {1: "higher", 0: "stand_off", -1: "lower"}[times]
        return Result(bet.player, times * bet.stake, say(f"reason.casino.{code}", mine=mine, theirs=theirs, total=mine))


def view(state, viewer):
    hands = {
        name: card_views([card], [order], face_up=state.finished or name != DEALER)
        for name, (card, order) in state.held().items()
    }
    stakes = {bet.player: bet.stake for bet in state.bets}
    return {
        "game": "highcard",
        "hands": hands,
        "stakes": stakes,
        "results": [asdict(result) for result in state.results],
    }


class HighCardSpot(Spot):
    @property
    def hand(self):
        return say("hand.plain", total=self.values[0])


class HighCardCoach(Coach):
    """Bots, stand-ins, hints and reviews all come of this. It takes the deck to be endless."""

    def solve(self):
        stand = {mine.value: fmean(self.rules.pays(mine.value, theirs.value) for theirs in DECK) for mine in DECK}
        hit = fmean(stand[card.value] for card in DECK)
        return SimpleNamespace(stand=stand, hit=hit, player_ev=fmean(max(hit, stand[card.value]) for card in DECK))

    def spot(self, view, decision):
        cards, stake = cards_of(view["hands"][decision.player]), view["stakes"][decision.player]
        return HighCardSpot(self.rules, decision.kind, cards, stake)

    def values(self, policy, spot, moves):
        worth = {"hit": policy.hit, "stand": policy.stand[spot.values[0]]}
        return [(move, worth[move.verb] * spot.stake, 0) for move in moves]

    def reason(self, policy, spot, weighed):
        return first_true((), Facts(spot, weighed))


@dataclass(frozen=True, kw_only=True)
class HighCardSettings(Settings):
    most_cheers: int = option(3, Whole(0, 9))

    @property
    def cut_card(self):
        return 75


class HighCardState(Bets[PlacedBet]):
    cheers: dict[int, int] = {}
    """By seat."""


class Cheer(Command, frozen=True, kw_only=True):
    type: Literal["cheer"]
    times: int = 1


class HighCardTable(GameTable[PlacedBet, HighCardState]):
    settings_type = HighCardSettings
    state_type = HighCardState
    commands = by_type([Cheer])

    def carry_out(self, sender, command):
        self.state.require_betting()
        self.own.cheers[sender.seat.id] = self.own.cheers.get(sender.seat.id, 0) + command.times
        if self.own.cheers[sender.seat.id] > self.settings.most_cheers:
            raise Refusal("refusal.table.stale")

    def view(self):
        return {"cheers": {self.state.name_of(seat): times for seat, times in self.own.cheers.items()}}


class HighCard(Game):
    title = "High Card"
    rules = HighCardRules
    round = HighCardRound
    view = staticmethod(view)
    view_fields = ("cheers",)
    summary_settings: ClassVar = {"most_cheers": 0}
    table = HighCardTable
    coach = HighCardCoach

    def hands(self, seen):
        return list(seen["hands"].items())


HIGH_CARD = HighCard()
