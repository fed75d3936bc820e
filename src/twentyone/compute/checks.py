"""Checking the numbers that a simulation is given."""

from collections.abc import Callable
from decimal import Decimal
from numbers import Integral, Real

from twentyone.core.errors import InputError, Refusal, quote
from twentyone.text import Message, Param, say


def argument(name: str, value: float | None = None) -> Message:
    """A keyword as an error names it, with the value that was given if that matters."""
    return say("argument.name", name=name) if value is None else say("argument.given", name=name, value=f"{value:.10g}")


def with_labels(refusal: Refusal, label: Callable[[str, object], Message]) -> Refusal:
    """The refusal for a page, which has fields in place of keywords. `label` is given each keyword and its value."""

    def labelled(param: Param) -> Param:
        if isinstance(param, Message) and param.code.startswith("argument."):
            return label(str(param.params["name"]), param.params.get("value"))
        return param

    return Refusal(refusal.code, **{key: labelled(each) for key, each in refusal.message.params.items()})


def whole(name: str | Message, given: object, least: int, most: int) -> int:
    """Return `given` as an int within the bounds, or raise `InputError`. A whole float, such as 1e9, will do."""
    exact = _exact(given)
    if exact is None or not least <= exact <= most or exact != int(exact):
        raise Refusal("refusal.argument.whole", name=name, least=f"{least:,}", most=f"{most:,}", value=_named(given))
    return int(exact)


def number(name: str | Message, given: object, least: float, most: float, example: str) -> float:
    """Return `given` as a float within the bounds, or raise `InputError`."""
    exact, low, high = _exact(given), Decimal(str(least)), Decimal(str(most))
    if exact is None or not low <= exact <= high:
        bounds = {"least": f"{low:,f}", "most": f"{high:,f}"}
        raise Refusal("refusal.argument.number", name=name, example=example, value=_named(given), **bounds)
    return float(exact)


def hundredths(name: str | Message, given: object, least: float, most: float, example: str) -> int:
    """Return a `number` of at most two decimals, such as an amount of chips, in hundredths."""
    if (exact := Decimal(str(number(name, given, least, most, example))) * 100) % 1:
        raise InputError(f"{name} is {quote(given)}, which has more than two decimals; round it")
    return int(exact)


def checked_pace(given: object) -> float:
    return number(argument("rounds_per_hour"), given, 1, 10_000, "100")


def _named(given: object) -> str:
    return f'the quoted text "{quote(given)}"' if isinstance(given, str) else quote(given)


def _exact(given: object) -> Decimal | None:
    """Return a finite number as a Decimal, and None for anything else."""
    if isinstance(given, bool) or not isinstance(given, Real | Decimal):
        return None
    exact = Decimal(int(given) if isinstance(given, Integral) else str(float(given)))
    return exact if exact.is_finite() else None
