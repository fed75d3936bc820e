"""The counting drills, and a counted shoe at a practice table."""

import math
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SOLVING
from tests.support.counting_page import SINGLE_DECK, open_file, with_my_file

pytestmark = pytest.mark.slow

SEEN = """() => {
    window.seen = [];
    new MutationObserver((changes) => changes.flatMap((change) => [...change.addedNodes]).forEach(
        (node) => node.closest?.(".flash") && node.matches(".fan") && window.seen.push(node))
    ).observe(document.querySelector(".question"), { childList: true, subtree: true });
}"""


@pytest.fixture
def server(solving_server):
    return solving_server


def stage(phone, name):
    phone.page.locator(f'.question[data-stage="{name}"] .dock:not([aria-disabled])').wait_for()


def type_count(phone, count):
    phone.tap(*str(abs(count)), *["Plus or minus"] * (count < 0), "Check")


def figures(phone):
    return [float(each.replace("−", "-")) for each in phone.page.locator(".plaques dd").all_inner_texts()]


def count_a_run(phone, start=0):
    """Have cards dealt, type their Hi-Lo count, and be told that it is right. Returns the cards."""
    phone.page.get_by_role("combobox", name="Seconds a card").select_option("0.25")
    phone.page.get_by_role("combobox", name="At a time").select_option("3")
    stage(phone, "ready")
    phone.page.evaluate(SEEN)
    phone.tap("Deal the cards")
    stage(phone, "asking")
    cards = phone.page.evaluate("seen.flatMap((fan) => [...fan.querySelectorAll('.card')].map((c) => c.ariaLabel))")
    type_count(phone, start + sum(1 if card[0] in "23456" else 0 if card[0] in "789" else -1 for card in cards))
    expect(phone.page.locator(".answer")).to_have_text("Right")
    return cards


def sit_alone(phone, quiz_every):
    phone.tap("Table")
    phone.page.get_by_placeholder("Your name").fill("Mei")
    phone.page.get_by_role("spinbutton", name="Bots").fill("0")
    phone.page.get_by_role("combobox", name="Quiz me").select_option(str(quiz_every))
    phone.tap("Sit down")
    phone.faces("betting")


@pytest.mark.both_hosts
def test_a_drill_and_a_counted_shoe(new_phone, server):
    me = with_my_file(new_phone())
    me.tap("Drills")
    assert len(count_a_run(me)) == 10

    server.stack("2 T 3 7 4 5 6  9 T 7 9 K  8 9 K 9  8 8 Q A  4 7 5 J  4 7 5 J  2 8 3 J  6 2 6 2 3 3 4 5")
    sit_alone(me, quiz_every=8)
    me.tap("Peek")
    me.bet(10)
    for total, move in ((5, "Hit"), (9, "Hit"), (14, "Hit"), (20, "Stand")):
        expect(me.dock).to_contain_text(f"hard {total},", timeout=20_000)
        me.tap(move)
    me.faces("outcome")
    expect(me.page.locator(".count-bar dd")).to_have_text(["+4", "0.87", "+4", "50"])
    me.tap("Repeat")
    me.faces("moves")
    if me.on_site:
        # The table is then loaded by a Python that has fetched no other package.
        me.page.reload()
        me.faces("moves")
        me.tap("Peek")
    me.tap("Hint")
    me.sees("The count is +3. Your index says Stand from 0 up.")
    expect(me.dock.locator(".advised")).to_have_text(re.compile("^Stand"))
    me.tap("Hit")
    # The rest of the shoe, which ends in a quiz.
    for _ in range(6):
        me.tap("Repeat", "Stand")
    me.faces("quiz")
    expect(me.page.locator(".count-bar dd").first).to_have_text("…")
    type_count(me, -9)
    me.sees("It is +10, not −9")
    me.sees("A shuffle comes next, so start again from 0.")
    expect(me.page.locator(".count-bar div")).to_have_text(["New shoe0", "Decks left1", "True count0", "Next bet10"])
    me.faces("quiz")
    me.tap("Carry on", "Ledger", "My play")
    part = me.sheet.locator(".part").filter
    expect(part(has_text="Errors of count")).to_contain_text(re.compile("0 of 1.*astray: [1-9].*−"), timeout=SOLVING)
    expect(part(has_text="Errors of play")).to_contain_text("−")


