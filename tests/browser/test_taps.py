"""A tap that was meant is never lost, and one that was not does nothing."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# The taps come from inside the page, as a busy test machine cannot hit a moment that lasts a third of a second.
WAYS_TO_STAND = """() => {
    const felt = (type, clientX) => document.querySelector(".felt").dispatchEvent(
        new PointerEvent(type, { bubbles: true, isPrimary: true, clientX, clientY: 250 }));
    window.button = () => document.querySelector(".dock .stand").click();
    window.key = () => document.body.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, key: "s" }));
    window.swipe = () => { felt("pointerdown", 90); felt("pointerup", 260) };
}"""
TWO_TAPS = """async (button, [gap, second]) => {
    const middle = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return { clientX: x + width / 2, clientY: y + height / 2 };
    };
    const tap = (target, place, time) => {
        const events = [new PointerEvent("pointerdown", { bubbles: true, pointerType: "touch", ...place }),
            new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, ...place })];
        for (const event of events) target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: time }));
    };
    const [place, start] = [middle(button), performance.now()];
    tap(button, place, start);
    const find = () => [...document.querySelectorAll("button")].find((each) => each.textContent.includes(second));
    while (!find()) await new Promise((done) => setTimeout(done));
    tap(find(), place, start + gap);
}"""


@pytest.fixture
def drawing_at_once(server, client):
    server.stack("TH 2C 2D 2H TS 8H 2S 3C 3D 8S AC AD AH 3H 3S 4C 4D")
    mei, *players = client.table("Mei", "Ann", "Bo", "Cy", "Di", rules="xidach", table={"drawing": "together"})
    mei.do("bank_ready", round=1)
    for player in players:
        player.bet(10)
    return mei, *players


@pytest.mark.parametrize("way", ["button", "key", "swipe"])
def test_my_move_counts_while_another_players_card_is_in_the_air(drawing_at_once, new_phone, way):
    mei, ann, bo, *_ = drawing_at_once
    phone = new_phone().sit_as(ann)
    phone.faces("moves")
    phone.page.evaluate(WAYS_TO_STAND)
    phone.as_soon_as("document.querySelector('[aria-label=Bo] .slot:nth-child(3)')", f"window.{way}()")
    bo.move("hit")
    mei.until(lambda view: view["round"] and view["table"]["waiting"] == ["Bo", "Cy", "Di"])


def test_my_next_move_waits_for_my_own_card_and_no_later_one(drawing_at_once, new_phone):
    mei, ann, *others = drawing_at_once
    mei.do("set_pace", pace="slow")
    phone = new_phone().sit_as(others[0])
    phone.faces("moves")
    mine = ann.look()["version"] + 1
    phone.as_soon_as(
        f"document.querySelector('.felt').dataset.version === '{mine}'",
        "window.out = document.querySelectorAll('.slot').length",
    )
    for player in (*others, *others[1:]):
        player.move("hit")
    expect(phone.page.locator(".slot")).to_have_count(15)
    assert 11 <= phone.page.evaluate("window.out ?? 15") < 15


def test_the_curtain_stays_while_another_players_card_is_in_the_air(server, client, new_phone):
    server.stack("2C TH TD TS 2D 8H 8D 8S 3C")
    mei, ann, bo = client.table("Mei", "Ann", "Bo", rules="xidach", table={"drawing": "together"})
    mei.do("add_person", name="Po", holder="Bo")
    mei.do("bank_ready", round=1)
    ann.bet(10)
    for seat in ("Bo", "Po"):
        bo.do("bet", round=1, bets=[{"stake": 1000}], seat=seat)
    tablet = new_phone().sit_as(bo)
    tablet.page.locator(".seat-tabs").get_by_text("Po").click()
    tablet.sees("Pass it to Po")
    curtain = tablet.page.locator(".curtain").element_handle()
    ann.move("hit")
    tablet.page.locator(f'.felt[data-version="{ann.look()["version"]}"]').wait_for(state="attached")
    assert curtain.evaluate("curtain => curtain.isConnected")
    tablet.sees("Pass it to Po")


# A second tap may also come late, from someone who thinks that the first was lost.
@pytest.mark.parametrize("gap", [150, 2000])
def test_a_second_tap_on_ready_deals_nobody_out(client, new_phone, gap):
    mei, ann, _ = client.table("Mei", "Ann", "Bo")
    ann.bet(10)
    phone = new_phone().sit_as(mei)
    phone.faces("banking")
    phone.button("Ready").evaluate(TWO_TAPS, [gap, "Deal without the rest"])
    # Commands are answered in order, so a deal would have come before this.
    phone.tap("Menu", "Quick")
    table = ann.until(lambda view: view["table"]["setup"]["table"]["pace"] == "quick")["table"]
    assert (table["phase"], table["bank"]["ready"]) == ("betting", True)
    phone.tap("Close", "Deal without the rest")
    ann.until(lambda view: view["round"])


@pytest.mark.parametrize(("gap", "stake"), [(150, 1000), (2000, 1500)])
def test_a_double_tap_does_not_answer_the_sheet_that_it_opens(server, client, new_phone, gap, stake):
    server.stack("6S 9D 5H TC 8C")
    (mei,) = client.table("Mei", rules="casino")
    mei.bet(10, box=4)
    phone = new_phone().sit_as(mei)
    phone.faces("moves")
    phone.button("Double for less").evaluate(TWO_TAPS, [gap, "Double 5"])
    if gap == 150:
        phone.tap("Close", "Stand")
    (result,) = mei.until(lambda view: view["round"]["results"])["round"]["results"]
    assert abs(result["net"]) == stake


def test_a_double_click_leaves_the_menu_open_and_adds_two_chips(client, new_phone):
    _, ann = client.table("Mei", "Ann")
    phone = new_phone().sit_as(ann)
    phone.button("Add 5").dblclick()
    expect(phone.button("Bet 10")).to_be_visible()
    phone.button("Menu").dblclick()
    expect(phone.sheet).to_be_visible()
