"""Ban-Luck's sections of the rules card."""

from twentyone.games.banluck.engine.hand import ace_five_escapes, ace_rule
from twentyone.games.banluck.engine.rules import MOST_CARDS, NATURALS, BanLuckRules, kinds_played
from twentyone.games.banluck.table.settings import BanLuckSettings
from twentyone.table.rules_card import Section, Special, card_line, card_section


def rules_card(rules: BanLuckRules, settings: BanLuckSettings) -> list[Section]:
    drawn = [kind for kind in kinds_played(rules) if kind.example and kind not in NATURALS]
    specials = []
    for kind in (*NATURALS, *reversed(drawn)):
        pays = card_line("pays_takes", pays=kind.multiple(rules), takes=kind.multiple(rules, banker=True))
        specials.append(Special(kind.example, card_line(f"special.{kind.name}"), pays))
    five_bust = card_line("five_bust", player=rules.five_bust_costs, banker=rules.banker_five_bust_costs)
    aces = {line.code: line for line in (ace_rule(rules, cards) for cards in range(2, MOST_CARDS + 1))}
    escape = "escape" if ace_five_escapes(rules) or rules.escape == "none" else "escape_15_only"
    turn = settings.bank_rounds
    return [
        card_section("aim", card_line("banluck_aim"), card_line("values"), *aces.values()),
        card_section(
            "special",
            card_line("naturals"),
            card_line(f"ban_ban_tie.{rules.ban_ban_tie}"),
            card_line(f"dragons.{rules.dragons}"),
            five_bust if max(rules.five_bust_costs, rules.banker_five_bust_costs) > 1 else None,
            specials=specials,
        ),
        card_section(
            "turn",
            card_line("player_minimum", least=rules.player_minimum) if rules.player_minimum else card_line("any_total"),
            card_line("secret_bust"),
            card_line(f"{escape}.{rules.escape}"),
            card_line("escape_from_naturals") if rules.escape_from_naturals and rules.escape != "none" else None,
        ),
        card_section(
            "banker",
            card_line("look") if rules.escape != "none" else None,
            card_line("banker_minimum", least=rules.banker_minimum),
            card_line("banker_opens", least=rules.banker_minimum) if rules.banker_opens else None,
            card_line(f"both_bust.{rules.both_bust}"),
            card_line("together") if settings.drawing == "together" else None,
            card_line("bank_rounds", rounds=turn) if turn > 1 else card_line("bank_each" if turn else "bank_kept"),
            card_line("banluck_decks", decks=rules.decks),
        ),
    ]
