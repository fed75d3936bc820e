"""The feel of the cards: squeezing, opening by a tap, hurrying and moving chips. And the felt on a TV."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, HOST, Phone
from tests.support.server import Server
from tests.support.server_client import Client

pytestmark = pytest.mark.slow

DOWN = "a face-down card"
QUICK = {"pace": "quick"}
PEEK = """localStorage.setItem("twentyone.preferences", '{"peek": true}')"""
PRESS_F = "document.body.dispatchEvent(new KeyboardEvent('keydown', { bubbles: true, key: 'f' }))"
# Each moving stack, as the marked things that lie under its start and its end.
WATCH_STACKS = """() => {
    window.moves = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        if (this.matches(".moving-stack")) {
            const felt = this.parentElement.getBoundingClientRect();
            moves.push([frames[1], frames[2]].map(({ transform }) => {
                const [x, y] = transform.match(/[0-9.]+/g).map(Number);
                const there = document.elementsFromPoint(felt.x + x, felt.y + y);
                return there.find((element) => element.matches(".seat")).ariaLabel;
            }));
        }
        return animate.call(this, frames, timing);
    };
}"""


def test_cards_are_face_up_until_i_ask_to_squeeze_them(server, client, new_phone):
    server.stack("2H 9S 3D TS 4C 5H")
    banker, ann = client.table("Mei", "Ann")
    banker.do("bank_ready", round=1)
    phone = new_phone(size=DESKTOP).sit_as(ann)
    ann.bet(10)
    banker.move("continue")
    phone.sees("2 + 3 = 5")
    phone.tap("Squeeze")
    phone.sees("Slide your cards open slowly")
    assert phone.cards(".me") == [DOWN, DOWN]

    page, total = phone.page, phone.page.locator(".me .total")
    box = page.locator(".squeeze").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] - 5
    for reach, seen in ((0.6, ["2 of hearts", DOWN]), (1.0, ["2 of hearts", "3 of diamonds"])):
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y - reach * box["height"], steps=3)
        page.mouse.up()
        assert phone.cards(".me") == seen
        expect(page.locator(".sliding")).to_have_count(1)
        expect(total).to_have_count(0)
    page.locator(".squeeze").click()
    expect(total).to_have_text("5")

    ann.move("hit")
    expect(page.locator(".me .fan .card")).to_have_count(3)
    page.locator(".squeeze").focus()
    assert phone.cards(".me") == ["2 of hearts", "3 of diamonds", DOWN]
    for _ in range(7):
        page.keyboard.press("ArrowUp")
    expect(total).to_have_count(0)
    page.keyboard.press("ArrowUp")
    expect(total).to_have_text("9")


def test_fingers_squeeze_slowly_even_with_a_second_thumb_down_and_make_no_move(server, client, new_phone):
    server.stack("TH 9S 8D TS")
    banker, ann = client.table("Mei", "Ann")
    banker.do("bank_ready", round=1)
    phone = new_phone().sit_as(ann)
    phone.tap("Squeeze")
    ann.bet(10)
    banker.move("continue")
    phone.faces("moves")
    box = phone.page.locator(".squeeze").bounding_box()
    screen = phone.context.new_cdp_session(phone.page)

    def touch(kind, *fingers):
        """Each finger is how far across and up my cards it is, from 0 to 1."""
        points = [
            {"id": finger, "x": box["x"] + across * box["width"], "y": box["y"] + (1 - up) * box["height"]}
            for finger, (across, up) in enumerate(fingers)
        ]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    touch("Start", (0.1, 0.1))
    touch("Start", (0.1, 0.1), (0.9, 0.1))
    for up in (0.3, 0.5, 0.7):
        touch("Move", (0.1, up), (0.9, 0.1))
    touch("End")
    phone.page.wait_for_function("() => document.querySelector('.sliding')")
    lifted = "slots => slots.map((slot) => Number(slot.style.getPropertyValue('--lifted')))"
    assert phone.page.locator(".me .slot").evaluate_all(lifted) == pytest.approx([0.5, 0], abs=0.03)

    # Sideways, this is as long as the swipe that stands.
    touch("Start", (0.1, 0.5))
    for across in (0.5, 1, 1.5, 2):
        touch("Move", (across, 0.5))
    touch("End")
    expect(phone.page.locator(".me .total")).to_have_text("18")
    assert ann.look()["table"]["waiting"] == ["Ann"]


def test_with_press_to_peek_the_felt_is_the_same_whatever_i_hold(server, client, new_phone):
    phone, felts = new_phone(), []
    phone.context.add_init_script(PEEK)
    # One banker has too little to open a hand, and the other has an ace to explain.
    for cards in ("TS 2H 9S 3D", "TS AH 9S 8D"):
        server.stack(cards)
        banker, ann = client.table("Mei", "Ann", rules="xidach")
        banker.do("bank_ready", round=1)
        ann.bet(10)
        ann.move("stand")
        phone.context.add_init_script("""
            const stored = JSON.parse(localStorage.getItem("twentyone.preferences"));
            localStorage.setItem("twentyone.preferences", JSON.stringify({ ...stored, helped: ["banker"] }));""")
        phone.sit_as(banker).page.locator('.opener[aria-disabled="false"]').wait_for()
        phone.page.locator(".peek").hover()
        phone.page.mouse.down()
        phone.page.locator(".me .total").wait_for()
        phone.page.mouse.up()
        phone.sees("Press your cards to peek")
        felts.append(phone.page.locator(".felt").inner_html())
    assert felts[0] == felts[1]


def test_the_banker_taps_a_hand_and_the_table_sees_it_turn_and_the_chips_move(server, client, new_phone):
    server.stack("TS TH TD 9S 6S 7S")
    mei, ann, bo = client.table("Mei", "Ann", "Bo", rules="xidach", table=QUICK)
    mei.do("bank_ready", round=1)
    for step in (lambda person: person.bet(10), lambda person: person.move("stand")):
        step(ann)
        step(bo)
    banker, watcher = new_phone(reduced_motion="reduce").sit_as(mei), new_phone().sit_as(ann)
    for phone in (banker, watcher):
        phone.page.evaluate(WATCH_STACKS)
    banker.page.locator('[aria-label="Bo"] .opener').tap()
    expect(watcher.page.locator('[aria-label="Bo"] .turned')).to_have_count(2)
    assert watcher.cards('[aria-label="Bo"]') == ["10 of hearts", "6 of spades"]
    watcher.page.wait_for_function("() => moves.length === 1")
    banker.page.locator('[aria-label="Ann"] .opener').tap()
    watcher.page.wait_for_function("() => moves.length === 2")
    assert watcher.page.evaluate("moves") == [["Bo", "Mei"], ["Mei", "Ann"]]
    banker.faces("outcome")
    assert banker.page.evaluate("moves") == []


@pytest.mark.parametrize("way", ["tap", "key", "key before the paint"])
def test_a_tap_on_the_felt_or_a_key_hurries_the_bots(tmp_path, browser, way):
    # Left alone, each of these bots would think for over two minutes.
    with Server(tmp_path, speed=0.01, allow_hosts=[HOST]) as server, Client(server) as client:
        server.stack("TS TH TD 6C 9S 9H 9D")
        (mei,) = client.table("Mei", rules="casino", bots=2, table={"pace": "slow"})
        mei.do("claim_box", box=7)
        phone = Phone(browser, server).sit_as(mei)
        with phone.context:
            if way == "key before the paint":
                phone.as_soon_as("document.body.innerText.includes('Tap to hurry')", PRESS_F)
            mei.bet(10, box=7)
            if way == "tap":
                phone.sees("Tap to hurry")
                phone.page.locator(".felt").tap()
            elif way == "key":
                phone.sees("Tap to hurry")
                phone.page.keyboard.press("f")
            phone.faces("moves")
            expect(phone.page.get_by_text("Tap to hurry")).to_have_count(0)


def test_all_who_draw_together_are_lit_with_their_clocks_and_shared_phones_are_marked(server, client, new_phone):
    server.stack("2S 2H 2D TC 9S 9H 9D 8C")
    mei, ann, bo = client.table("Mei", "Ann", "Bo", table={"drawing": "together", "bank_rounds": 0, "turn_clock": 600})
    mei.do("bank_ready", round=1)
    mei.do("add_person", name="Gran", holder="Bo")
    phone = new_phone().sit_as(mei)
    phone.sees("Mei banks")
    expect(phone.page.locator(".print")).to_have_text("Mei banks")
    marks = phone.page.locator(".plate .device").evaluate_all("marks => marks.map((mark) => mark.ariaLabel)")
    assert marks == ["Shares a phone with Gran", "Shares a phone with Bo"]
    ann.bet(5)
    for seat in ("Bo", "Gran"):
        bo.do("bet", round=1, bets=[{"stake": 500}], seat=seat)
    mei.move("continue")
    expect(phone.page.locator(".plate.turn b")).to_have_text(["Ann", "Bo", "Gran"])
    ann.do("move", decision=ann.look()["you"]["decision"]["id"], verb="stand")
    expect(phone.page.locator(".plate.turn b")).to_have_text(["Bo", "Gran"])
    expect(phone.page.locator(".plate.turn .seconds")).to_have_count(2)


@pytest.mark.parametrize("size", [{}, {"size": DESKTOP}], ids=["phone", "desktop"])
def test_a_backer_sees_their_own_chips_on_the_box(server, client, new_phone, size):
    server.stack("TS 9D 8H")
    mei, ann = client.table("Mei", "Ann", rules="casino")
    phone = new_phone(**size).sit_as(ann)
    mine = phone.page.locator(".box .bettor.own")
    ann.bet(7, box=4)
    expect(mine).to_have_text("You7")
    mei.bet(10, box=4)
    expect(phone.page.locator(".fan .card")).to_have_count(3)
    expect(mine).to_have_text("You7")
    expect(mine.locator(".chip-stack")).to_be_visible()
