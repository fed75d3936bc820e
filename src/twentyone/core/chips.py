"""Amounts. Inside the package every amount is a whole number of hundredths of a chip."""

import re
from decimal import Decimal

from twentyone.core.errors import Refusal, quote

CHIP = 100
MOST_CHIPS = 1_000_000_000

_PLAIN_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")
_HUNDREDTH = Decimal("0.01")


def parse_chips(amount: object) -> int:
    """Hundredths, from a positive number of chips or its text."""
    is_number = isinstance(amount, int | float | Decimal) and not isinstance(amount, bool)
    if not (is_number or (isinstance(amount, str) and _PLAIN_NUMBER.fullmatch(amount))):
        raise Refusal("refusal.amount.not_a_number", value=quote(amount))
    chips = Decimal(amount if isinstance(amount, int) else str(amount))
    if not chips.is_finite():
        raise Refusal("refusal.amount.not_a_number", value=quote(amount))
    if not 0 < chips <= MOST_CHIPS:
        raise Refusal("refusal.amount.range", value=quote(chips), most=MOST_CHIPS)
    if chips != chips.quantize(_HUNDREDTH):
        raise Refusal("refusal.amount.too_fine", value=quote(amount))
    return int(chips * CHIP)


def as_number(hundredths: int) -> int | float:
    """Chips as JSON and messages carry them: 10, not 10.0."""
    return hundredths // CHIP if hundredths % CHIP == 0 else hundredths / CHIP


def as_decimal(hundredths: int) -> Decimal:
    return Decimal(hundredths) / CHIP
