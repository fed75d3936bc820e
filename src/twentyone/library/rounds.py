"""The public face of the engine: deal a round, see the legal moves, play them. Amounts here are chips."""

import random
from collections.abc import Mapping, Sequence
from decimal import Decimal
from numbers import Integral
from typing import Any, cast

from twentyone.core.cards import Card, Cards, cards_as_text, parse_cards
from twentyone.core.chips import as_decimal
from twentyone.core.errors import InputError, printable, quote, suggest
from twentyone.core.round import DEALER
from twentyone.core.round import Round as RoundState
from twentyone.games import GAMES
from twentyone.games.banluck.engine.rules import BanLuckRules
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.library import AnyRules, load_rules
from twentyone.records.reading import parse_record, read_bets, read_record
from twentyone.records.record import Record, as_spelled, feed, play_typed
from twentyone.records.story import story


class Round:
    """A round at a decision or at its end. It never changes: `play` returns the next one.

    Make one with `deal` or `replay`.
    """

    __slots__ = ("_cards", "_game", "_state")

    def __init__(self, state: RoundState, cards: tuple[Card, ...]) -> None:
        self._state = state
        self._cards = cards
        self._game = GAMES.of(state.rules)

    @property
    def rules(self) -> CasinoRules | BanLuckRules:
        return cast("CasinoRules | BanLuckRules", self._state.rules)

    @property
    def finished(self) -> bool:
        return self._state.finished

    @property
    def to_move(self) -> str | None:
        return self._state.to_move

    @property
    def legal(self) -> list[str]:
        """The verbs that may be played now, sorted."""
        return list(self._state.legal())

    @property
    def unsettled(self) -> list[str]:
        """The players with a wager still on the table: at Ban-Luck, those whom `open` may name."""
        players = dict.fromkeys(bet.player for bet in self._state.bets)
        return [player for player in players if self._state.at_stake(player)]

    @property
    def net(self) -> dict[str, Decimal]:
        """Everyone's gain from the wagers settled so far, the dealer's or banker's too."""
        return {name: as_decimal(gain) for name, gain in self._state.gains.items()}

    def play(self, *moves: str) -> "Round":
        """The round after these moves. An illegal one raises `Refusal`, which says why."""
        state = self._state
        for move in moves:
            if not isinstance(move, str):
                raise InputError('each move is text of its own, as in play("hit", "stand")')
            state = feed(play_typed(state, move), self._cards)
        return Round(state, self._cards)

    def hands(self, player: str, *, seen_by: str | None = None) -> list[str]:
        """The cards of each hand that `player` plays, with `??` for any that `seen_by` may not see.

        `seen_by` is that player unless given. The dealer is the player `"dealer"`.
        """
        player, seen_by = as_spelled(str(player), self.net), seen_by and as_spelled(str(seen_by), self.net)
        if player not in self.net:
            raise InputError(f'"{quote(player)}" is not in this round. {suggest(quote(player), self.net)}')
        held = self._game.hands(self._game.view(self._state, player if seen_by is None else seen_by))
        return [" ".join(card["card"] or "??" for card in cards) for name, cards in held if name == player]

    def record(self) -> dict[str, Any]:
        """The round so far as a record, ready for `json.dumps` and for `replay`."""
        return Record.of(self._game, self._state).to_json()

    def story(self) -> str:
        """The round so far in words, a line for each event, with every card face up."""
        return "\n".join(printable(str(line)) for line in story(self._state))

    def __repr__(self) -> str:
        if self.finished:
            status = ", ".join(f"{name} {gain:+}" for name, gain in self.net.items())
        else:
            status = f"{self.to_move} to move: {', '.join(self.legal)}"
        return f"<Round of {self.rules.preset}, {status}>"


def deal(
    rules: AnyRules,
    bets: Mapping[str, int | float | Decimal] | Sequence[Mapping[str, object]],
    *,
    banker: str | None = None,
    cards: Cards | None = None,
    seed: int | None = None,
) -> Round:
    """Deal a round, from `cards` if given and otherwise from freshly shuffled decks.

    `bets` is `{"ann": 10}`, which at blackjack gives each player a box, or a list of bets as in a record.
    The banker of a Ban-Luck round is named "banker" unless given.
    """
    rules = load_rules(rules)
    game = GAMES.of(rules)
    if banker is not None and not game.house_key:
        raise InputError(f"{game.title} has a dealer and no banker; leave `banker` out")
    if cards is not None and seed is not None:
        raise InputError("give `cards` or `seed`, not both")
    if not isinstance(seed, Integral | None):
        raise InputError("`seed` is a whole number, such as 1")
    if isinstance(bets, str) or not isinstance(bets, Mapping | Sequence):
        raise InputError('`bets` gives each player\'s stake, such as {"ann": 10}')
    given = [{"player": name, "stake": stake} for name, stake in bets.items()] if isinstance(bets, Mapping) else bets
    if cards is None:
        shuffler = random.SystemRandom() if seed is None else random.Random(int(seed))
        shoe = tuple(shuffler.sample(rules.shoe_cards, len(rules.shoe_cards)))
    else:
        shoe = parse_cards(cards_as_text("cards", cards))
        rules.check_supply(shoe)
    house = game.house_key or DEALER if banker is None else banker
    state = game.round.start(rules, read_bets(game, given, house, apart=isinstance(bets, Mapping)), house)
    return Round(feed(state, shoe), shoe)


def replay(record: str | Mapping[str, object]) -> Round:
    """The round that a record describes, given as a mapping or as one line of JSON."""
    read = parse_record(GAMES, record) if isinstance(record, str) else read_record(GAMES, record)
    return Round(read.run(), read.cards)
