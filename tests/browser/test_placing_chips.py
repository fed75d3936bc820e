"""Amounts that are typed, chips that are placed but not yet bet, and Repeat."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.boxes import bet, stack
from tests.support.browser import DESKTOP, PHONE

pytestmark = pytest.mark.slow


@pytest.fixture
def seated(new_phone):
    return lambda person, size=PHONE: new_phone(size=size, reduced_motion="no-preference").sit_as(person)


def bets_of(person):
    table = person.until(lambda view: view["table"]["bets"])["table"]
    return [(each["player"], each["box"], each["stake"], each["pairs"]) for each in table["bets"]]


def type_in(phone, button, keys):
    phone.tap(button)
    phone.sheet.wait_for()
    phone.page.keyboard.type(keys)
    phone.page.keyboard.press("Enter")
    expect(phone.sheet).to_have_count(0)


def reload(phone):
    phone.page.reload()
    phone.faces("betting")


def test_digits_go_to_the_amount_as_soon_as_its_sheet_opens(server, client, seated):
    stack(server, ["5 6"], "A", "9 7")
    (mei,) = client.table("Mei", rules="casino")
    phone = seated(mei, DESKTOP)
    type_in(phone, "Type a bet", "20")
    phone.tap("Bet 20")
    type_in(phone, "Insure for less", "2.5")
    phone.tap("Double for less")
    # The slider takes the focus, and digits must still be heard.
    phone.sheet.locator("[type=range]").click()
    phone.page.keyboard.type("4\n")
    phone.sees("You won 21.5")


@pytest.mark.parametrize("way", ["0", "", "button"])
def test_type_a_bet_clears_a_box(client, seated, way):
    mei, _ = client.table("Mei", "Ann", rules="casino")
    phone = seated(mei)
    phone.add_chips(10)
    phone.choose_box(6)
    phone.add_chips(5)
    phone.tap("Perfect Pairs", "Add 1", "Type a bet")
    if way == "button":
        phone.tap("Take the chips back")
    else:
        phone.sheet.get_by_label("Stake").fill(way)
        phone.page.keyboard.press("Enter")
    expect(phone.sheet).to_have_count(0)
    phone.tap("Bet 10")
    assert bets_of(mei) == [("Mei", 4, 1000, 0)]


def test_a_typed_side_bet_needs_a_stake_and_can_be_cleared_alone(client, seated):
    mei, _ = client.table("Mei", "Ann", rules="casino")
    phone = seated(mei)
    phone.tap("Type a bet")
    phone.sheet.get_by_label("Perfect Pairs").fill("2")
    phone.page.keyboard.press("Enter")
    phone.sees("Put a stake in this box first")
    phone.sheet.get_by_label("Stake").fill("10")
    phone.tap("Put the chips down", "Type a bet")
    phone.sheet.get_by_label("Perfect Pairs").fill("0")
    phone.tap("Put the chips down", "Bet 10")
    assert bets_of(mei) == [("Mei", 4, 1000, 0)]


@pytest.mark.parametrize("rules", ["casino", "banluck"])
def test_placed_chips_outlast_a_reload_and_not_their_round(server, client, seated, rules):
    server.stack("TS TH 9S 9H TD TC")
    mei, ann = client.table("Mei", "Ann", rules=rules)
    phone = seated(ann)
    phone.add_chips(10, 5, 1)
    reload(phone)
    phone.tap("Take back the last chip", "Bet 15")
    phone.faces("ready")
    if rules == "casino":
        bet(mei, [])
    elif ann.look()["table"]["phase"] == "betting":
        mei.do("deal", round=1)
    while (table := mei.look()["table"])["phase"] == "playing":
        person = mei if table["waiting"][0] == "Mei" else ann
        person.move("continue" if person.look()["you"]["decision"]["kind"] == "look" else "stand")
    phone.page.reload()
    phone.tap("Change bet")
    expect(phone.button("Repeat 15")).to_be_visible()


def test_kept_chips_are_put_right_for_what_happened_while_the_page_was_closed(client, seated, guest):
    mei, ann = client.table("Mei", "Ann", rules="casino")
    phone = seated(mei)
    for box in (3, 7):
        phone.choose_box(box)
        phone.add_chips(5)
    phone.open("/")
    ann.do("claim_box", box=7)
    guest(mei.code, "Bo")
    phone.open(f"/t/{mei.code}")
    phone.sees("Bo took box 3, so a bet of yours there would back Bo")
    phone.sees("Ann took box 7, so your chips moved to box 6")


def test_placed_chips_stay_through_new_names(client, seated):
    mei, ann = client.table("Mei", "Ann", rules="casino")
    phone = seated(mei)
    phone.choose_box(3)
    phone.add_chips(5)
    mei.do("rename", name="May")
    ann.do("rename", name="Anna")
    phone.sees("Back Anna in box 3")
    expect(phone.button("Bet 5")).to_be_visible()
    expect(phone.page.locator(".news")).to_have_count(0)


def test_each_person_on_a_phone_keeps_their_own_chips(client, seated):
    (mei,) = client.table("Mei", rules="casino")
    mei.do("add_person", name="Ann", holder="Mei")
    phone = seated(mei)
    phone.add_chips(10)
    phone.tap("Ann")
    phone.sees("Your box 3")
    phone.add_chips(5)
    reload(phone)
    phone.tap("Mei")
    expect(phone.button("Bet 10")).to_be_visible()
    phone.tap("Ann")
    expect(phone.button("Bet 5")).to_be_visible()


def backed_once(server, mei, ann, *others):
    """Mei backs Ann in box 3, and has no hand of her own."""
    stack(server, ["T T"], "9", "T")
    bet(mei, [3])
    for other in others:
        bet(other, [])
    bet(ann, [3])
    ann.move("stand")


def test_every_wager_says_whom_its_sender_saw_in_the_box(server, client, new_phone):
    mei, ann = client.table("Mei", "Ann", rules="casino")
    backed_once(server, mei, ann)
    phone, sent = new_phone(reduced_motion="no-preference"), []
    phone.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text))))
    phone.sit_as(mei).tap("Repeat 10")
    phone.faces("ready")
    phone.tap("Change bet")
    for box in (4, 7):
        phone.choose_box(box)
        phone.add_chips(5)
    phone.tap("Bet 20")
    phone.faces("ready")
    bets = [{wager["box"]: wager.get("backs") for wager in each["bets"]} for each in sent if each["type"] == "bet"]
    assert bets == [{3: "Ann"}, {3: "Ann", 4: "", 7: ""}]


def test_repeat_never_backs_a_stranger(server, client, seated):
    mei, ann, bo = client.table("Mei", "Ann", "Bo", rules="casino")
    backed_once(server, mei, ann, bo)
    phone = seated(mei)
    expect(phone.button("Repeat 10")).to_be_visible()
    ann.do("leave")
    bo.do("claim_box", box=3)
    phone.tap("Next round")
    phone.sees("Your last bet cannot be repeated")
    expect(phone.button("Repeat")).to_have_count(0)


def test_a_repeat_that_changes_under_a_finger_is_not_bet(server, client, seated):
    mei, ann = client.table("Mei", "Ann", rules="casino")
    backed_once(server, mei, ann)
    phone = seated(mei)
    phone.tap("Change bet")
    phone.faces("betting")
    phone.as_soon_as("document.querySelector('.news')", "document.querySelector('[aria-keyshortcuts=R]').click()")
    ann.do("claim_box", box=7)
    phone.sees("Repeat has just changed")
    assert mei.look()["table"]["bets"] == []
    phone.tap("Repeat 10")
    assert bets_of(mei) == [("Mei", 7, 1000, 0)]


def test_no_repeat_is_offered_that_costs_more_than_i_have(server, client, seated):
    stack(server, ["T 7"], "T", "T")
    (mei,) = client.table("Mei", rules="casino", table={"starting_chips": 100})
    bet(mei, [4], 60)
    mei.move("stand")
    phone = seated(mei)
    phone.sees("You lost 60")
    expect(phone.button("Repeat 60")).to_have_count(0)
    phone.tap("Next round")
    phone.faces("betting")
    expect(phone.button("Repeat 60")).to_have_count(0)
