"""What old phones lack, and where iPhones differ, acted out in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from twentyone.text import LANGUAGES, catalogue

BEFORE_IOS_15_4 = """
    delete HTMLDialogElement.prototype.showModal;
    delete window.HTMLDialogElement;
    delete Array.prototype.at;
    delete Object.hasOwn;
"""
COUNT_AUDIO = """
    window.contexts = [];
    window.AudioContext = class extends AudioContext { constructor() { super(); contexts.push(this); } };
"""
SLEEP_AND_WAKE = """() => {
    for (const value of [true, false]) {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }
}"""
IOS_DOUBLE_TAP = """async (button) => {
    for (const _ of [1, 2]) {
        button.dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true }));
        await new Promise((done) => setTimeout(done));
    }
}"""


def test_an_older_browser_gets_a_notice_in_every_language_and_no_table(new_phone):
    old = new_phone()
    requests = old.note_requests()
    old.context.add_init_script("CSS.supports = () => false")
    old.open("/t/BBBBB")
    notices = [catalogue(language)["page.too_old"] for language in LANGUAGES]
    expect(old.page.locator("p:visible")).to_have_text(notices)
    assert not [url for url in requests if "/text/" in url]

    new = new_phone().open()
    new.sees("Play with friends")
    expect(new.page.get_by_text(notices[0])).to_be_hidden()


@pytest.mark.slow
def test_a_round_and_the_sheets_work_without_what_came_in_ios_15_4(server, new_phone):
    server.stack("TS 9D TH 8C")
    mei = new_phone()
    mei.context.add_init_script(BEFORE_IOS_15_4)
    mei.set_up("Mei", "rules=casino").bet(10)
    mei.tap("Stand")
    mei.sees("You won 10")
    mei.tap("Ledger")
    expect(mei.sheet.locator(".standings")).to_be_in_viewport()
    mei.page.touchscreen.tap(180, 10)
    expect(mei.sheet).to_have_count(0)
    mei.tap("Menu")
    mei.page.keyboard.press("Escape")
    expect(mei.sheet).to_have_count(0)


@pytest.mark.slow
def test_a_double_tap_that_counts_as_two_first_clicks_does_not_end_the_evening(new_phone):
    mei = new_phone().set_up("Mei")
    mei.tap("Menu")
    mei.button("End the evening").evaluate(IOS_DOUBLE_TAP)
    # Commands are answered in order, so an ending would have come before this bot.
    mei.button("Add a bot").dispatch_event("click")
    expect(mei.sheet.locator(".person")).to_have_count(2)
    mei.tap("End the evening? Tap again")
    expect(mei.page.locator(".closing")).to_be_visible()


@pytest.mark.slow
def test_the_first_tap_after_a_sleep_starts_the_sound_afresh(new_phone):
    mei = new_phone()
    mei.context.add_init_script(COUNT_AUDIO)
    mei.set_up("Mei").tap("Menu", "Close")
    assert mei.page.evaluate("contexts.length") == 1
    mei.page.evaluate(SLEEP_AND_WAKE)
    mei.tap("Menu", "Close")
    assert mei.page.evaluate("contexts.map((context) => context.state === 'closed')") == [True, False]


@pytest.mark.parametrize(
    ("size", "script", "offer"),
    [
        (PHONE, "", "A soft sound and a vibration when"),
        (PHONE, "delete Navigator.prototype.vibrate", "A soft sound when"),
        (DESKTOP, "", "A soft sound when"),
    ],
    ids=["android", "iphone", "laptop"],
)
@pytest.mark.slow
def test_vibration_is_offered_only_where_there_is_some(new_phone, size, script, offer):
    mei = new_phone(size=size)
    mei.context.add_init_script(script + ";")
    mei.set_up("Mei").tap("Menu")
    mei.sees(offer)
