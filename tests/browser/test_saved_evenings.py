"""Saving an evening as a file, and opening it."""

import pytest
from playwright.sync_api import expect

from tests.support.evenings import SAMPLE, choose_file, open_evening, saved_by
from tests.support.site import Site
from tests.support.table_party import Party, saved_file

# A server knows an evening that it has opened before.
pytestmark = [pytest.mark.own_server, pytest.mark.slow]

OPEN = "Open a saved evening"


@pytest.mark.both_hosts
def test_a_file_shows_what_it_holds_and_counts_once(new_phone, audit):
    me = new_phone().open()
    choose_file(me, OPEN, SAMPLE)
    expect(me.sheet).to_contain_text("Real cards · 2 rounds · Finished")
    expect(me.sheet.locator(".picks button")).to_contain_text(["Mei+4", "Bảo−16", "奶奶+12"])
    audit(me, "opening an evening")
    me.tap("I am someone else")
    me.sheet.get_by_role("textbox").fill("Di")
    me.page.keyboard.press("Enter")
    me.button("Reopen the table").wait_for()
    code = me.code
    choose_file(me.open(), OPEN, SAMPLE)
    me.sees("This evening is here already")
    me.button("Reopen the table").wait_for()
    assert me.code == code
    expect(me.open().page.locator(".past .code")).to_have_text([code])


@pytest.mark.both_hosts
def test_a_bad_file_is_refused_by_its_cause(new_phone, tmp_path):
    me, video = new_phone().open(), tmp_path / "video.mp4"
    video.write_bytes(bytes(8 * 1024**2 + 1))
    for data, cause in (
        (video, "at most 8 MB"),
        (b"entry,time", "not a saved evening"),
        (SAMPLE[:500], "cut short"),
        (SAMPLE.replace(b'"format":', b'"format":9', 1), "newer twentyone"),
    ):
        choose_file(me, OPEN, data)
        me.sees(cause)
        expect(me.sheet).to_have_count(0)
    me.errors[:] = [error for error in me.errors if "400" not in error]


@pytest.mark.both_hosts
def test_a_dealt_evening_carries_on_with_everyone_on_one_phone(new_phone):
    party = Party("casino", "Mei Bo", "T T T 9 9 T")
    party.play_round()
    bo = new_phone().open()
    choose_file(bo, OPEN, saved_file(party))
    bo.sheet.get_by_role("switch", name="Everyone plays on this device").check()
    bo.sheet.get_by_role("button", name="Bo").click()
    bo.faces("betting")
    expect(bo.page.locator(".seat-tabs button")).to_contain_text(["Mei", "Bo"])


def test_a_seat_without_a_device_is_claimed_or_taken_on_to_the_hosts(new_phone):
    mei = open_evening(new_phone(), "Mei", saved_file(Party("casino", "Mei Bo Cy")))
    bo = new_phone().open(f"/t/{mei.code}")
    bo.tap("I already have a seat here")
    bo.sheet.get_by_role("button", name="Bo").click()
    mei.tap("Approve")
    bo.faces("betting")
    mei.tap("Menu", "Share a phone or tablet")
    cy = mei.sheet.get_by_role("combobox", name="Cy")
    expect(cy.locator("option:checked")).to_have_text("No device yet")
    cy.select_option("Mei")
    expect(mei.page.locator(".seat-tabs button")).to_contain_text(["Mei", "Cy"])


def enter_round(phone, number):
    phone.page.get_by_role("button", name="Beats all").click()
    phone.page.get_by_role("button", name=f"Save round {number}").click()
    phone.sees(f"Save round {number + 1}")


def test_an_evening_goes_from_the_app_to_the_server_and_back(new_phone, built_site):
    with Site(built_site, speed=4) as site:
        app = open_evening(new_phone(origin=site.origin), "Mei")
        app.tap("Reopen the table")
        enter_round(app, 3)
        code = app.code
        app.tap("Menu")
        laptop = open_evening(new_phone(), "Bảo", saved_by(app, "Save the evening"))
        enter_round(laptop, 4)
        laptop.tap("Menu")
        open_evening(app, "Mei", saved_by(laptop, "Save the evening"))
        app.sees("Save round 5")
        assert app.code == code
        for phone in (app, laptop):
            expect(phone.page.locator(".score-standings b")).to_have_text(["+12", "+8", "−20"])
