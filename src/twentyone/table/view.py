"""What one connection is sent, built up from nothing. docs/protocol.md describes each field."""

from typing import Any

from twentyone.core.round import Moved, Round
from twentyone.table.dispatch import Visitor
from twentyone.table.evening import Evening
from twentyone.table.seats import is_shared
from twentyone.table.state import Seat


def public_view(evening: Evening) -> dict[str, Any]:
    """The part that is the same for everyone."""
    state, clocks, dealer, part = evening.state, evening.clocks, evening.dealer, evening.part
    least, most = part.limits()
    due = evening.turn_due()
    return {
        "code": state.code,
        "game": evening.setup.game.name,
        "setup": state.setup,
        "phase": state.phase,
        "number": state.number,
        "paused": state.paused,
        "ending": "now" if state.ending else "equal" if part.ending_when_equal else None,
        "host": state.name_of(state.host),
        "host_gone_in": clocks.seconds_until(evening.hosting.host_gone_at()),
        "capacity": evening.seats.capacity,
        "limits": {"least": least, "most": most},
        "seats": _seats(evening, timed=due is not None),
        "bets": [bet.as_json(seat.name) for seat, bet in part.bets()],
        "waiting": dealer.waiting_for(),
        "clock": None if due is None else clocks.seconds_until(due),
        "last_move": _last_move(evening.felt.round),
        "notices": state.notices,
        "coach": evening.hosting.has_coach(),
        "chip_value": state.chip_value,
        "lesson": evening.tutor.view(evening.felt.live),
        **{name: None for game in evening.world.games for name in game.view_fields},
        **part.view(),
    }


def private_view(evening: Evening, visitor: Visitor) -> dict[str, Any]:
    held = evening.state.device_of(visitor.token)
    shown = evening.seats.shown(visitor.token, held)
    seat = shown or (held[0] if held else None)
    viewer = shown.name if shown and shown.status != "removed" and not shown.withheld else None
    return {
        "round": evening.felt.view(viewer),
        "you": None if seat is None else _you(evening, seat, viewer is not None),
        "device": {"seats": [each.name for each in held], "shown": shown and shown.name} if is_shared(held) else None,
        "owner": visitor.owner,
        "claims": _claims(evening, visitor) if evening.state.claims else [],
    }


def summary(evening: Evening) -> dict[str, Any]:
    """Enough to know a table by, in a list."""
    state, settings = evening.state, evening.setup.settings.options()
    shown = {name: usual for game in evening.world.games for name, usual in game.summary_settings.items()}
    return {
        "code": state.code,
        "game": evening.setup.game.name,
        "rules": evening.setup.rules.preset,
        **{name: settings.get(name, usual) for name, usual in shown.items()},
        "phase": state.phase,
        "rounds": state.number - 1,
        "people": [seat.name for seat in state.seats if not seat.bot],
        "present": [seat.name for seat in state.present() if not seat.bot],
    }


def _seats(evening: Evening, timed: bool) -> list[dict[str, Any]]:
    state, clocks, part = evening.state, evening.clocks, evening.part
    devices = [seat.token for seat in state.seats]
    countdowns = {seat: clocks.seconds_until(countdown.due) for seat, countdown in clocks.countdowns.items()}
    return [
        {
            "id": seat.id,
            "name": seat.name,
            "bot": seat.bot,
            "status": seat.status,
            "online": clocks.is_online(seat),
            "device": devices.index(seat.token) if seat.token else None,
            "clock": clocks.seconds_until(due) if timed and (due := evening.turn_due(seat.name)) else None,
            "chips": part.free_chips(seat),
            "rebuys": seat.rebuys,
            "ready": part.has_decided(seat),
            "stand_in": seat.controller == "stand_in",
            "withheld": seat.withheld,
            "countdown": countdowns.get(seat.id),
        }
        for seat in state.seats
    ]


def _you(evening: Evening, seat: Seat, shown: bool) -> dict[str, Any]:
    part, dealer, live, present, decision = evening.part, evening.dealer, evening.felt.live, seat.present, None
    left_out = seat.absence == "dealt_out" and live is not None
    # What is offered tells of the cards, so it stays behind the curtain with them.
    if shown and present and live and (asked := live.awaited.get(seat.name)):
        decision = {"id": dealer.id_of(asked), "kind": asked.kind, "offers": dealer.offers(live, seat)}
        decision |= asked.details()
    return {
        "id": seat.id,
        "name": seat.name,
        "withheld": seat.withheld,
        "decision": decision,
        "absence": seat.absence if seat.status == "sitting_out" or left_out else None,
        "last_bets": [bet.as_json(seat.name) for bet in part.own.last.get(seat.id, ())],
        "repeat": part.repeat(seat) if evening.state.phase == "betting" else None,
        "may_rebuy": present and evening.cashier.may_rebuy(seat, live),
    }


def _claims(evening: Evening, visitor: Visitor) -> list[dict[str, Any]]:
    return [
        {
            "number": claim.number,
            "name": evening.state.seat_with(claim.seat).name,
            "yours": claim.token == visitor.token,
            "approve": may,
        }
        for claim in evening.state.claims
        if (may := evening.seats.may_approve(claim, visitor.token, visitor.owner)) or claim.token == visitor.token
    ]


def _last_move(played: Round | None) -> dict[str, Any] | None:
    log = () if played is None else played.log
    for step in reversed(range(len(log))):
        if isinstance(event := log[step], Moved):
            return {"step": step, "player": event.player, **event.move._asdict()}
    return None