def test_each_drill_marks_its_answers_and_a_miss_comes_back_after_a_reload(new_phone):
    me = with_my_file(new_phone(size=DESKTOP))
    me.tap("Drills", "True count")
    stage(me, "asking")
    missed = figures(me)
    me.page.keyboard.type("99\n")
    expect(me.page.locator(".answer")).to_contain_text("No, it is")
    me.page.reload()
    for _ in range(40):
        stage(me, "asking")
        (running, decks), again = figures(me), me.page.get_by_text("You missed this one before").count()
        me.page.keyboard.type(f"{math.floor(running / decks)}\n")
        expect(me.page.locator(".answer strong")).to_have_text("Right")
        if again:
            break
        stage(me, "answered")
        me.page.keyboard.press("n")
    assert [running, decks] == missed
    expect(me.page.get_by_role("img", name=re.compile("^Answers right: 0% → [5-9]"))).to_be_visible()

    me.tap("Bet")
    stage(me, "asking")
    me.tap("50" if figures(me)[0] >= 2 else "10")
    expect(me.page.locator(".answer strong")).to_have_text("Right")

    me.tap("Plays")
    stage(me, "asking")
    count, insuring = figures(me)[0], me.button("Insure").count()
    me.tap(("Insure" if count >= 3 else "No insurance") if insuring else "Stand" if count >= 0 else "Hit")
    expect(me.page.locator(".answer strong")).to_have_text("Right")

    me.tap("Decks")
    stage(me, "asking")
    tray, pile = (me.page.locator(".discards path").nth(each).bounding_box()["height"] for each in (0, 1))
    me.tap(f"{round(2 - 2 * pile / tray) / 2:g}")
    expect(me.page.locator(".answer strong")).to_have_text("Right")


def test_every_screen_passes_axe_and_fits_a_small_phone(new_phone, server, audit):
    me = with_my_file(new_phone(painted=True, viewport={"width": 320, "height": 568}))

    def check(screen):
        me.page.wait_for_timeout(400)
        audit(me, screen)
        assert me.page.evaluate("document.documentElement.scrollWidth") == 320, screen

    check("indices")
    for tab in ("Bets", "Drills", "Decks", "1", "Next", "1", "True count", "Plays", "Bet", "Table"):
        me.tap(tab)
        check(tab)
    server.stack("T 9 K 9")
    sit_alone(me, quiz_every=1)
    me.tap("Peek", "Add 25", "Bet", "Stand")
    me.faces("quiz")
    check("quiz")
    type_count(me, -2)
    me.tap("Carry on", "Ledger", "My play")
    me.page.locator(".review").wait_for(timeout=SOLVING)
    check("review")


def test_alone_i_can_sit_out_and_the_review_tells_the_risk_of_too_large_a_bet(new_phone, server):
    me = new_phone().open(SINGLE_DECK)
    me.page.locator(".finder").wait_for()
    open_file(me, b'system = "hi-lo"\nenter = 1\nleave = -2\n[bets]\n0 = 1\n30 = 50')
    me.sees("Opened.")
    server.stack("T 6 7 5 2 4  T 9 T 9 K 9")
    sit_alone(me, quiz_every=0)
    me.tap("Peek")
    expect(me.page.locator(".count-bar dd").last).to_have_text("Watch")
    me.tap("Pass")
    me.sees("sits down, so that cards come while you sit out")
    me.faces("outcome")
    me.tap("Next round")
    me.bet(25, 25)
    me.faces("moves")
    me.tap("Stand")
    me.faces("outcome")
    me.tap("Fresh shoe")
    expect(me.page.locator(".count-bar div").first).to_have_text("New shoe0")
    me.tap("Ledger", "My play")
    expect(me.page.locator(".off-plan")).to_have_text(re.compile("You bet 50, and your plan says 1.*50 times.*Risk$"))


def test_a_spanish_shoe_is_explained_charted_and_drilled(new_phone, server):
    me = new_phone().open("/counting?rules=spanish-21")
    me.page.locator(".finder").wait_for(timeout=SOLVING)
    expect(me.page.locator(".system .about-deck")).to_contain_text(re.compile(r"48 cards.*\+4.*−24.*true count is −4"))
    plays = ["hard 14 v 3: stand from -2", "hard 14 v 4: hit below -4", "hard 11 v T: hit below -5"]
    open_file(me, f'system = "hi-lo"\nplays = {plays}'.encode())
    expect(me.page.locator(".indexed td", has_text="<-4")).to_have_text(re.compile(r"S\s*4H\s*H<-4"), timeout=SOLVING)
    # Hard 14 has the index, and so has 6,8 among the bonus hands.
    expect(me.page.locator(".indexed td", has_text="≥-2")).to_have_count(2)

    me.tap("Drills")
    me.page.get_by_role("combobox", name="Cards").select_option("20")
    me.sees("Count from −24.")
    cards = count_a_run(me, start=-24)
    assert (len(cards), [card for card in cards if card.startswith("10")]) == (20, [])

    server.stack("5 9 6 K 2 9")
    sit_alone(me, quiz_every=3)
    me.tap("Peek")
    expect(me.page.locator(".count-bar dd")).to_have_text(["−24", "6", "−4"])
    me.bet(10)
    me.tap("Double")
    me.dock.get_by_role("button", name="Rescue").wait_for()
    me.tap("Hint")
    me.sees("No index covers a rescue, so follow the chart: Rescue.")
