"""A table's set-up: a game, its rules, and the settings that only a table has."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from twentyone.core.engine import Registry
from twentyone.core.errors import Refusal
from twentyone.core.options import Choice, Kind, Odds, Rules, Value
from twentyone.table.game import TableGame
from twentyone.table.rules_card import Section, card_line, card_section
from twentyone.table.settings import Settings
from twentyone.text import Message, Param, say


class Setup(NamedTuple):
    game: TableGame
    rules: Rules
    settings: Settings

    def to_json(self) -> dict[str, Any]:
        return {"rules": self.rules.preset, "set": self.rules.house_rules(), "table": self.settings.options()}

    def rules_card(self) -> list[Section]:
        game, rules, settings = self
        limits = card_line("limits", least=settings.min_bet, most=settings.max_bet, chips=settings.starting_chips)
        clock = card_line("clock", seconds=settings.turn_clock) if settings.turn_clock else None
        lines = [limits, clock] if settings.deals else [card_line("real_cards")]
        return [*game.table.rules_card(rules, settings), card_section("table", *lines, card_line("play_chips"))]

    def changes_since(self, old: "Setup") -> list[Message]:
        changes = [] if old.rules.preset == self.rules.preset else [say(f"preset.{self.rules.preset}.name")]
        kinds = self.rules.kinds() | self.settings.kinds()
        # Another game's options have no earlier value, so they are told against the preset's.
        old_rules = old.rules if old.game == self.game else self.rules.from_preset(self.rules.preset)
        before = old_rules.options() | usual_settings(self.game, self.rules).options() | old.settings.options()
        for name, value in (self.rules.options() | self.settings.options()).items():
            if before[name] != value and self.settings.matters(name):
                was, now = (_shown(name, kinds[name], each) for each in (before[name], value))
                changes.append(say("notice.change", option=say(f"option.{name}.name"), was=was, now=now))
        return changes


def usual_settings(game: TableGame, rules: Rules) -> Settings:
    return game.table.settings_type().changed(game.table.settings_type.PRESETS.get(rules.preset, {}))


def setup_for(games: Registry[TableGame], rules: Rules, table: Mapping[str, object]) -> Setup:
    """These rules with their preset's settings, changed by `table`.

    One form or file may serve several games, so another game's settings are checked and then left out.
    """
    game, given = games.of(rules), dict(table)
    usual = usual_settings(game, rules)
    for other in games if given.keys() - usual.kinds() else ():
        default = other.table.settings_type()
        foreign = given.keys() & default.kinds() - usual.kinds().keys()
        theirs = default.changed({name: given.pop(name) for name in foreign})
        for name, value in theirs.differences(default).items():
            if name in theirs.WAYS_OF_PLAY:
                raise Refusal("refusal.table.not_in_this_game", name=name, value=value)
    return Setup(game, rules, usual.changed(given))


def read_setup(
    games: Registry[TableGame], preset: object, changes: Mapping[str, object], table: Mapping[str, object]
) -> Setup:
    return setup_for(games, games.rules(preset, changes), table)


def _shown(name: str, kind: Kind, value: Value) -> Param:
    if isinstance(value, bool):
        return say("value.on" if value else "value.off")
    worded = isinstance(kind, Choice) or (isinstance(kind, Odds) and value == kind.word)
    return say(f"option.{name}.{value}") if worded else value
