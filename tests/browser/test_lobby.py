"""Setting a table up, and finding it."""

import json

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

import twentyone
from twentyone.text import catalogue


def test_a_friend_joins_by_code_and_names_stay_text(new_phone):
    name = "<b>Mei</b>"
    host = new_phone().set_up(name)
    friend = new_phone().open()
    friend.page.get_by_placeholder("Table code").fill(f" {host.code.lower()} ")
    friend.tap("Join")
    friend.dock.get_by_placeholder("Your name").fill(name)
    friend.tap("Sit down", "No, I am someone else")
    expect(host.page.locator(".plate b")).to_have_text([f"{name} 2", name])
    friend.page.locator(".place.me").wait_for()
    friend.open()
    expect(friend.page.locator(".past")).to_contain_text(host.code)


@pytest.mark.slow
def test_a_wrong_code_says_so(new_phone):
    new_phone().open("/t/BBBBB").sees("No table has the code BBBBB")


@pytest.mark.slow
@pytest.mark.both_hosts
def test_house_rules_reach_the_rules_card_and_come_back_from_a_file_and_a_link(new_phone):
    host = new_phone().open("/new")
    host.page.get_by_placeholder("Your name").fill("Mei")
    host.page.get_by_text("Singapore Ban-Luck").click()
    host.page.get_by_text("House rules").click()
    host.page.get_by_role("spinbutton", name="7-7-7 pays").fill("21")
    host.tap("Open the table", "Rules")
    host.sees("A player wins ×21, the banker ×21")
    with host.page.expect_download() as saved:
        host.tap("Save as a file")
    assert saved.value.url.startswith("blob:" if host.on_site else f"{host.origin}/api/")
    assert saved.value.suggested_filename == "house-rules.toml"
    assert twentyone.load_rules(saved.value.path()) == twentyone.load_rules("singapore", triple_seven_pays=21)
    host.tap("Get a link")
    link = host.sheet.get_by_role("textbox").input_value()

    by_link, by_file = new_phone().open(link.removeprefix(host.origin)), new_phone().open("/new")
    by_file.page.locator("input[type=file]").set_input_files(saved.value.path())
    for phone in (by_link, by_file):
        phone.sees("1 changed")
        expect(phone.page.get_by_role("radio", name="Singapore Ban-Luck")).to_be_checked()


@pytest.mark.slow
def test_everyone_sees_what_the_host_changed(new_phone):
    host = new_phone().set_up("Mei")
    friend = new_phone().join(host.code, "Ann")
    host.tap("Menu", "Change the rules")
    host.page.get_by_role("spinbutton", name="Highest bet").fill("20")
    host.tap("Use these rules")
    friend.sees("Highest bet: 100 → 20")


@pytest.mark.slow
@pytest.mark.own_server
def test_invite_shows_a_qr_code_and_leaves_no_key_in_the_address_bar(server, new_phone):
    owner = new_phone().open(f"/#key={server.key}")
    owner.sees("Play with friends")
    assert server.key not in owner.page.url
    owner.set_up("Mei").tap("Invite")
    expect(owner.sheet.get_by_role("textbox")).to_have_value(f"{owner.origin}/t/{owner.code}")
    expect(owner.sheet.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)


@pytest.mark.slow
@pytest.mark.own_server
def test_invite_offers_the_laptops_own_name_after_its_addresses(server, new_phone):
    owner = new_phone().open(f"/#key={server.key}")
    invite = {"open": True, "urls": ["http://192.168.1.9:2121"], "name_url": "http://meis-laptop.local:2121"}
    owner.page.route("**/api/invite", lambda route: route.fulfill(json={**invite, "public_urls": [], "system": "mac"}))
    owner.page.route("**/api/qr.svg?*", lambda route: route.fulfill(status=204))
    owner.set_up("Mei").tap("Invite")
    expect(owner.sheet.locator(".toggle")).to_have_text(["party.test", "192.168.1.9", "meis-laptop.local"])
    owner.tap("meis-laptop.local")
    expect(owner.sheet.get_by_role("textbox")).to_have_value(f"http://meis-laptop.local:2121/t/{owner.code}")


def number(phone, name):
    return phone.page.get_by_role("spinbutton", name=name)


def sent_to_open(phone, route="tables"):
    return phone.page.expect_request(lambda request: request.method == "POST" and request.url.endswith(f"/api/{route}"))


@pytest.mark.slow
def test_set_up_opens_no_table_on_enter_and_refuses_a_bad_value_by_name(new_phone):
    host = new_phone().open("/new")
    alert, requests = host.page.get_by_role("alert"), host.note_requests()
    host.tap("Open the table")
    expect(alert).to_have_text("Fill in “Your name”")
    host.page.keyboard.type("Mei\n")
    number(host, "Highest bet").press("Enter")
    host.page.get_by_text("House rules").click()
    assert host.clipped_numbers() == []
    for text, problem in (("", "Fill in “7-7-7 pays”"), ("22", "“7-7-7 pays” must be a whole number from 0 to 21")):
        number(host, "7-7-7 pays").fill(text)
        host.page.get_by_text("House rules").click()
        host.tap("Open the table")
        expect(alert).to_have_text(problem)
        expect(number(host, "7-7-7 pays")).to_be_focused()
    assert not [url for url in requests if url.endswith("/api/tables")]


@pytest.mark.slow
def test_set_up_keeps_what_was_typed_and_offers_no_more_bots_than_seats(new_phone):
    host = new_phone().open("/new")
    number(host, "Bots").fill("15")
    number(host, "Highest bet").fill("40")
    host.page.get_by_text("House rules").click()
    number(host, "7-7-7 pays").fill("9")
    host.page.locator('.preset[data-game="casino"]').first.click()
    host.tap("Front page", "Real cards", "Front page", "On the phones")
    host.page.reload()
    host.page.get_by_text("Singapore Ban-Luck").click()
    host.page.get_by_text("House rules").click()
    for name, value in (("Bots", "9"), ("Highest bet", "40"), ("7-7-7 pays", "9")):
        expect(number(host, name)).to_have_value(value)
    number(host, "Decks").fill("2")
    expect(number(host, "Bots")).to_have_value("15")


