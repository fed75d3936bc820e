"""The site shows a move only once it is stored."""

import random
from contextlib import suppress

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browser import CRASHED
from tests.support.site import Site

pytestmark = pytest.mark.slow

KILLS = 30
# Ends the tables' worker with no warning: some milliseconds after a tap, or else the moment that its view arrives.
WATCH = """Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => {
            const message = data.type === "message" && !window.killed && JSON.parse(data.text);
            if (message.type !== "view") return;
            window.shown = message;
            window.onView?.();
        });
        window.tapAndKill = (button, delay) => new Promise((done) => {
            const kill = () => {
                this.terminate();
                window.killed = true;
                done(shown);
            };
            window.onView = kill;
            if (delay !== null) setTimeout(kill, delay);
            button.click();
        });
    }
}"""

FILL = """async () => {
    const opening = indexedDB.open("photos");
    opening.onupgradeneeded = () => opening.result.createObjectStore("photos", { autoIncrement: true });
    await new Promise((done) => (opening.onsuccess = done));
    const fits = (size) => new Promise((tell) => {
        const transaction = opening.result.transaction("photos", "readwrite");
        transaction.objectStore("photos").add(crypto.getRandomValues(new Uint8Array(size)));
        Object.assign(transaction, { oncomplete: () => tell(true), onabort: () => tell(false) });
    });
    for (const size of [32768, 1024]) for (let count = 0; count < 200 && (await fits(size)); count++);
    opening.result.close();
}"""


@pytest.fixture
def server(built_site):
    with Site(built_site, speed=8) as site:
        yield site


def kill_pages(browser):
    """As a phone does when it needs the memory."""
    for process in browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]:
        if process["type"] == "renderer":
            with suppress(psutil.NoSuchProcess):
                psutil.Process(process["id"]).kill()


def my_hand(view):
    return [card["card"] for card in view["round"]["boxes"][0]["hands"][0]["cards"]]


def test_thirty_kills_in_mid_round_lose_nothing_that_was_shown(server, new_phone):
    # Every hand is 2 2, and can take seven more cards. The dealer stands on two tens.
    hands = [["2"] * 9, ["2"] * 9, ["2"] * 9, ["2", "2", *"AAAAA"], ["2", "2", *"AAAAA"], ["3", "3", *"AAAA"]]
    server.stack(" ".join(f"{first} T {second} {' '.join(drawn)} T" for first, second, *drawn in hands))
    me = new_phone(reduced_motion="reduce")
    me.context.add_init_script(WATCH)
    me.set_up("Mei", "rules=casino&decks=8").bet(10)
    chance, address, hand = random.Random(22), me.page.url, hands.pop(0)

    for kill in range(KILLS):
        me.faces("moves")
        if len(my_hand(me.page.evaluate("shown"))) == len(hand):
            me.tap("Stand", "Repeat")
            hand = hands.pop(0)
            me.faces("moves")
        delay = chance.uniform(0, 20) if kill % 3 == 2 else None
        shown = me.button("Hit").evaluate("(button, delay) => tapAndKill(button, delay)", delay)
        with me.page.expect_event("crash"):
            kill_pages(me.context.browser)
        me.errors.remove(CRASHED)
        me.page.close()

        me.new_tab()
        me.page.goto(address)
        resumed = me.until("window.shown")
        assert shown["version"] <= resumed["version"] <= shown["version"] + 1
        assert my_hand(resumed)[: len(my_hand(shown))] == my_hand(shown)
        # The cards still to come are the same too.
        assert [card[0] for card in my_hand(resumed)] == hand[: len(my_hand(resumed))]


def test_with_storage_full_a_move_is_refused_and_nothing_is_lost(server, new_phone):
    server.stack("2H TD 3H 4H 5H TS")
    me = new_phone()
    # Too small for Python's files too, which are then downloaded and not kept.
    quota = {"origin": f"http://127.0.0.1:{server.port}", "quotaSize": 1_000_000}
    me.context.new_cdp_session(me.page).send("Storage.overrideQuotaForOrigin", quota)
    me.set_up("Mei", "rules=casino").bet(10)
    me.faces("moves")
    me.page.evaluate(FILL)
    me.tap("Hit")
    me.sees("This phone's storage is full, so that was not done")
    assert me.cards(".me") == ["2 of hearts", "3 of hearts"]
    me.tap("Ledger")
    expect(me.sheet.locator(".standings")).to_contain_text("Mei")
    me.tap("Close")

    me.page.evaluate("new Promise((done) => { indexedDB.deleteDatabase('photos').onsuccess = done })")
    me.page.wait_for_timeout(2500)
    me.hit(1)
    me.page.reload()
    me.faces("moves")
    assert me.cards(".me") == ["2 of hearts", "3 of hearts", "4 of hearts"]
