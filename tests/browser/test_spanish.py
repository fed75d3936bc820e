"""Pontoon on the page: a bonus as everyone sees it, and a rescue."""

import pytest
from playwright.sync_api import expect

from tests.support.boxes import SMALL_PHONE, bet, play, stack
from tests.support.browser import DESKTOP

pytestmark = pytest.mark.slow


@pytest.fixture
def table(client, guest, new_phone):
    """Mei plays box 4 and Bo backs it, each on a phone, with a TV."""

    def seat():
        (mei,) = client.table("Mei", rules="pontoon")
        bo = guest(mei.code, "Bo")
        screens = [new_phone(size=SMALL_PHONE).sit_as(person) for person in (mei, bo)]
        tv = new_phone(size=DESKTOP).open(f"/t/{mei.code}/screen")
        tv.dock.wait_for()
        bet(mei, [4])
        bet(bo, [4], stake=4)
        return mei, bo, *screens, tv

    return seat


def test_everyone_sees_a_suited_bonus_and_what_it_paid(server, table, audit):
    stack(server, ["6H 8H"], "9", "7H")
    _, _, player, backer, tv = table()
    expect(tv.page.locator(".bar h1")).to_contain_text("Pontoon")
    player.faces("moves")
    player.tap("Hit")
    for screen in (tv, backer, player):
        expect(screen.page.locator(".celebration")).to_contain_text("Suited 6-7-8Bonus: 2 to 1Mei +20 · Bo +8")
    for screen in (tv, backer, player):
        expect(screen.page.locator(".box .total")).to_have_text("Suited 6-7-8")
        expect(screen.page.locator(".box .gain")).to_have_text(["+20", "+8"])
    backer.sees("Suited 6-7-8 pays a bonus of 2 to 1")
    audit(backer, "a bonus")


def test_a_player_rescues_and_the_backer_plays_on(server, table):
    stack(server, ["6 5"], "9", "2 7 K")
    mei, bo, player, backer, tv = table()
    play(mei, "double")
    play(bo, "double")
    player.sees("Rescue your double?")
    player.sees("hard 13, against the dealer's 9")
    player.faces("moves")
    player.page.keyboard.press("r")
    tv.sees("Mei rescues the double")
    player.sees("Rescued: the double comes back, and the first stake is lost")
    backer.sees("Rescue your double?")
    expect(backer.page.locator(".box .gain")).to_have_text(["−10"])
    expect(backer.page.locator(".given-up")).to_have_count(0)
    expect(backer.button("Rescue")).to_be_visible()
    backer.faces("moves")
    backer.tap("Stand")
    backer.sees("You won 8")
    player.sees("You lost 10")
    expect(tv.page.locator(".box .gain")).to_have_text(["−10", "+8"])


def test_the_front_page_leads_to_the_lesson(new_phone):
    phone = new_phone().open()
    phone.page.get_by_role("button", name="Lesson: Pontoon and Spanish 21").click()
    phone.give_name("Mei")
    phone.sees("Pontoon is blackjack without the 10s")
    phone.faces("betting")
    phone.bet(5)
    phone.sees("In blackjack you stand on 13 against a 3")
