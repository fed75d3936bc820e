"""Four people on one tablet, and five phones that draw at once."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

DOWN = "a face-down card"
TABLET = {"viewport": {"width": 768, "height": 1024}, "has_touch": True, "is_mobile": True}


def face_up(phone):
    labels = phone.page.locator(".felt .card").evaluate_all("cards => cards.map(card => card.ariaLabel)")
    return [label for label in labels if label and label != DOWN]


@pytest.mark.both_hosts
def test_four_people_share_one_tablet(server, new_phone):
    tablet, views = new_phone(size=TABLET), []
    tablet.on_message(views.append)
    tablet.set_up("Mei", "rules=xidach")
    tablet.tap("Invite")
    if tablet.on_site:
        tablet.sees("everyone plays on this phone")
    else:
        tablet.tap("Someone has no phone?")
    for name in ("Po Po", "Bo", "Cy"):
        tablet.sheet.get_by_label("Their name").fill(name)
        tablet.tap("Add")
        expect(tablet.sheet.get_by_label("Their name")).to_have_value("")
    tablet.tap("Close")

    server.stack("TH 2C 9D TS 7S 3D TD 8S 2H 4H 5H")
    tablet.faces("banking")
    tablet.tap("Ready")
    for name in ("Po Po", "Bo", "Cy"):
        expect(tablet.page.locator('.seat-tabs [aria-pressed="true"]')).to_have_text(name)
        tablet.sees(f"{name}: Place your bet")
        tablet.bet(10)

    def take_the_tablet(name, *cards):
        tablet.sees(f"Pass it to {name}")
        assert face_up(tablet) == already_shown
        tablet.tap(f"I am {name}. Show my cards")
        tablet.faces("moves")
        assert sorted(face_up(tablet)) == sorted([*cards, *already_shown])

    already_shown = []
    take_the_tablet("Po Po", "10 of hearts", "7 of spades")
    tablet.tap("Stand")
    take_the_tablet("Bo", "2 of clubs", "3 of diamonds")
    tablet.hit(3)
    # The fifth card ends Bo's turn, and he still gets to see it.
    expect(tablet.button("Hide my cards")).to_be_visible()
    assert "5 of hearts" in face_up(tablet)
    tablet.tap("Hide my cards")
    take_the_tablet("Cy", "9 of diamonds", "10 of diamonds")
    tablet.page.reload()
    take_the_tablet("Cy", "9 of diamonds", "10 of diamonds")
    tablet.tap("Stand")
    take_the_tablet("Mei", "10 of spades", "8 of spades")
    tablet.tap("Stand")
    # The bank has passed, and the tablet with it, so "You lost" would mislead Mei, who still holds it.
    tablet.sees("Po Po lost 10")
    tablet.tap("Ledger")
    expect(tablet.sheet.locator(".standings button > b")).to_have_text(["+10", "+10", "−10", "−10"])

    rounds = [view["round"] for view in views if view["type"] == "view" and view["table"]["phase"] == "playing"]
    assert {sum(bool(hand["total"]) for hand in [*each["players"], each["banker"]]) for each in rounds} == {0, 1}


def test_five_phones_draw_at_once(server, new_phone):
    mei = new_phone().set_up("Mei", "rules=xidach&table.drawing=together")
    players = ann, bo, cy, di = [new_phone().join(mei.code, name) for name in ("Ann", "Bo", "Cy", "Di")]
    server.stack("TH 9C TC 9S TS 2S 3D 7D 9H 8S 7H KD")
    mei.take_bank()
    for phone in players:
        phone.bet(10)
    for phone in players:
        phone.faces("moves")
    mei.sees("Waiting for 4")

    bo.hit(1)
    ann.hit(1)
    assert (bo.cards(".me")[2], ann.cards(".me")[2]) == ("7 of hearts", "king of diamonds")
    for phone in (di, ann, cy):
        phone.tap("Stand")
    mei.sees("Bo's turn")
    assert mei.cards('[aria-label="Ann"]') == mei.cards('[aria-label="Bo"]') == [DOWN] * 3
    bo.tap("Stand")
    mei.tap("Stand")
    ann.sees("You lost 10")
    bo.sees("You won 10")
    mei.sees("You won 10")


def test_on_a_shared_phone_the_tabs_follow_the_turn_and_each_person_sees_their_result(server, client, new_phone):
    server.stack("TH TC TD 9C 9S 7S 8D 9D")
    (mei,) = client.table("Mei", rules="xidach", table={"bank_rounds": 0})
    names = ["Bartholomew Oyelaran", "Nguyễn Thị Phương Vy", "Cy"]
    for name in names:
        mei.do("add_person", name=name, holder="Mei")
    mei.do("bank_ready", round=1)
    for name in names:
        mei.do("bet", round=1, bets=[{"stake": 1000}], seat=name)
    phone = new_phone().sit_as(mei)
    for name in (*names, "Mei"):
        phone.tap(f"I am {name}. Show my cards")
        expect(phone.page.locator('.seat-tabs [aria-pressed="true"]')).to_be_in_viewport(ratio=0.99)
        phone.tap("Stand")
    phone.sees("Bartholomew Oyelaran won 10")
    phone.tap("Change bet")
    phone.bet(5)
    phone.sees("Nguyễn Thị Phương Vy lost 10")


def test_renaming_a_guest_on_my_phone_leaves_my_remembered_name(new_phone):
    phone = new_phone().set_up("Mei", "rules=casino")
    phone.tap("Invite", "Someone has no phone?")
    phone.sheet.get_by_label("Their name").fill("Bo")
    phone.tap("Add", "Close", "Bo")
    expect(phone.page.locator('.seat-tabs [aria-pressed="true"]')).to_have_text("Bo")
    phone.tap("Menu")
    phone.sheet.get_by_role("button", name=re.compile("^Bo.*name")).click()
    phone.sheet.get_by_role("textbox").fill("Bob")
    phone.page.keyboard.press("Enter")
    phone.sheet.wait_for(state="detached")
    expect(phone.open("/new").page.get_by_placeholder("Your name")).to_have_value("Mei")
