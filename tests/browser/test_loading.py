"""The parts of the page that load when they are opened."""

import gzip
import re

import pytest
from playwright.sync_api import expect

LATE = re.compile("/(score|counting|practice)[/.-]")


def test_a_guest_loads_under_400_kb_and_neither_the_score_keeper_nor_counting(client, new_phone):
    (mei,) = client.table("Mei")
    guest = new_phone()
    requests = guest.note_requests()
    guest.join(mei.code, "Ann")
    assert not list(filter(LATE.search, requests))
    files = {url.removeprefix(guest.origin) for url in requests}
    assert sum(len(gzip.compress(client.http.get(path).content)) for path in files) < 400_000


@pytest.mark.parametrize("lost", ["score/entry.js", "score.css"])
def test_a_part_that_fails_to_load_says_so_and_is_tried_again(new_phone, lost):
    phone = new_phone().open("/new?rules=banluck&table.cards=real")
    phone.page.route(f"**/{lost}", lambda route: route.abort(), times=1)
    phone.page.get_by_placeholder("Your name").fill("Mei")
    phone.tap("Open the table")
    phone.sees("This part of the page did not load.")
    expect(phone.page.locator(".score")).to_have_count(0)
    phone.errors.clear()
    phone.tap("Try again")
    expect(phone.page.locator(".score")).to_have_css("display", "flex")
