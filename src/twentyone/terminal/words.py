"""Wording and amounts as the terminal prints them."""

from dataclasses import dataclass

from rich.text import Text

from twentyone.core.chips import CHIP
from twentyone.text import Message, Param


@dataclass(frozen=True)
class Words:
    language: str

    def __call__(self, message: Message | str, /, **params: Param) -> str:
        """A message, or a code with its parameters."""
        return (Message(message, params) if isinstance(message, str) else message).render(self.language)


def chips(hundredths: int) -> str:
    """As a person would type it, so with no separator between thousands."""
    return f"{hundredths / CHIP:.2f}".removesuffix(".00")


def gain(hundredths: int) -> Text:
    return Text(f"+{chips(hundredths)}" if hundredths > 0 else chips(hundredths), f"bold {colour_of(hundredths)}")


def colour_of(amount: float) -> str:
    return "green" if amount > 0 else "red" if amount < 0 else "default"
