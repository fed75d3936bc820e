"""Heavy work that a server can name to its worker without importing what the work needs."""

from typing import Any

from twentyone.records.presets import Rules


def chart(rules: Rules, players: int) -> list[dict[str, Any]]:
    from twentyone.coach.grids import grids

    return grids(rules, players)


def swing(rules: Rules, players: int) -> dict[str, Any]:
    from twentyone.coach.swing import evening_swing

    return evening_swing(rules, players)
