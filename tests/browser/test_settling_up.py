"""The closing sheet in money: ticking transfers off, sharing it, and starting again."""

import re
import struct

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP
from tests.support.evenings import open_evening

# A server knows an evening that it has opened before.
pytestmark = [pytest.mark.own_server, pytest.mark.slow]

# As on plain http, whatever the test's own address allows.
NO_SHARING = (
    "delete Navigator.prototype.share; delete Navigator.prototype.canShare; delete Navigator.prototype.clipboard"
)
SHARING = """
    window.shared = [];
    navigator.canShare = () => true;
    navigator.share = async ({ text, files }) => {
        if (window.failure) throw new DOMException("", window.failure);
        shared.push(text ?? files[0].type);
    };
"""


def transfer(phone, words):
    return phone.page.get_by_role("checkbox", name=words)


@pytest.mark.both_hosts
def test_transfers_are_shown_in_money_and_stay_ticked(new_phone, audit):
    mei = open_evening(new_phone(), "Mei")
    expect(transfer(mei, "Bảo gives 奶奶 $6.00")).to_be_checked()
    mei.tap("Change")
    mei.page.get_by_label("Value of one chip").fill("1000")
    mei.page.get_by_label("Currency").fill("đ")
    audit(mei, "a chip's value")
    transfer(mei, "Bảo gives 奶奶").click()
    expect(transfer(mei, "Bảo gives 奶奶")).not_to_be_checked()
    mei.tap("Set")
    expect(mei.page.locator(".standings button > b")).to_contain_text(["+12,000đ", "+4,000đ", "−16,000đ"])
    transfer(mei, "Bảo gives Mei 4,000đ").click()
    expect(transfer(mei, "Bảo gives Mei")).to_be_checked()
    mei.page.reload()
    expect(transfer(mei, "Bảo gives Mei")).to_be_checked()
    transfer(mei, "Bảo gives 奶奶 12,000đ").click()
    mei.sees("Everyone is square")


def test_the_tv_follows_the_ticks_and_offers_none(new_phone):
    mei = open_evening(new_phone(), "Mei")
    tv = new_phone(size=DESKTOP).open(f"/t/{mei.code}/screen")
    expect(tv.page.locator(".transfers .paid")).to_have_count(1)
    transfer(mei, "Bảo gives Mei").click()
    expect(tv.page.locator(".transfers .paid")).to_have_count(2)
    tv.sees("1 chip = $0.50")
    expect(tv.page.get_by_role("checkbox")).to_have_count(0)


@pytest.mark.both_hosts
def test_the_sheet_is_saved_as_a_picture_and_copied_as_text_without_the_browsers_sharing(new_phone, audit):
    mei = new_phone()
    mei.page.add_init_script(NO_SHARING)
    open_evening(mei, "Mei").tap("Share this sheet")
    with mei.page.expect_download() as saving:
        mei.tap("Save the picture")
    picture = saving.value.path().read_bytes()
    assert (saving.value.suggested_filename, picture[1:4]) == (f"twentyone-{mei.code}.png", b"PNG")
    assert struct.unpack(">I", picture[16:20]) == (
        mei.page.locator(".shared-sheet img").evaluate("i => i.naturalWidth"),
    )
    expect(mei.page.get_by_role("button", name="Share the")).to_have_count(0)
    audit(mei, "sharing the sheet")

    mei.tap("Copy the text", "Change")
    mei.page.evaluate("addEventListener('paste', (event) => { window.pasted = event.clipboardData.getData('text') })")
    mei.page.get_by_label("Currency").press("ControlOrMeta+v")
    title, details, *lines = mei.page.evaluate("pasted").splitlines()
    assert re.fullmatch(r"\w+ \d+, \d{4} · 2 rounds · 1 chip = \$0.50", details)
    assert [title, *filter(None, lines)] == [
        *("Classic Ban-Luck", "1. 奶奶  +$6.00", "2. Mei  +$2.00", "3. Bảo  −$8.00"),
        *("To square up", "✓ Bảo gives 奶奶 $6.00 (Paid)", "• Bảo gives Mei $2.00"),
    ]


def test_a_phone_that_can_share_does_and_saves_the_picture_if_that_fails(new_phone):
    mei = new_phone()
    mei.page.add_init_script(SHARING)
    open_evening(mei, "Mei").tap("Share this sheet", "Share the picture", "Share the text")
    kind, text = mei.page.evaluate("shared")
    assert (kind, text.splitlines()[-1]) == ("image/png", "• Bảo gives Mei $2.00")
    mei.page.evaluate("window.failure = 'NotAllowedError'")
    with mei.page.expect_download():
        mei.tap("Share the picture")


@pytest.mark.both_hosts
def test_one_tap_starts_a_new_evening_with_the_last_people(new_phone):
    mei = open_evening(new_phone(), "Mei")
    codes = {mei.code}
    for way_there in (lambda: None, lambda: mei.open().sees("Mei, Bảo, 奶奶")):
        way_there()
        mei.page.get_by_role("button", name="New evening, same people").click()
        for name in ("Bảo", "奶奶"):
            mei.page.get_by_role("group", name=name, exact=True).wait_for()
        mei.sees("Save round 1")
        codes.add(mei.code)
    assert len(codes) == 3
