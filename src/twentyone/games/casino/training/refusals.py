"""Refusals for the counting page, which has fields where the library has keywords."""

from collections.abc import Iterator
from contextlib import contextmanager

from twentyone.compute.checks import with_labels
from twentyone.core.errors import InputError, Refusal
from twentyone.text import Message, say

_IN_PER_CENT = ("penetration", "risk")


@contextmanager
def in_the_pages_words() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise with_labels(refusal, _field) from None
    except InputError as error:
        raise Refusal("refusal.counting.unusable", detail=str(error).replace("`", "")) from None


def _field(name: str, value: object) -> Message:
    field = say(f"counting.field.{name.replace('_', '-')}")
    if value is None:
        return field
    shown = f"{100 * float(str(value)):g}" if name in _IN_PER_CENT else str(value)
    return say("counting.filled", field=field, value=shown)
