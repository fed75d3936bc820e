"""What a blackjack round tells someone with several boxes, insurance or a back bet."""

import pytest
from playwright.sync_api import expect

from tests.support.boxes import SMALL_PHONE, bet, play, stack
from tests.support.browser import DESKTOP

pytestmark = pytest.mark.slow

WHOLE = """(selector) => {
    const shown = [...document.querySelectorAll(selector)];
    return shown.length > 0 && shown.every((element) => {
        const { top, bottom, left, right } = element.getBoundingClientRect();
        for (let outer = element.parentElement; outer; outer = outer.parentElement) {
            const edge = outer.getBoundingClientRect();
            const beyond = Math.max(edge.top - top, bottom - edge.bottom, edge.left - left, right - edge.right);
            if (beyond > 1 && outer.clientHeight && getComputedStyle(outer).overflowY !== "visible") return false;
        }
        return true;
    });
}"""


@pytest.fixture
def screen(new_phone):
    return lambda size=SMALL_PHONE: new_phone(size=size, reduced_motion="no-preference")


def shows_whole(phone, selector):
    phone.page.wait_for_function(WHOLE, arg=selector)


def box(number):
    return f'.box[aria-label^="Box {number}"]'


def lit_boxes(phone, *numbers):
    for number in numbers:
        expect(phone.page.locator(f"{box(number)}.active")).to_be_visible()
    expect(phone.page.locator(".box.active")).to_have_count(len(numbers))


@pytest.mark.parametrize(("rules", "dealer", "draws"), [("casino", "A", "7"), ("vegas", "A 7", "")])
def test_settled_insurance_stays_on_its_box(server, client, screen, rules, dealer, draws):
    stack(server, ["T T"], dealer, draws)
    (mei,) = client.table("Mei", rules=rules)
    phone, tv = screen().sit_as(mei), screen(DESKTOP).open(f"/t/{mei.code}/screen")
    tv.dock.wait_for()
    bet(mei, [4])
    play(mei, "insure stand")
    phone.sees("You won 5")
    for each in (phone, tv):
        expect(each.page.locator(f"{box(4)} .gain")).to_have_text(["+10", "−5"])
        expect(each.page.locator(".side")).to_contain_text("Insured")


def test_results_are_grouped_by_box_with_the_hands_first(server, client, screen, audit):
    stack(server, ["T Q", "T 9", "T 8", "9 8", "K J"], "9", "T")
    (mei,) = client.table("Mei", rules="casino")
    phone = screen().sit_as(mei)
    bet(mei, range(1, 6), pairs=1)
    play(mei, "stand " * 5)
    hands = [
        "20 beats the dealer's 19 (+10)",
        "Stand-off at 19 (0)",
        "18 loses to the dealer's 19 (−10)",
        "17 loses to the dealer's 19 (−10)",
        "20 beats the dealer's 19 (+10)",
    ]
    side = "No pair for Perfect Pairs (−1)"
    phone.sees("You lost 5")
    expect(phone.dock.locator("dt")).to_have_text([f"Box {number}" for number in range(1, 6)])
    expect(phone.dock.locator("dd span")).to_have_text([line for hand in hands for line in (hand, side)])
    shows_whole(phone, ".dock dt, .dock dd span, .dock button")
    audit(phone, "results by box")
    phone.page.set_viewport_size({"width": 568, "height": 320})
    shows_whole(phone, ".outcome strong, .box-results, .dock button")
    expect(phone.button("Repeat")).to_be_in_viewport(ratio=1)

    phone.tap("Ledger", "Past rounds")
    past = phone.sheet.locator(".past-round .words")
    expect(past.locator("b")).to_have_text(["Dealer", *(f"Mei · Box {number}" for number in range(1, 6))])
    expect(past.nth(1).locator("small")).to_have_text([hands[0], side])


def test_results_so_far_name_their_boxes(server, client, screen):
    stack(server, ["TS TH", "T 9", "9 8"], "9")
    mei, ann = client.table("Mei", "Ann", rules="casino")
    phone = screen().sit_as(mei)
    bet(mei, [1, 2], pairs=1)
    bet(ann, [3])
    play(mei, "stand stand")
    expect(phone.dock.locator(".reasons")).to_have_text("So far: +5 · Box 1 (+6) · Box 2 (−1)")


