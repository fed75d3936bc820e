"""The English that blackjack's reports, charts and plots share."""

from twentyone.games.casino.engine.rules import CasinoRules

UP_CARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
"""The dealer's cards, in the order of a chart's columns."""

_TAKES = {
    "all": "all wagers",
    "original": "the original stake only",
    "busted-plus-one": "busted wagers and one stake more",
    "original-and-busted": "busted wagers and each other hand's first stake",
}


def ten(cards: str) -> str:
    return cards.replace("T", "10")


def signed(count: int) -> str:
    return f"{count:+}" if count else "0"


def describe_bet(bet: float, boxes: int) -> str:
    return f"{f'{boxes} × ' * (boxes > 1)}{bet:,.10g}" if bet else "sit out"


def describe_others(others: int) -> str:
    return f", beside {others} other player{'s' * (others > 1)}" * bool(others)


def describe_cut(penetration: float) -> str:
    return f"Cut card at {penetration * 100:.4g}%" if penetration else "Shuffled every round"


def describe_filling(cells: int) -> str:
    """A clause on the cells that were filled in, to follow the name of a person's chart."""
    return f", with best play in the {'one cell' if cells == 1 else f'{cells} cells'} that it lacks" * bool(cells)


def describe_edge(player_ev: float) -> str:
    return f"the {'player' if player_ev > 0 else 'house'} has an edge of {abs(player_ev):.3%}"


def describe_rules(rules: CasinoRules, removed: str = "") -> str:
    """The options that bear on the play, in a few lines."""
    gone = len(removed.split())
    less = f" less {gone} card{'s' * (gone > 1)}" if gone else ""
    takes = _TAKES[rules.dealer_blackjack_takes]
    cards = {2: "two cards", 3: "two or three cards", "any": "number of cards"}[rules.double_cards]
    totals = "any hard total" if rules.double_on == "hard" else f"hard {rules.double_on.replace('-', ' to ')}"
    totals += f" of {'any ' * (rules.double_cards == 'any')}{cards}" * (rules.double_cards != 2)
    doubling = f"any {cards}" if rules.double_on == "any" else totals
    after_split = f", {'also' if rules.double_after_split else 'not'} after a split" * (rules.max_hands > 1)
    aces = f", aces {'too' if rules.resplit_aces else 'only once'}" * (rules.max_hands > 2)
    aces_double = " and double" * (rules.double_split_aces and rules.double_after_split)
    surrender = "Early surrender" if rules.early_surrender and not rules.hole_card else "Late surrender"
    sentences = (
        f"{rules.decks} {'Spanish ' * (rules.deck == 'spanish')}deck{'s' * (rules.decks > 1)}{less}",
        "Hole card" if rules.hole_card else f"No hole card: a dealer's Blackjack takes {takes}",
        f"Dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17",
        "Dealer's 22 is a stand-off" * rules.dealer_22_pushes,
        f"Blackjack pays {rules.blackjack_pays}",
        "Any 21 wins at once" * rules.twenty_one_wins,
        "Bonuses for 21 in five cards or more, 6-7-8 and 7-7-7" * rules.pays_bonuses,
        f"{rules.charlie} cards win at once" * bool(rules.charlie),
        f"No standing under {rules.player_minimum}" * bool(rules.player_minimum),
        f"Double on {doubling}{after_split}",
        "Aces held before a double count 1" * rules.doubled_aces_count_one,
        "A double may be rescued" * rules.double_rescue,
        f"Split to {rules.max_hands} hands{aces}" if rules.max_hands > 1 else "No splitting",
        f"Split aces may hit{aces_double}" * (rules.hit_split_aces and rules.max_hands > 1),
        surrender + ", not against an ace" * (not rules.surrender_against_ace) if rules.surrender else "No surrender",
    )
    return ". ".join(filter(None, sentences)) + "."


def describe_bound(error_bound: float) -> str:
    return (
        f"Approximate within {error_bound:.3%} of the stake: "
        "under these rules, what a split loses to a dealer's Blackjack is no sum over its hands."
    )
