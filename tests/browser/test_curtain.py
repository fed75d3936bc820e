"""On a shared device, cards show only to whoever asked for them, and each command is for the person whom it names."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import HIDE

pytestmark = pytest.mark.slow

POS_CARDS = ["10 of hearts", "7 of spades"]


@pytest.fixture
def table(server, client):
    """Ann banks. Po is to move and Bo is next, both on the device of Mei, who hosts and has passed."""
    server.stack("TH 9C TS 7S 9D 8S")
    ann, mei = client.table("Ann", "Mei", rules="xidach", table={"bank_rounds": 0})
    ann.do("pass_host", name="Mei")
    for name in ("Po", "Bo"):
        mei.do("add_person", name=name, holder="Mei")
    ann.do("bank_ready", round=1)
    for name, bets in (("Mei", []), ("Po", [{"stake": 1000}]), ("Bo", [{"stake": 1000}])):
        mei.do("bet", round=1, bets=bets, seat=name)
    return ann, mei


def tab(phone, name):
    return phone.page.locator(".seat-tabs").get_by_role("button", name=name)


def expect_no_cards(phone):
    """Not even out of sight, or for a screen reader."""
    expect(phone.page.locator('.card[aria-label*=" of "]')).to_have_count(0)
    expect(phone.page.locator('.unseen[aria-live="polite"]')).not_to_contain_text(" of ")


def statuses(person):
    return {seat["name"]: seat["status"] for seat in person.look()["table"]["seats"]}


@pytest.mark.parametrize(
    ("name", "hide"),
    [
        pytest.param("Po", lambda phone: tab(phone, "Bo").click(), id="next tab"),
        pytest.param("Po", lambda phone: phone.page.evaluate(HIDE, True), id="sleep"),
        pytest.param("Bo", lambda phone: phone.tap("Hide my cards"), id="button"),
    ],
)
def test_the_curtain_falls_with_the_server_gone(server, table, new_phone, name, hide):
    tablet = new_phone().sit_as(table[1])
    tab(tablet, name).click()
    tablet.tap(f"I am {name}. Show my cards")
    expect(tablet.page.locator(".me .total")).to_be_visible()
    server.kill()
    tablet.sees("Reconnecting")
    hide(tablet)
    tablet.sees("Pass it to")
    expect_no_cards(tablet)

    server.start()
    tablet.page.evaluate(HIDE, False)
    expect(tablet.page.get_by_text("Reconnecting")).to_have_count(0)
    expect_no_cards(tablet)
    tab(tablet, "Po").click()
    tablet.tap("I am Po. Show my cards")
    tablet.faces("moves")
    assert tablet.cards(".me") == POS_CARDS
    tablet.forget_lost_connections()


def test_cards_that_another_page_asked_for_stay_behind_this_ones_curtain(table, new_phone):
    _, mei = table
    tablet = new_phone().sit_as(mei)
    tablet.sees("Pass it to Po")
    mei.do("show_seat", name="Bo")
    mei.do("set_pace", pace="quick")
    tablet.sees("Normal → Quick")
    expect_no_cards(tablet)


@pytest.mark.parametrize("how", ["leave", pytest.param("remove", marks=pytest.mark.slow)])
def test_the_last_person_on_a_device_keeps_the_curtain_until_the_round_ends(server, client, new_phone, how):
    server.stack("9C TH TS 9D 7S 8S")
    ann, bo = client.table("Ann", "Bo", rules="xidach", table={"bank_rounds": 0})
    ann.do("add_person", name="Po", holder="Bo")
    ann.do("bank_ready", round=1)
    for name in ("Bo", "Po"):
        bo.do("bet", round=1, bets=[{"stake": 1000}], seat=name)
    tablet = new_phone().sit_as(bo)
    tablet.tap("I am Bo. Show my cards")
    tablet.faces("moves")
    if how == "leave":
        tablet.tap("Menu", "Bo: Leave the table", "Bo: Leave the table? Tap again")
    else:
        ann.do("remove", name="Bo")
    tablet.sees("Pass it to Po")
    expect_no_cards(tablet)
    tablet.tap("I am Po. Show my cards")
    tablet.faces("moves")
    assert tablet.cards(".me") == POS_CARDS
    tablet.tap("Stand")
    ann.until(lambda view: view["you"]["decision"])
    ann.move("stand")
    tablet.sees("You lost 10")
    expect(tablet.page.locator(".seat-tabs")).to_have_count(0)


def test_the_menu_names_and_acts_for_the_person_whom_the_curtain_asks_for(table, new_phone):
    ann, mei = table
    tablet = new_phone().sit_as(mei)
    tablet.sees("Pass it to Po")
    tablet.tap("Menu", "Po: Sit out")
    tablet.sees("Po sits out")
    tab(tablet, "Bo").click()
    tablet.tap("Menu", "Bo: Leave the table", "Bo: Leave the table? Tap again")
    tablet.sees("Bo left the table")
    assert statuses(ann) == {"Ann": "playing", "Mei": "playing", "Po": "sitting_out", "Bo": "left"}


def test_an_open_menu_keeps_to_its_person_when_the_turn_moves_on(client, new_phone):
    ann, mei = client.table("Ann", "Mei")
    ann.do("add_person", name="Po", holder="Mei")
    tablet = new_phone().sit_as(mei)
    tablet.sees("Mei: Place your bet")
    tablet.tap("Menu", "Mei: Change my name")
    mei.do("bet", round=1, bets=[], seat="Mei")
    expect(tablet.dock).to_contain_text("Po: Place your bet")
    tablet.sheet.get_by_label("Your name").fill("Mei Ling")
    tablet.tap("Change my name")
    tablet.sees("Mei is now called Mei Ling")


def test_a_countdown_on_anyone_here_is_shown_by_name_and_can_be_answered(table, new_phone):
    ann, mei = table
    tablet = new_phone().sit_as(mei)
    tablet.sees("Pass it to Po")
    mei.do("stand_in", name="Po")
    expect(tablet.page.locator(".banner")).to_contain_text("Po: Are you there?")
    tablet.tap("I'm here")
    expect(tablet.page.locator(".banner")).to_have_count(0)
    assert ann.look()["table"]["waiting"] == ["Po"]


def test_an_evening_that_was_ended_from_a_guests_tab_can_be_reopened(client, new_phone):
    (mei,) = client.table("Mei")
    mei.do("add_person", name="Po", holder="Mei")
    phone = new_phone().sit_as(mei)
    phone.faces("banking")
    tab(phone, "Po").click()
    phone.faces("betting")
    phone.tap("Menu", "End the evening", "End the evening? Tap again")
    phone.page.locator(".closing").wait_for()
    phone.page.reload()
    phone.tap("Reopen the table")
    phone.dock.wait_for()
