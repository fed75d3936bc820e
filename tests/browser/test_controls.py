"""Fingers, keys and small screens."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP

pytestmark = pytest.mark.slow

LOW_CARDS = "2H 9S 2D TS 2C 3H 3D"
PERFORM = """(felt, events) => events.forEach(([type, clientX, clientY]) =>
    felt.dispatchEvent(new PointerEvent(type, {bubbles: true, isPrimary: true, clientX, clientY})))"""


@pytest.fixture
def my_turn(server, new_phone):
    def start(**options):
        server.stack(LOW_CARDS)
        phone = new_phone(**options).set_up("Mei", bots=1)
        phone.bet(10)
        phone.faces("moves")
        return phone

    return start


def touch(*points):
    """One finger: down at the first point, up at the last."""
    return [("pointerdown", *points[0]), ("pointerup", *points[-1])]


def perform(phone, events):
    # Sent from inside the page, as a busy test machine cannot tap twice within a third of a second.
    phone.page.locator(".felt").evaluate(PERFORM, events)


def test_a_double_tap_on_the_felt_hits_and_a_sideways_swipe_stands(my_turn):
    phone = my_turn()
    perform(phone, touch((180, 250)) * 2)
    expect(phone.page.locator(".me .fan .card")).to_have_count(3)
    phone.faces("moves")
    phone.page.mouse.move(90, 250)
    phone.page.mouse.down()
    phone.page.mouse.move(260, 255)
    phone.page.mouse.up()
    phone.sees("6 loses to the banker's 19")


def test_a_double_tap_counts_from_the_moment_that_the_buttons_do(server, new_phone):
    server.stack(LOW_CARDS)
    phone = new_phone().set_up("Mei", bots=1)
    phone.as_soon_as(
        "document.querySelector('.dock[data-face=moves]:not([aria-disabled])')",
        f"({PERFORM})(document.querySelector('.felt'), {json.dumps(touch((180, 250)) * 2)})",
    )
    phone.bet(10)
    expect(phone.page.locator(".me .fan .card")).to_have_count(3)


def test_a_stray_touch_costs_no_card(my_turn):
    phone = my_turn()
    phone.page.touchscreen.tap(180, 250)
    perform(phone, touch((60, 150)) + touch((300, 300)))
    perform(phone, touch((180, 120), (190, 330)))
    perform(phone, touch((5, 250), (200, 250)))
    phone.tap("Stand")
    phone.sees("4 loses to the banker's 19")


def test_a_double_tap_on_a_button_acts_once(my_turn):
    phone = my_turn()
    phone.button("Hit").evaluate("button => { button.click(); setTimeout(() => button.click(), 120) }")
    expect(phone.page.locator(".me .fan .card")).to_have_count(3)
    phone.tap("Stand")
    phone.sees("6 loses to the banker's 19")


def test_a_round_can_be_played_by_keyboard_and_is_told_to_a_screen_reader(server, new_phone):
    server.stack(LOW_CARDS)
    desk = new_phone(size=DESKTOP).set_up("Mei", bots=1)
    desk.faces("betting")
    desk.page.keyboard.press("3")
    expect(desk.button("Bet 10")).to_be_visible()
    desk.page.keyboard.press("b")
    desk.faces("moves")
    desk.page.keyboard.press("h")
    told = desk.page.locator('.unseen[aria-live="polite"]')
    expect(told).to_contain_text("Mei: 2 of hearts, 2 of diamonds, 2 of clubs. 6")
    desk.faces("moves")
    desk.page.keyboard.press("s")
    expect(desk.page.locator('.dock[aria-live="polite"]')).to_contain_text("You lost 10")


def test_a_line_of_help_stays_dismissed(my_turn):
    phone = my_turn()
    phone.sees("Only you see your cards")
    phone.tap("Dismiss this help")
    phone.page.reload()
    phone.faces("moves")
    expect(phone.page.get_by_role("note")).to_have_count(0)


def test_press_to_peek_keeps_my_cards_down_until_pressed(my_turn):
    phone = my_turn()
    phone.tap("Menu")
    phone.page.get_by_role("switch", name="Press to peek").check()
    phone.tap("Close")
    phone.sees("Press your cards to peek")
    assert phone.cards(".me") == ["a face-down card"] * 2
    phone.page.locator(".peek").hover()
    phone.page.mouse.down()
    phone.sees("2 + 2 = 4")
    phone.page.mouse.up()
    phone.sees("Press your cards to peek")


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_cards_travel_unless_motion_is_reduced(server, new_phone, motion):
    server.stack(LOW_CARDS)
    phone = new_phone(reduced_motion=motion).set_up("Mei", bots=1)
    phone.page.evaluate(
        """() => { const animate = Element.prototype.animate; window.flights = 0;
            Element.prototype.animate = function (...args) { flights++; return animate.apply(this, args) } }"""
    )
    phone.bet(10)
    phone.faces("moves")
    assert (phone.page.evaluate("flights") > 0) == (motion != "reduce")


def test_ten_people_and_thumb_sized_buttons_fit_a_small_phone(server, new_phone):
    server.stack("2H 9H 9S 9D 9C 8H 8S 8D 8C TH 3H TS TS TD TD TC TC JH JS JD")
    phone = new_phone().set_up("Mei", bots=9)
    phone.bet(10)
    phone.faces("moves")
    plates = [plate.bounding_box() for plate in phone.page.locator(".plate").all()]
    buttons = [button.bounding_box() for button in phone.dock.get_by_role("button").all()]
    assert (len(plates), len(buttons)) == (10, 4)
    for box in plates + buttons:
        assert 0 <= box["x"] <= box["x"] + box["width"] <= 360
        assert 0 <= box["y"] <= box["y"] + box["height"] <= 640
    assert min(box["height"] for box in buttons) >= 44
