"""Lessons, hints, the review, drills and the odds page."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import SOLVING
from twentyone.text import catalogue

pytestmark = pytest.mark.slow

BET = ("Add 5", "Bet")
# Playwright's own waits back off to half a second, which adds up over a lesson's many steps.
READY = """async (words) => {
    const ready = () => document.querySelector(".lesson")?.textContent.includes(words)
        && document.querySelector(".dock:not([aria-disabled])");
    for (let tries = 0; tries < 200 && !ready(); tries++) await new Promise((done) => setTimeout(done, 20));
}"""


@pytest.fixture
def server(solving_server):
    return solving_server


def follow(phone, *steps):
    """Each step is what the lesson says, and the buttons that it asks for."""
    for words, *buttons in steps:
        phone.page.evaluate(READY, words)
        expect(phone.page.locator(".lesson")).to_contain_text(words, timeout=20_000)
        phone.tap(*buttons)


def test_the_ban_luck_lesson_meets_each_rule_and_leaves_an_ordinary_table(new_phone):
    me = new_phone().open()
    me.page.get_by_role("button", name="Lesson: Ban-Luck").click()
    me.give_name("Mei")
    follow(me, ("Tap a chip", *BET), ("an ace is 11",))
    me.faces("moves")
    expect(me.button("Invite")).to_have_count(0)
    me.button("Stand").click(force=True)
    me.sees("The lesson asks for this move now: Hit")
    follow(
        me,
        ("an ace is 11", "Hit"),
        ("the ace is 10", "Stand"),
        ("Your 20 beats", "Next round"),
        ("win on the deal", *BET),
        ("Ban-Nag", "Next round"),
        ("a way out", *BET),
        ("Tap Escape", "Escape"),
        ("You lost nothing", "Next round"),
        ("Not every card", *BET),
        ("14 seldom wins", "Hit"),
        ("nobody knows", "Stand"),
        ("A bust loses", "Next round"),
        ("Low cards", *BET),
        ("are 13", "Hit"),
        ("Hit again", "Hit"),
        ("only 1", "Hit"),
        ("are a Dragon", "Next round"),
        ("now it is yours", "Deal"),
        ("looks first", "Continue"),
        ("must draw to 16", "Hit"),
        ("20 is strong", "Stand"),
        ("bust all along", "Next round"),
        ("That is the whole game", "Deal"),
    )
    expect(me.page.locator(".lesson")).to_have_count(0)


@pytest.mark.both_hosts
def test_the_blackjack_lesson_meets_each_rule(new_phone):
    me = new_phone().open()
    me.page.get_by_role("button", name="Lesson: Blackjack").click()
    me.give_name("Mei")
    follow(
        me,
        ("Tap a chip", *BET),
        ("hard 13", "Hit"),
        ("Swipe sideways", "Stand"),
        ("Your 20 beats 18", "Next round"),
        ("11 or 1", *BET),
        ("soft 16", "Hit"),
        ("hard 15", "Hit"),
        ("19 is a good hand", "Stand"),
        ("19 beats 17", "Next round"),
        ("A good start", *BET),
        ("Tap Double", "Double"),
        ("doubled stake wins", "Next round"),
        ("Perfect Pairs is a side bet", "Add 5", "Perfect Pairs", "Add 1", "Bet"),
        ("Tap Split", "Split"),
        ("The first makes 18", "Stand"),
        ("soft 19", "Stand"),
        ("Both hands beat 17", "Next round"),
        ("another side bet", *BET),
        ("tap No insurance", "No insurance"),
        ("Stand on 19", "Stand"),
        ("insurance would have lost", "Next round"),
        ("better than all the rest", *BET),
        ("pays 3 to 2", "Next round"),
        ("That is the whole game", "Drills"),
    )
    expect(me.page).to_have_url(re.compile(r"/drills\?rules=casino$"))


@pytest.mark.both_hosts
def test_a_hint_prices_each_move_and_the_review_prices_ignoring_it(new_phone, server):
    server.stack("6H 6C 5D TS 4D")
    me = new_phone().set_up("Mei", "rules=casino")
    me.bet(5, 5)
    me.tap("Hint")
    expect(me.page.locator(".hint .best")).to_contain_text("Double +6.83", timeout=SOLVING)
    expect(me.page.locator(".hint li")).to_contain_text(["Double", "Hit +3.41", "Stand −1.51"])
    expect(me.dock.locator(".advised span")).to_have_text(["Double 10"])
    me.sees("hard 11 is a favourite against the dealer's 6")
    me.tap("Stand")
    me.faces("outcome")
    me.tap("Ledger", "My play")
    me.sees("Round 1: Stand cost 8.33")
    expect(me.sheet.locator(".part > b")).to_have_text(["−0.06", "−8.33", "−1.61"])
    me.sheet.get_by_text("How the round ended").click()
    expect(me.sheet.get_by_text("11 loses to the dealer's 20")).to_be_visible()


def test_at_a_shared_table_the_host_allows_the_coach_and_everyone_is_told(new_phone, server):
    server.stack("TH 9C 6D 8S")
    host = new_phone().set_up("Mei")
    ann = new_phone().join(host.code, "Ann")
    host.take_bank()
    ann.bet(5)
    host.tap("Continue")
    ann.faces("moves")
    expect(ann.button("Hint")).to_have_count(0)
    host.tap("Menu", "Turn the coach on")
    ann.sees("The coach is on")
    ann.tap("Hint")
    expect(ann.page.locator(".hint .best")).to_contain_text("Stand", timeout=SOLVING)


@pytest.mark.both_hosts
def test_a_drill_brings_back_a_wrong_hand_and_remembers_it(new_phone):
    me = new_phone()
    # With this roll, the first hand is the chart's first, hard 8 against a 2, and any wrong one is asked again.
    me.page.add_init_script("Math.random = () => 0")
    me.open("/drills?rules=casino")
    expect(me.page.locator(".scrap")).to_contain_text("hard 8", timeout=SOLVING)
    first = me.cards(".scrap")
    me.tap("Stand")
    me.sees("That costs")
    me.tap("Next hand")
    me.tap("Hit")
    me.sees("No card can bust hard 8")
    me.tap("Next hand")
    me.sees("What is your move?")
    assert me.cards(".scrap") == first
    me.page.reload()
    me.sees("Known: 1 of 280")
    expect(me.page.locator("td.learnt-wrong")).to_have_count(1)


@pytest.mark.both_hosts
def test_the_odds_page_follows_the_rules_and_prices_any_hand(new_phone):
    me = new_phone().open("/odds?rules=casino")
    expect(me.page.locator(".verdict")).to_contain_text("The house leads by 0.62%", timeout=SOLVING)
    me.sees("in the long run the house wins")
    me.tap("Clear my cards")
    for name in ("8", "8"):
        me.page.get_by_role("group", name="My cards").get_by_role("button", name=name).click()
    me.page.get_by_role("group", name="The dealer's card").get_by_role("button", name="6").click()
    expect(me.page.locator(".values .best")).to_contain_text("Split")
    expect(me.page.locator(".grids td[title]")).to_have_count(340, timeout=SOLVING)
    expect(me.page.locator(".swing .band")).to_have_count(2, timeout=SOLVING)
    me.page.get_by_text("House rules").click()
    me.page.get_by_role("switch", name="Dealer hits soft 17").click()
    expect(me.page.locator(".verdict")).to_contain_text("The house leads by 0.84%", timeout=SOLVING)
    assert "dealer_hits_soft_17=true" in me.page.url
    expect(me.page.locator(".rule-values li")).to_contain_text(["−0.22%"], timeout=SOLVING)


def test_a_drill_accepts_the_charts_move_and_teaches_the_exception(new_phone):
    me = new_phone()
    me.page.add_init_script("Math.random = () => 0")
    # Progress as it has always been stored. It makes hard 12 against a 4 the next hand, and that is 2 and 10.
    stored = json.dumps({"hard 12 4": {"seen": 1, "streak": 0, "owed": 0.1}})
    me.page.add_init_script(f"localStorage.setItem('twentyone.drills.[\"casino\",[],1]', '{stored}')")
    me.open("/drills?rules=casino")
    expect(me.page.locator(".scrap")).to_contain_text("hard 12", timeout=SOLVING)
    me.tap("Stand")
    me.sees("Right, by the chart")
    me.sees("The chart says Stand, but Hit does better")
    expect(me.page.locator("td.learnt-mending")).to_have_count(1)


def test_a_rescue_is_drilled_and_the_calculator_tells_where_suits_matter(new_phone):
    me = new_phone()
    me.page.add_init_script("Math.random = () => 0")
    stored = json.dumps({"doubled ≤16 9": {"seen": 1, "streak": 0, "owed": 0.1}})
    me.page.add_init_script(f"localStorage.setItem('twentyone.drills.[\"pontoon\",[],1]', '{stored}')")
    me.open("/drills?rules=pontoon")
    expect(me.page.locator(".scrap")).to_contain_text("doubled 16", timeout=SOLVING)
    me.tap("Rescue")
    me.sees("and a rescue only 50%")
    expect(me.page.locator("td.learnt-mending")).to_have_count(1)

    me.open("/odds?rules=pontoon")
    me.tap("Clear my cards")
    for group, name in (("My cards", "6"), ("My cards", "8"), ("The dealer's card", "6")):
        me.page.get_by_role("group", name=group).get_by_role("button", name=name).click()
    me.sees("If both are spades")
    expect(me.page.locator(".values .best")).to_contain_text(["Stand", "Hit"])


def test_a_link_keeps_the_players_and_says_what_it_could_not_use(new_phone):
    me = new_phone().open("/odds?players=3&ban_nag_pays=3&colour=red&table.min_bet=5&decks=9&utm_source=chat")
    problems = me.page.get_by_role("alert")
    expect(problems).to_contain_text("no such setting for this game: colour, table.min_bet")
    expect(problems.locator("p")).to_contain_text(["colour", "decks"])
    expect(me.page).to_have_url(re.compile(r"\?rules=banluck&ban_nag_pays=3&players=3$"))
    assert ["400" in error for error in me.errors] == [True]
    me.errors.clear()
    me.page.reload()
    expect(me.page.locator(".verdict")).to_contain_text("With 3 players", timeout=SOLVING)
    expect(problems).to_have_count(0)
    expect(me.page.locator("summary .tag")).to_have_text(["With 3 players", "1 changed"])

    me.tap("As banker", "Take the last card back")
    me.page.get_by_role("group", name="My cards").get_by_role("button", name="5").click()
    expect(me.page.locator(".values").first).to_contain_text("Escape")


def test_no_old_answer_outlasts_its_rules_and_a_failed_request_can_be_retried(new_phone):
    me = new_phone().open("/odds?rules=casino&dealer_blackjack_takes=original")
    answers = me.page.locator(".verdict strong, .values, .swing, .printable")
    expect(answers).to_have_count(4, timeout=SOLVING)
    expect(me.page.locator(".printable h2")).to_contain_text(catalogue("en")["option.dealer_blackjack_takes.original"])
    me.page.get_by_role("group", name="My cards").get_by_role("button", name="2").click()
    me.page.get_by_text("House rules").click()

    pays = me.page.get_by_role("textbox", name="Blackjack pays")
    pays.clear()
    for key, typed in zip("6:", ("6", "6:"), strict=True):
        pays.press(key)
        expect(me.page.locator(".problem")).to_contain_text(typed)
        expect(pays).to_have_value(typed)
        expect(answers).to_have_count(0)
    pays.press("5")
    expect(answers).to_have_count(4, timeout=SOLVING)
    expect(me.page.locator(".held")).to_contain_text("hard 18")

    held = []
    me.page.route("**/api/chart", lambda route: held.append(route))
    with me.page.expect_request("**/api/chart"):
        pays.fill("3:2")
    expect(me.page.locator(".verdict strong")).to_be_visible()
    expect(me.page.locator(".printable")).to_have_count(0)
    held.pop().abort()
    me.page.unroute("**/api/chart")
    me.tap("Try again")
    expect(me.page.locator(".printable")).to_be_visible()
    me.errors[:] = [error for error in me.errors if not error.startswith("Failed to load resource")]


def test_the_set_up_page_says_whom_the_rules_favour_as_they_change(new_phone):
    me = new_phone().open("/new")
    alone, party = me.page.locator(".edge").first, me.page.locator(".edge").last
    expect(alone).to_contain_text("The banker leads by 2.50%", timeout=SOLVING)
    expect(party).to_contain_text("leads by about", timeout=SOLVING)
    me.page.get_by_text("House rules").click()
    me.page.get_by_role("spinbutton", name="Ban-Nag pays").fill("3")
    expect(alone).to_contain_text("Players lead by", timeout=SOLVING)


@pytest.mark.parametrize(
    ("rules", "table", "ahead"), [("blackjack-plus&charlie=7", "Pairs", "< 1%"), ("pontoon", "After a double", "%")]
)
def test_a_chart_with_moves_for_more_cards_explains_them_and_prints_on_one_sheet(new_phone, rules, table, ahead):
    page = new_phone(painted=True).open(f"/odds?rules={rules}").page
    expect(page.get_by_role("table", name=table)).to_be_visible(timeout=SOLVING)
    expect(page.get_by_role("table", name="Hard totals")).to_contain_text("6H")
    expect(page.locator(".printable")).to_contain_text("with that many cards or more")
    spilling = "cells => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.textContent)"
    assert page.locator(".grids :is(th, td)").evaluate_all(spilling) == []
    margin = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper, margin=margin))) == 1
    expect(page.locator(".swing tbody tr:last-child")).to_contain_text(ahead, timeout=SOLVING)
