"""The rules of real blackjack tables, from the set-up page to the ledger."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

RULES = "rules=macau&charlie=5&plus_three_pays=100/40/30/10/5&table.pace=quick"


def test_a_winning_21_plus_3_a_charlie_and_an_early_surrender(server, new_phone):
    mei = new_phone().set_up("Mei", RULES)
    server.stack("2H 4H 3H 2S 4C 5D TS KD 6C AS")
    mei.add_chips(10)
    mei.tap("21+3")
    mei.bet(1)
    mei.hit(3)
    mei.sees("You won 50")
    reasons = ["A 5-card Charlie wins at once (+10)", "A straight flush pays 40 to 1 (+40)"]
    expect(mei.dock.locator(".reasons span")).to_have_text(reasons)

    mei.tap("Change bet")
    mei.bet(10)
    mei.tap("Surrender")
    mei.sees("You lost 5")
    mei.sees("An early surrender keeps half")
    mei.tap("Ledger")
    expect(mei.sheet.locator(".standings button > b")).to_have_text(["+45", "−45"])


def test_21_plus_3_is_celebrated_with_its_three_cards_and_is_not_taken_for_the_hands_result(server, client, new_phone):
    server.stack("TS 2H 4H 9S 3H")
    mei, ann = client.table("Mei", "Ann", rules="casino", set={"plus_three_pays": "9/9/9/9/9"})
    phone = new_phone().sit_as(ann)
    ann.bet(10, box=7, plus_three=100)
    mei.bet(10, box=4)
    phone.page.locator(".celebration").wait_for()
    assert phone.cards(".celebration") == ["2 of hearts", "3 of hearts", "4 of hearts"]
    expect(phone.dock.locator(".reasons b")).to_have_text("So far: +9")


def test_side_bet_odds_are_chosen_in_words_or_typed(new_phone):
    mei = new_phone().set_up("Mei", "rules=casino")
    mei.tap("Menu", "Change the rules")
    mei.sheet.get_by_text("House rules").click()
    pairs, plus_three = (mei.sheet.get_by_role("combobox", name=name) for name in ("Perfect Pairs pays", "21+3 pays"))
    expect(pairs.locator("option")).to_have_text(["The usual odds", "30/10/5", "25/12/5", "Other odds"])
    plus_three.select_option("9/9/9/9/9")
    pairs.select_option(label="Other odds")
    # On the way, this is one of the tables in the list.
    mei.sheet.get_by_role("textbox", name="Other odds").fill("")
    mei.page.keyboard.type("30/10/50")
    mei.tap("Use these rules")
    mei.sees("Perfect Pairs pays: The usual odds → 30/10/50, 21+3 pays: Not offered → 9/9/9/9/9")
    mei.errors[:] = [error for error in mei.errors if "400" not in error]
