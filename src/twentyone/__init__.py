"""Ban-Luck and casino blackjack. The names in `__all__` are the public API; see docs/library.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from twentyone.analysis.api import advise as advise
    from twentyone.analysis.api import analyze as analyze
    from twentyone.analysis.api import chart as chart
    from twentyone.banluck.rules import BanLuckRules as BanLuckRules
    from twentyone.casino.rules import CasinoRules as CasinoRules
    from twentyone.core.errors import InputError as InputError
    from twentyone.core.errors import Refusal as Refusal
    from twentyone.records.library import Round as Round
    from twentyone.records.library import deal as deal
    from twentyone.records.library import replay as replay
    from twentyone.records.rule_files import load_rules as load_rules

# Loaded on first use, so that a command pays only for what it needs.
_HOMES = {
    "BanLuckRules": "banluck.rules",
    "CasinoRules": "casino.rules",
    "InputError": "core.errors",
    "Refusal": "core.errors",
    "Round": "records.library",
    "advise": "analysis.api",
    "analyze": "analysis.api",
    "chart": "analysis.api",
    "deal": "records.library",
    "load_rules": "records.rule_files",
    "replay": "records.library",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'twentyone' has no attribute {name!r}")
    return getattr(import_module(f"twentyone.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
