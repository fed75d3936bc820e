"""Who may give each command, and which part of the table carries it out."""

from typing import NamedTuple

from twentyone.core.errors import Refusal, quote
from twentyone.core.moves import Move, Verbs, parse_move
from twentyone.core.shapes import malformed, read_shape
from twentyone.table import commands as c
from twentyone.table import settling
from twentyone.table.evening import Evening
from twentyone.table.setup import read_setup
from twentyone.table.state import Seat


class Visitor(NamedTuple):
    token: str | None = None
    """A hash of the token that this connection showed. Without one it can only watch."""
    owner: bool = False
    address: str = ""
    """What the service's limits are counted by."""


def read_command(evening: Evening, given: object) -> c.Command:
    kind = given.get("type") if isinstance(given, dict) else None
    if not isinstance(kind, str):
        raise malformed("a command is an object with a `type`")
    if shape := c.COMMANDS.get(kind) or evening.part.commands.get(kind):
        return read_shape(shape, given)
    if any(kind in game.table.commands for game in evening.world.games):
        raise Refusal("refusal.table.other_game", command=kind)
    raise malformed("unknown `type`")


def carry_out(evening: Evening, token: str, owner: bool, command: c.Command) -> None:
    seat = _seat_meant(evening, token, command.seat)
    if seat is not None and seat.present:
        evening.seats.come_back(seat)
    evening.tutor.check_command(seat, command)
    evening.part.check_command(seat, command)
    match command:
        case c.Join():
            evening.seats.join(token, command.name, command.exact)
        case c.Named(type="claim_seat"):
            evening.seats.ask_for_seat(token, command.name)
        case c.AnswerClaim():
            evening.seats.answer_claim(token, owner, command.claim, command.approve)
        case c.MarkPaid():
            # Someone who has gone home may still owe, or be owed.
            settling.mark_paid(evening.state, evening.world.store, token, command)
        case _:
            if seat is None or not seat.present:
                raise Refusal("refusal.table.no_seat")
            _as_seat(evening, token, seat, owner, command)


def _seat_meant(evening: Evening, token: str, name: str | None) -> Seat | None:
    """The seat that a command is for: one of the device's own or, from the host with real cards, any seat."""
    state = evening.state
    if name is None:
        return evening.seats.shown(token, state.device_of(token)) or state.seat_of(token)
    seat = state.seat(name)
    if seat.token != token and (evening.setup.settings.deals or not state.is_host(token)):
        raise Refusal("refusal.table.not_your_seat", name=name)
    return seat


def _as_seat(evening: Evening, token: str, seat: Seat, owner: bool, command: c.Command) -> None:
    match command:
        case c.MakeMove():
            if seat.withheld:
                raise Refusal("refusal.table.not_your_turn")
            evening.dealer.make_move(seat, command.decision, _move(evening.setup.game.round.VERBS, command))
        case c.PlaceBets():
            evening.state.require_betting(command.round)
            evening.part.place(seat, command.bets)
        case c.ForRound() if not evening.setup.settings.deals:
            raise Refusal("refusal.table.no_deal")
        case c.ForRound(type="unbet"):
            evening.state.require_betting(command.round)
            evening.part.withdraw(seat)
        case c.ForRound(type="deal"):
            if seat is not evening.part.house() and not evening.state.is_host(token):
                raise Refusal("refusal.table.not_yours_to_deal")
            evening.state.require_betting(command.round)
            evening.state.require_running()
            if (awaited := evening.part.held_for()) is not None and awaited is not seat:
                raise Refusal("refusal.table.not_ready", name=awaited.name)
            evening.dealer.deal()
        case c.Rebuy():
            evening.cashier.rebuy(seat, command.rebuys, evening.felt.live)
        case c.Bare(type="here"):
            pass
        case c.Bare(type="hurry"):
            evening.dealer.hurry()
        case c.Named(type="rename"):
            evening.seats.rename(seat, command.name)
        case c.ShowSeat():
            evening.seats.show(token, command.name)
        case c.HandSeat():
            handed = evening.state.seat(command.name)
            if handed.token != token and not evening.state.is_host(token):
                raise Refusal("refusal.table.not_your_seat", name=handed.name)
            evening.seats.hand_over(handed, evening.state.seat(command.holder))
        case c.Bare(type="sit_in"):
            seat.status = "playing"
        case c.Bare(type="sit_out"):
            evening.seats.step_away(seat, "sitting_out")
        case c.Bare(type="leave"):
            evening.seats.step_away(seat, "left")
            evening.state.announce("left", name=seat.name)
        case c.Bare(type="take_host"):
            evening.hosting.take_over(seat)
        case c.Bare(type="reclaim_host"):
            if not owner:
                raise Refusal("refusal.server.not_owner")
            evening.hosting.make_host(seat)
        case _ if command.type in evening.part.commands:
            author = seat if seat.token == token else evening.state.require_seat(token)
            evening.part.carry_out(c.Sender(seat, author, evening.state.is_host(token)), command)
        case _:
            if not evening.state.is_host(token):
                raise Refusal("refusal.table.not_host")
            _as_host(evening, command)


def _as_host(evening: Evening, command: c.Command) -> None:
    match command:
        case c.Pause():
            evening.hosting.pause(command.paused)
        case c.AllowCoach():
            evening.hosting.allow_coach(command.allowed)
        case c.SetPace():
            evening.set_pace(command.pace)
        case c.AddPerson():
            usual = evening.state.by_id(evening.state.host) if evening.setup.settings.deals else None
            evening.seats.add_person(command.name, evening.state.seat(command.holder) if command.holder else usual)
        case c.AddBot():
            evening.hosting.add_bot(command.bots)
        case c.Configure():
            evening.configure(read_setup(evening.world.games, command.rules, command.set, command.table))
        case c.End():
            evening.hosting.end(command.when)
        case c.SetChipValue():
            settling.set_chip_value(evening.state, command.amount, command.sign)
        case c.Named(type="remove"):
            evening.hosting.remove(evening.state.seat(command.name))
        case c.Named(type="stand_in"):
            evening.hosting.call_stand_in(evening.state.seat(command.name))
        case c.Named(type="pass_host"):
            evening.hosting.make_host(evening.state.seat(command.name))
        case _:
            raise NotImplementedError(command.type)


def _move(verbs: Verbs, command: c.MakeMove) -> Move:
    verb = parse_move(verbs, command.verb).verb
    given = {"amount": command.amount, "target": command.target}
    stray = [value for field, value in given.items() if value is not None and verbs[verb] != field]
    if stray or verb != command.verb.lower():
        raise Refusal("refusal.move.takes_nothing", verb=verb, extra=quote(stray[0] if stray else command.verb))
    return Move(verb, command.amount, command.target)