@pytest.mark.slow
def test_one_tap_asks_for_a_name_and_the_table_speaks_the_phones_language(new_phone):
    me = new_phone(locale="vi").open()
    me.page.locator('.game-tile[data-game="banluck"]').click()
    with sent_to_open(me) as sent:
        me.give_name("Lan")
    assert sent.value.post_data_json["name"] == "Lan"
    assert sent.value.post_data_json["table"] == {"bot_names": "vi"}
    with sent_to_open(me.open(), "lessons") as sent:
        me.page.locator(".learn button").nth(1).click()
    assert sent.value.post_data_json["language"] == "vi"


@pytest.mark.slow
def test_a_link_works_where_the_code_goes(new_phone):
    host = new_phone().set_up("Mei")
    code = host.code
    host.open().page.get_by_placeholder("Table code").fill(f"Come and play! {host.origin}/t/{code}?fbclid=1")
    host.tap("Join")
    expect(host.page).to_have_url(f"{host.origin}/t/{code}")


@pytest.mark.slow
def test_ban_lucks_own_settings_stay_out_of_links_and_of_blackjack(new_phone):
    host = new_phone().open("/new")
    host.page.get_by_placeholder("Your name").fill("Mei")
    host.page.get_by_role("combobox", name="Players draw").select_option("All at once")
    host.page.get_by_role("switch", name="One banker all night").click()
    with sent_to_open(host) as sent:
        host.tap("Open the table")
    chosen = {"drawing": "together", "bank_rounds": 0, "bot_names": "en"}
    assert sent.value.post_data_json["table"] == chosen
    host.tap("Menu", "Change the rules", "Get a link")
    link = f"{host.origin}/new?rules=banluck&table.bank_rounds=0&table.drawing=together"
    expect(host.sheet.get_by_role("textbox", name="Get a link")).to_have_value(link)
    host.page.locator('.preset[data-game="casino"]').first.click()
    host.tap("Use these rules")
    host.page.locator('.table-page[data-game="casino"]').wait_for()


@pytest.mark.slow
def test_the_host_of_six_is_offered_drawing_at_once(server, new_phone):
    host = new_phone().set_up("Mei")
    for name in ("Ann", "Bo", "Cy", "Di", "Ed"):
        expect(host.button("All at once")).to_have_count(0)
        with connect(f"ws://127.0.0.1:{server.port}/api/tables/{host.code}/socket", proxy=None) as socket:
            socket.send(json.dumps({"type": "hello", "token": name * 16}))
            socket.send(json.dumps({"type": "join", "id": "1", "name": name}))
            host.sees(f"{name} joined the table")
    host.tap("All at once")
    host.sees("Players draw: In turn → All at once")
    expect(host.button("All at once")).to_have_count(0)


@pytest.mark.slow
def test_a_table_that_waits_for_no_banker_stays_so_through_a_link_a_file_and_a_change_of_rules(new_phone, guest):
    def switch(phone):
        return phone.page.get_by_role("switch", name="Wait for a new banker")

    host = new_phone().open("/new")
    expect(switch(host)).to_be_checked()
    switch(host).uncheck()
    host.tap("Get a link")
    link = host.page.get_by_role("textbox", name="Get a link").input_value().removeprefix(host.origin)
    with host.page.expect_download() as saved:
        host.tap("Save as a file")
    by_file = new_phone().open("/new")
    by_file.page.locator("input[type=file]").set_input_files(saved.value.path())
    expect(switch(by_file)).not_to_be_checked()

    by_link = new_phone().set_up("Mei", link.removeprefix("/new?"))
    ann = guest(by_link.code, "Ann")
    assert ann.look()["table"]["bank"]["ready"]
    by_link.tap("Menu", "Change the rules")
    number(by_link, "Highest bet").fill("20")
    by_link.tap("Use these rules")
    table = ann.until(lambda view: view["table"]["limits"]["most"] == 2000)["table"]
    assert table["setup"]["table"]["wait_for_banker"] is False


@pytest.mark.parametrize(
    ("query", "settings"),
    [
        ("rules=banluck", ["starting_chips", "max_bet", "bank_rounds", "wait_for_banker", "drawing", "bot_strength"]),
        ("rules=banluck&table.cards=real", ["starting_chips", "bank_rounds"]),
        ("rules=casino", ["starting_chips", "max_bet", "turn_clock", "penetration"]),
    ],
)
def test_settings_come_as_chips_then_the_bank_then_dealing_and_bots(new_phone, query, settings):
    phone, names = new_phone().open(f"/new?{query}"), [catalogue("en")[f"option.{name}.name"] for name in settings]
    expect(phone.page.locator("section.panel .setting b")).to_contain_text(names)


@pytest.mark.slow
def test_tab_never_leaves_the_focus_under_the_button_that_opens_the_table(new_phone):
    host = new_phone().open("/new?rules=banluck")
    number(host, "Highest bet").wait_for()
    covered = """() => {
        const [field, bar] = [document.activeElement, document.querySelector(".submit")];
        return bar.contains(field) ? "end" : field.getBoundingClientRect().bottom > bar.getBoundingClientRect().top;
    }"""
    host.page.get_by_placeholder("Your name").focus()
    found = []
    while "end" not in found:
        host.page.keyboard.press("Tab")
        found.append(host.page.evaluate(covered))
    assert len(found) > 10
    assert True not in found
