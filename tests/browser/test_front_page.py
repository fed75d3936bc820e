"""The owner's front page after a restart."""

import pytest
from playwright.sync_api import expect


@pytest.mark.own_server
def test_after_a_restart_the_owner_lets_phones_in_from_the_front_page(server, client, new_phone, audit):
    owner, guest = new_phone(painted=True), new_phone()
    client.table("Solo", bots=2)
    owner.open(f"/#key={server.key}").page.wait_for_load_state("networkidle")
    expect(owner.button("Let them in")).to_have_count(0)

    mei, _ = client.table("Mei", "Ann")
    guest.sit_as(mei).open().sees("Your tables")
    server.restart()
    guest.open().sees("Your tables")
    expect(guest.button("Let them in")).to_have_count(0)

    expect(owner.open().button("Let them in")).to_be_in_viewport()
    audit(owner, "front page with phones shut out")
    owner.tap("Let them in")
    expect(owner.button("Let them in")).to_have_count(0)
    assert client.http.get("/api/invite", headers=client.owner).json()["open"]
