"""What only the static site has: use with no network, updates, one tab, and notices. The files are served as built."""

import gzip
import json
import re
import shutil
import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import SOLVING
from tests.support.site import FOLDER, Site

pytestmark = pytest.mark.slow

KEPT = "Ready for use with no network"
ELSEWHERE = "Your tables are open in another tab"
LIVE_DOCK = ".dock:not([aria-disabled])"
IPHONE = "Object.defineProperty(navigator, 'standalone', { value: %s })"
WAITING_UPDATE = "async () => !!(await caches.match('.next'))"


@pytest.fixture
def server(built_site):
    with Site(built_site, folders=(FOLDER, "/other/")) as site:
        yield site


def press_until(phone, done, *labels):
    """The site as built cannot be stacked, so press whichever of these buttons is on offer until `done` shows."""
    buttons = phone.page.locator(f"{LIVE_DOCK} button:enabled:not([aria-disabled=true])")
    offered, deadline = buttons.filter(has_text=re.compile("|".join(labels))), time.monotonic() + phone.patience / 1000
    while not done.count():
        assert time.monotonic() < deadline
        offered.evaluate_all("buttons => buttons.at(-1)?.click()")
        phone.page.wait_for_timeout(500)


def deal_until_my_move(phone):
    """A deal may be over at once, or ask about insurance first."""
    phone.bet(10)
    press_until(phone, phone.page.locator(f"{LIVE_DOCK} .stand", has_text="Stand"), "No insurance", "Repeat")


def scripts_folder(phone):
    return phone.page.locator("script[type=module]").get_attribute("src").split("/")[0]


def test_everything_works_with_no_network_after_one_visit(server, new_phone, audit):
    me = new_phone().open()
    me.sees(KEPT)
    audit(me, "front")
    assert me.context.new_cdp_session(me.page).send("Page.getAppManifest")["errors"] == []
    before_first_deal = set(server.asked[: server.asked.index("service-worker.js")])
    sizes = {
        path: len(gzip.compress((server.files / (path or "index.html")).read_bytes(), 6)) for path in set(server.asked)
    }
    assert sum(sizes[path] for path in before_first_deal) < 8e6
    assert sum(sizes.values()) < 16e6
    server.kill()
    me.context.set_offline(True)
    me.page.reload()

    me.set_up("Mei", "rules=casino&decks=1&max_hands=1")
    deal_until_my_move(me)
    me.tap("Hint")
    me.page.locator(".hint .best").wait_for()
    me.tap("Stand")
    me.faces("outcome")

    me.set_up("Mei", "rules=banluck", bots=1)
    me.bet(10)
    # A hand under 16 must hit, and a special hand ends at once.
    press_until(me, me.page.locator('.dock[data-face="outcome"]'), "Hit", "Stand")

    # This game's solver needs HiGHS.
    me.open("/odds?rules=banluck")
    expect(me.page.locator(".verdict")).to_contain_text("%", timeout=SOLVING)
    me.page.locator(".grids td").first.wait_for()

    me.open().tap("Real cards")
    me.tap("Open the table")
    me.page.get_by_placeholder("Add a person by name").fill("Ann")
    me.page.keyboard.press("Enter")
    me.page.get_by_role("group", name="Ann", exact=True).get_by_role("button", name="Won", exact=True).click()
    me.page.get_by_role("button", name="Save round 1").click()
    code = me.code
    me.tap("Menu", "End the evening", "End the evening? Tap again")
    me.sees("Mei gives Ann")
    with me.page.expect_download() as saved:
        me.tap("Ledger (CSV)")
    assert saved.value.suggested_filename == f"twentyone-{code}-ledger.csv"
    assert "Ann" in saved.value.path().read_text(encoding="utf-8")
    server.start()


