"""Blackjack's sections of the rules card, and the rules that are printed on its felt."""

from twentyone.core.cards import parse_cards
from twentyone.games.casino.engine.boxes import Hand
from twentyone.games.casino.engine.rules import CasinoRules
from twentyone.games.casino.engine.side_bets import SIDE_BETS
from twentyone.games.casino.table.settings import CasinoSettings
from twentyone.table.rules_card import Section, Special, card_line, card_section
from twentyone.text import Message, say

_BONUS_EXAMPLES = (
    "2S 3H 4C 5D 7S",
    "AH 2S 3H 4C 5D 6S",
    "AH AC 2S 3H 4C 4D 6S",
    "6D 7C 8H",
    "6H 7H 8H",
    "6S 7S 8S",
    "7D 7C 7H",
    "7H 7H 7H",
    "7S 7S 7S",
)
_MORE_CARDS = {3: "card.double_three_cards", "any": "card.double_any_cards"}


def rules_card(rules: CasinoRules, settings: CasinoSettings) -> list[Section]:
    side_bets = [bet for bet in SIDE_BETS.values() if bet.odds(rules)]
    side_hands = [
        _paying(bet.examples[hand], card_line(f"special.{hand}"), pays, 1)
        for bet in side_bets
        for hand, pays in bet.odds(rules).items()
    ]
    return [
        card_section(
            "aim",
            card_line("casino_aim"),
            card_line("spanish_deck") if rules.deck == "spanish" else None,
            card_line("values"),
            card_line("soft"),
            card_line("twenty_one_wins") if rules.twenty_one_wins else None,
            card_line("charlie", cards=rules.charlie) if rules.charlie else None,
            specials=[_paying("AS KH", say("hand.blackjack"), *rules.blackjack_odds)],
        ),
        *_bonuses(rules),
        card_section(
            "turn",
            card_line("signals"),
            card_line("must_draw", least=rules.player_minimum) if rules.player_minimum else None,
            card_line(f"double_on.{rules.double_on}"),
            say(_MORE_CARDS[rules.double_cards]) if rules.double_cards != 2 else None,
            card_line("partial_double") if rules.partial_double else None,
            card_line("doubled_aces") if rules.doubled_aces_count_one else None,
            card_line("rescue") if rules.double_rescue else None,
            *_splitting(rules),
            *_surrender(rules),
        ),
        card_section(
            "dealer",
            card_line("hits_soft_17" if rules.dealer_hits_soft_17 else "stands_soft_17"),
            card_line("dealer_22_pushes") if rules.dealer_22_pushes else None,
            card_line("hole_card" if rules.hole_card else f"no_hole_card.{rules.dealer_blackjack_takes}"),
            card_line("shoe", decks=rules.decks, percent=settings.penetration),
        ),
        card_section(
            "side_bets",
            card_line("insurance"),
            card_line("back_bets"),
            *(card_line(f"side_bet.{bet.name}") for bet in side_bets),
            specials=side_hands,
        ),
    ]


def lettering(rules: CasinoRules) -> list[Message]:
    """What a casino would print on this table's felt. The first line is the headline."""
    wins, stakes = rules.blackjack_odds
    takes = rules.dealer_blackjack_takes
    lines = (
        say("reason.casino.blackjack", wins=wins, stakes=stakes),
        say("page.print.hits_soft_17" if rules.dealer_hits_soft_17 else "page.print.stands_17"),
        say("reason.insurance.won"),
        say("page.print.spanish_deck") if rules.deck == "spanish" else None,
        say("page.print.charlie", cards=rules.charlie) if rules.charlie else None,
        say("option.twenty_one_wins.name") if rules.twenty_one_wins else None,
        say("page.print.bonuses") if rules.pays_bonuses else None,
        say("page.print.rescue") if rules.double_rescue else None,
        say("option.doubled_aces_count_one.name") if rules.doubled_aces_count_one else None,
        say("option.dealer_22_pushes.name") if rules.dealer_22_pushes else None,
        say("option.early_surrender.name") if rules.early_surrender and rules.matters("early_surrender") else None,
        say(f"page.print.{takes}") if takes != "all" and rules.matters("dealer_blackjack_takes") else None,
    )
    return [line for line in lines if line]


def _paying(cards: str, name: Message, wins: int, stakes: int) -> Special:
    return Special(cards, name, card_line("pays", wins=wins, stakes=stakes))


def _bonuses(rules: CasinoRules) -> list[Section]:
    """Each example is named and priced by the payout table. One that the shoe cannot deal is left out."""
    specials: list[Special] = []
    for example in _BONUS_EXAMPLES:
        cards = parse_cards(example)
        payout = Hand(1, (), cards).ending(rules).payout
        if payout and payout.bonus and max(map(cards.count, cards)) <= rules.decks:
            specials.append(_paying(example, payout.bonus, *payout.odds))
    return [card_section("bonuses", card_line("bonuses"), specials=specials)] if specials else []


def _splitting(rules: CasinoRules) -> list[Message]:
    if rules.max_hands == 1:
        return [card_line("no_split")]
    again = rules.resplit_aces and rules.matters("resplit_aces")
    if rules.double_split_aces and rules.matters("double_split_aces"):
        aces = card_line("double_resplit_aces" if again else "double_split_aces")
    elif rules.hit_split_aces:
        aces = card_line("hit_resplit_aces" if again else "hit_split_aces")
    else:
        aces = card_line("resplit_aces" if again else "split_aces")
    doubling = card_line("double_after_split" if rules.double_after_split else "no_double_after_split")
    return [card_line("split", hands=rules.max_hands), doubling, aces]


def _surrender(rules: CasinoRules) -> list[Message | None]:
    aces = None if rules.surrender_against_ace else card_line("no_surrender_against_ace")
    timing = None if rules.hole_card else card_line("early_surrender" if rules.early_surrender else "late_surrender")
    return [card_line("surrender"), aces, timing] if rules.surrender else []