def test_the_insurance_question_lights_only_its_box(server, client, screen):
    stack(server, ["T 9", "T 8", "T 7", "9 7"], "A")
    mei, ann, bo = client.table("Mei", "Ann", "Bo", rules="casino")
    phone, tv = screen().sit_as(mei), screen(DESKTOP).open(f"/t/{mei.code}/screen")
    bet(mei, [1, 2, 4])
    bet(ann, [3])
    bet(bo, [4])
    lit_boxes(phone, 1)
    lit_boxes(tv, 1, 3, 4)
    # Box 4 waits for its backer, and not yet for its holder.
    expect(tv.page.locator(f"{box(4)} .bettor.turn")).to_contain_text("Bo")
    expect(tv.page.locator(f"{box(4)} .plate.turn")).to_have_count(0)
    for person in (mei, ann, bo):
        person.move("decline")
    lit_boxes(phone, 2)
    lit_boxes(tv, 2)


@pytest.mark.parametrize("watcher", ["Mei", "Ann"])
def test_a_small_phone_follows_one_person_from_box_to_box(server, client, screen, watcher):
    stack(server, ["2 3"] * 5 + ["8 8", "T 9"], "9", "2 2 2 2 2 8 8 3 3 3 3 T")
    mei, ann, bo, cy = people = client.table("Mei", "Ann", "Bo", "Cy", rules="vegas", set={"hole_card": False})
    for person, number in ((ann, 7), (bo, 1), (cy, 2)):
        person.do("claim_box", box=number)
    phone = screen().sit_as(people[watcher == "Ann"])
    for backer in (bo, cy):
        backer.do("sit_out")
    bet(mei, range(1, 7), pairs=1)
    for backer in (bo, cy):
        backer.do("sit_in")
        bet(backer, range(1, 7), pairs=1)
    bet(ann, [7], pairs=1)

    def follows(number, hand=1):
        current = f"{box(number)} .hand.current:nth-child({hand})"
        shows_whole(phone, f"{current} .slot, {current} .total")

    for number in range(1, 6):
        follows(number)
        play(mei, "hit stand")
    for _ in range(3):
        follows(6)
        for person in (mei, bo, cy):
            person.move("split")
    for hand in range(1, 5):
        follows(6, hand)
        mei.move("stand")
    follows(7)


def test_the_large_box_is_the_one_in_play_and_shows_its_number(server, client, screen):
    stack(server, ["T 9", "8 8", "T 7"], "9", "T T")
    mei, ann, bo = client.table("Mei", "Ann", "Bo", rules="casino")
    phones = screen().sit_as(mei), screen().sit_as(bo)
    bet(mei, [1, 2])
    bet(bo, [1, 2])
    bet(ann, [3])
    mei.move("stand")
    for person, verbs in ((mei, "split"), (bo, "split"), (mei, "stand stand")):
        play(person, verbs)
        for phone in phones:
            phone.page.locator(f'.felt[data-version="{person.look()["version"]}"]').wait_for()
            expect(phone.page.locator(".mine .box-number")).to_have_text("2")


def test_a_fresh_shoe_is_not_said_to_be_at_its_cut_card(server, client, screen):
    stack(server, ["T 9"], "9")
    (mei,) = client.table("Mei", rules="casino")
    phone = screen().sit_as(mei)
    phone.page.evaluate("""() => {
        const deck = document.querySelector(".deck small");
        window.captions = [];
        new MutationObserver(() => captions.push(deck.textContent))
            .observe(deck, { subtree: true, childList: true, characterData: true });
    }""")
    bet(mei, [4])
    phone.faces("moves")
    assert phone.page.evaluate("captions") == ["309 left"]


def test_a_backer_is_told_whose_hand_and_which_cards_a_question_is_about(server, client, screen):
    stack(server, ["8 8"], "A", "T 3")
    mei, bo = client.table("Mei", "Bo", rules="casino")
    phone = screen().sit_as(bo)
    bet(mei, [4])
    bet(bo, [4])
    mei.move("decline")
    phone.sees("Mei's box 4: hard 16, against the dealer's ace")
    bo.move("decline")
    mei.move("split")
    phone.sees("Mei's box 4: pair 8-8, against the dealer's ace")
    bo.move("split")
    play(mei, "stand double")
    phone.sees("Mei's box 4, hand 2 of 2: hard 11, against the dealer's ace")
