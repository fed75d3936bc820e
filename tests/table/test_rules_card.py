import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.games.banluck import referee as banluck
from tests.games.casino import referee as casino
from tests.support.strategies import random_rules
from tests.support.table_party import as_json, every_message, words
from twentyone.core.cards import parse_cards
from twentyone.games import GAMES
from twentyone.table.setup import read_setup, setup_for


def text_of(setup):
    return [words(message) for message in every_message(as_json(setup.rules_card()))]


def is_example(rules, special):
    name, cards = special.name.code, parse_cards(special.cards)
    if rules.game == "banluck":
        hand = [card.value for card in cards]
        kind = banluck.kind(rules, hand)
        if kind == "plain" and banluck.total(rules, hand) == 21:
            kind = "twenty_one"
        return kind == name.rpartition(".")[2].replace("triple_seven", "777")
    if name == "hand.blackjack":
        return casino.Hand(list(cards)).blackjack
    if name.startswith("bonus."):
        odds = special.pays.params
        return casino.bonus(rules, casino.Hand(list(cards))) == 2 * odds["wins"] / odds["stakes"] > 2
    if len(cards) == 3:
        hands = ["flush", "straight", "trips", "straight_flush", "suited_trips"]
        pays = casino.plus_three_pays(rules.changed({"plus_three_pays": "5/4/3/2/1"}), *cards)
        return pays == 1 + hands.index(name.rpartition(".")[2])
    return (
        casino.pairs_pay(GAMES.presets["casino"], *cards)
        == {"perfect": 25, "coloured": 13, "mixed": 6}[name.rpartition(".")[2]]
    )


@given(
    random_rules(), st.fixed_dictionaries({"bank_rounds": st.integers(1, 20), "turn_clock": st.sampled_from([0, 30])})
)
@example(GAMES.presets["banluck"].changed({"twenty_one_pays": 2}), {})
@example(GAMES.presets["pontoon"], {})
def test_the_card_renders_in_full_under_any_options(rules, settings):
    setup = setup_for(GAMES, rules, settings)
    assert all(line and "{" not in line for line in text_of(setup))
    assert all(section.lines for section in setup.rules_card())
    for special in (special for section in setup.rules_card() for special in section.specials):
        assert is_example(rules, special), special


def other_values(kind, value):
    match type(kind).__name__.lower():
        case "flag":
            return [not value]
        case "whole":
            return [each for each in (kind.least, kind.most) if each != value]
        case "choice":
            return [each for each in kind.choices if each != value]
        case "odds":
            return [each for each in kind.examples if each != value]
    return ["6:5"]


@pytest.mark.parametrize("preset", ["banluck", "casino"])
def test_every_option_shows_on_the_card_where_it_matters(preset):
    silent = []
    for name, kind in GAMES.presets[preset].kinds().items():
        needed = {other: values[0] for other, values in GAMES.presets[preset].needs().get(name, {}).items()}
        usual = read_setup(GAMES, preset, needed, {})
        for value in other_values(kind, getattr(usual.rules, name)):
            if text_of(read_setup(GAMES, preset, needed | {name: value}, {})) == text_of(usual):
                silent.append((name, value))
    assert silent == []


def test_the_card_gives_this_tables_own_numbers():
    card = text_of(read_setup(GAMES, "casino", {"blackjack_pays": "6:5", "decks": 2}, {"min_bet": 5, "turn_clock": 30}))
    assert "Pays 6 to 5" in card
    assert "Bets run from 5 to 100, and everyone starts with 500 chips" in card
    assert "After 30 seconds without a move, a stand-in finishes the hand" in card
    assert not any("Perfect" in line for line in card)


def test_the_card_shows_every_bonus_that_the_shoe_can_deal():
    every = {str(row.bonus) for row in GAMES.presets["pontoon"].payouts if row.bonus}
    assert every <= set(text_of(read_setup(GAMES, "pontoon", {}, {})))
    assert every - set(text_of(read_setup(GAMES, "pontoon", {"decks": 2}, {}))) == {"Suited 7-7-7", "7-7-7 of spades"}
