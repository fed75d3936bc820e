"""The round record: a round's rules, bets, cards and moves. `reading.py` reads one from JSON."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from msgspec import structs

from twentyone.core.cards import Card, format_cards
from twentyone.core.engine import Engine
from twentyone.core.errors import InputError
from twentyone.core.moves import Move, parse_move
from twentyone.core.options import Rules
from twentyone.core.round import DEALER, Bet, Dealt, Event, Moved, Round


class MoveError(InputError):
    """A record goes wrong at one of its moves. The text starts with that move's number."""


@dataclass(frozen=True, slots=True)
class Record:
    game: Engine
    rules: Rules
    bets: tuple[Bet, ...]
    house: str
    cards: tuple[Card, ...]
    moves: tuple[str, ...] = ()

    @classmethod
    def of(cls, game: Engine, state: Round) -> Self:
        """The round so far, with no card that has not been dealt."""
        cards = tuple(event.cards[-1] for event in state.log if isinstance(event, Dealt))
        moves = tuple(str(event.move) for event in state.log if isinstance(event, Moved))
        return cls(game, state.rules, state.bets, state.house, cards, moves)

    def parsed_moves(self) -> list[Move]:
        return [parse_move(self.game.round.VERBS, move) for move in self.moves]

    def states(self) -> Iterator[Round]:
        """The round before each move, and after the last."""
        state = feed(self.game.round.start(self.rules, self.bets, self.house), self.cards)
        for number, move in enumerate(self.moves, start=1):
            yield state
            try:
                state = feed(play_typed(state, move), self.cards)
            except InputError as error:
                raise MoveError(f"move {number}: {error}") from None
        yield state

    def run(self) -> Round:
        """The round after the last move."""
        return list(self.states())[-1]

    def names(self) -> set[str]:
        return {self.house, *(bet.player for bet in self.bets)} - {DEALER}

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The same round, with the new name of each person who has one in `names`."""
        bets = tuple(structs.replace(bet, player=names.get(bet.player, bet.player)) for bet in self.bets)
        moves = (move._replace(target=names.get(move.target or "", move.target)) for move in self.parsed_moves())
        return replace(self, bets=bets, house=names.get(self.house, self.house), moves=tuple(map(str, moves)))

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"rules": self.rules.preset}
        if changes := self.rules.house_rules():
            record["set"] = changes
        if self.game.house_key:
            record[self.game.house_key] = self.house
        bets = [bet.to_json() for bet in self.bets]
        return record | {"bets": bets, "cards": format_cards(self.cards), "moves": list(self.moves)}


def extend_json(record: dict[str, Any], events: Iterable[Event]) -> None:
    """Bring a record's JSON up to date with what its round has logged since."""
    for event in events:
        if isinstance(event, Dealt):
            record["cards"] = f"{record['cards']} {event.cards[-1]}".lstrip()
        elif isinstance(event, Moved):
            record["moves"].append(str(event.move))


def as_spelled(name: str, known: Iterable[str]) -> str:
    """The first of `known` that Unicode holds equal to `name`, as ë is in one code point or two; or else `name`."""
    same = unicodedata.normalize("NFC", name)
    return next((each for each in known if unicodedata.normalize("NFC", each) == same), name)


def play_typed(state: Round, text: str) -> Round:
    """The round after a move as a record has it."""
    move = parse_move(state.VERBS, text)
    if move.target is not None:
        move = move._replace(target=as_spelled(move.target, state.gains))
    return state.play(state.to_move, move)


def feed(state: Round, cards: tuple[Card, ...]) -> Round:
    """Deal up to the next decision or the end. `cards` are the round's, from its first."""
    while state.wants_card:
        if state.dealt == len(cards):
            raise InputError(f"too few cards: the round needs more than the {len(cards)} given")
        state = state.deal(cards[state.dealt])
    return state
