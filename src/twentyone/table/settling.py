"""Squaring up in money: what a chip is worth, and which transfers have been paid."""

from twentyone.core.errors import Refusal, printable
from twentyone.table import ledger
from twentyone.table.cashier import HOUSE
from twentyone.table.commands import MarkPaid
from twentyone.table.sqlite_store import SqliteStore
from twentyone.table.state import ChipValue, State
from twentyone.text import Param, say

LONGEST_SIGN = 5
MOST_TRANSFERS = 200


def set_chip_value(state: State, amount: int | None, sign: str) -> None:
    old, new = state.chip_value, None if amount is None else ChipValue(amount, tidy_sign(sign))
    # Payments are kept in chips, so another value would misstate the money that has changed hands.
    if old and old.amount != amount and state.transfers:
        raise Refusal("refusal.settling.already_paid")
    if new != old:
        state.chip_value = new
        state.count_edit()
        state.announce("chip_value" if new else "no_chip_value")


def mark_paid(state: State, store: SqliteStore, token: str, command: MarkPaid) -> None:
    """The first payment fixes the list of transfers, so that those who have yet to pay see no change."""
    payer, payee = state.name_now(command.payer), state.name_now(command.payee)
    if not state.is_host(token) and all(seat.name not in (payer, payee) for seat in state.device_of(token)):
        raise Refusal("refusal.settling.not_yours")
    with store.reader() as rows:
        transfers, _ = ledger.transfers(rows, state.code)
    meant = [each for each in transfers if (each.payer, each.payee, each.amount) == (payer, payee, command.amount)]
    if not meant:
        raise Refusal("refusal.table.stale")
    if (transfer := next((each for each in reversed(meant) if each.paid != command.paid), None)) is None:
        return
    if len(transfers) > MOST_TRANSFERS:
        raise Refusal("refusal.settling.too_many", most=MOST_TRANSFERS)
    transfer.paid = command.paid
    state.transfers = transfers if any(each.paid for each in transfers) else []
    state.count_edit()
    state.announce("paid" if command.paid else "not_paid", payer=_worded(payer), payee=_worded(payee))


def tidy_sign(sign: str) -> str:
    sign = " ".join(sign.split())
    if len(sign) > LONGEST_SIGN or printable(sign) != sign or any(map(str.isdigit, sign)):
        raise Refusal("refusal.settling.sign", most=LONGEST_SIGN)
    return sign


def _worded(account: str) -> Param:
    return say("page.ledger.house") if account == HOUSE else account