def test_an_update_arrives_whole_and_never_in_mid_round(server, new_phone, tmp_path):
    me = new_phone().open()
    me.sees(KEPT)
    old, new = scripts_folder(me), "page-000000000000"
    me.set_up("Mei", "rules=casino")
    deal_until_my_move(me)
    cards = me.cards(".me")

    server.files = shutil.copytree(server.files, tmp_path / "newer")
    (server.files / old).rename(server.files / new)
    for path in (server.files / "index.html", server.files / "service-worker.js"):
        path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    update = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing;
        while (worker && !["activated", "redundant"].includes(worker.state))
            await new Promise((go) => setTimeout(go, 20));
    }"""
    server.replaced = {f"{new}/text/vi.json": "<h1>Sign in to the hotel's network</h1>"}
    me.page.evaluate(update)
    assert f"{new}/text/vi.json" in server.asked
    assert not me.page.evaluate(WAITING_UPDATE)

    server.replaced, server.asked = {}, []
    me.page.evaluate(update)
    me.until(WAITING_UPDATE)
    assert not [path for path in server.asked if path.startswith("runtime/")]
    me.page.reload()
    me.faces("moves")
    assert (scripts_folder(me), me.cards(".me")) == (old, cards)

    me.tap("Stand")
    me.faces("outcome")
    server.kill()
    with me.page.expect_event("load"):
        me.tap("Menu", "Front page")
    me.sees(re.compile(r"Round (?!1\b)\d+"))
    assert scripts_folder(me) == new
    kept = "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url).join()"
    assert old not in me.page.evaluate(kept)
    server.start()
    me.errors[:] = [error for error in me.errors if "fetching the script" not in error]


def test_one_tab_holds_the_tables_and_another_site_on_the_origin_has_its_own(server, new_phone, audit):
    me = new_phone(service_workers="block").set_up("Mei", "rules=casino")
    deal_until_my_move(me)
    first, cards = me.page, me.cards(".me")

    me.new_tab()
    me.page.goto(first.url)
    me.sees(ELSEWHERE)
    audit(me, "second tab")
    assert me.page.workers == []
    me.tap("Use it here")
    me.faces("moves")
    assert me.cards(".me") == cards
    expect(first.get_by_text(ELSEWHERE)).to_be_visible()

    me.page.goto(first.url.replace(FOLDER, "/other/"))
    me.sees("No table on this phone has the code")
    me.page.goto(server.url.replace(FOLDER, "/other/") + "#/new")
    expect(me.page.get_by_placeholder("Your name")).to_have_value("")


def test_the_front_page_shows_before_python_and_a_failed_download_can_be_retried(server, new_phone):
    stdlib = next(server.files.glob("runtime/stdlib-*")).relative_to(server.files).as_posix()
    server.replaced = {stdlib: None}
    server.flowing.clear()
    me = new_phone(service_workers="block")
    me.context.add_init_script("navigator.storage.persist = async () => (window.persisted = true)")
    me.open().sees("Opening your tables")
    me.page.locator('.game-tile[data-game="casino"]').wait_for()
    server.flowing.set()
    me.sees("The app could not be downloaded")
    me.errors.clear()

    server.replaced = {}
    me.tap("Try again")
    me.page.locator('.game-tile[data-game="casino"]').click()
    me.give_name("Mei")
    assert me.page.evaluate("window.persisted")


@pytest.mark.parametrize("lack", ["delete Navigator.prototype.locks", "delete self.DecompressionStream"])
def test_an_old_phone_is_told_what_it_can_do_and_downloads_no_python(server, new_phone, lack):
    me = new_phone()
    me.context.add_init_script(lack)
    me.open().sees("let a newer phone or a laptop be the host")
    assert not [path for path in server.asked if path.startswith("runtime/")]


@pytest.mark.parametrize("installed", [False, True])
def test_an_iphone_is_warned_of_erasing_until_the_app_is_on_its_home_screen(server, new_phone, installed):
    server.flowing.clear()
    me = new_phone(service_workers="block")
    me.context.add_init_script(IPHONE % json.dumps(installed))
    for route in ("/", "/new"):
        me.open(route).page.locator("main.lobby" + ".front" * (route == "/")).wait_for()
        expect(me.page.get_by_text("Safari erases your tables after seven days")).to_have_count(0 if installed else 1)


def test_the_page_may_reach_no_other_host(server, new_phone):
    server.flowing.clear()
    me = new_phone().open()
    blocked = """(url) => new Promise((told) => {
        addEventListener("securitypolicyviolation", (event) => told(event.effectiveDirective));
        fetch(url, { mode: "no-cors" }).then(() => told("nothing"), () => {});
    })"""
    assert me.page.evaluate(blocked, server.url.replace("127.0.0.1", "party.test")) == "connect-src"
    me.errors.clear()
