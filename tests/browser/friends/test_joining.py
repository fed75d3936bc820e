"""What a guest's page loads, and what it says when it cannot reach the table."""

import gzip
import shutil

import pytest

from tests.support.network import SiteInside

pytestmark = pytest.mark.slow

MOST_BYTES = 400_000
EXPLAINED_MS = 15_000
# Signalling works, and no way between the two phones is found.
NO_ROUTE = """RTCPeerConnection = class extends RTCPeerConnection {
    constructor(config) { super({ ...config, iceTransportPolicy: "relay" }) }
};"""
ON_EACH_CALL = """RTCPeerConnection = class extends RTCPeerConnection {
    constructor(config) {
        super(config);
        this.addEventListener("datachannel", ({ channel }) => { %s });
    }
};"""
# Chromium does each of these now and then, on the phone that is called.
OPENS_TWICE = 'channel.addEventListener("open", (event) => event.isTrusted && channel.dispatchEvent(new Event("open")))'
FIRST_GOES_MUTE = """if ((window.calls = (window.calls ?? 0) + 1) === 1) channel.send = (frame) => {
    RTCDataChannel.prototype.send.call(channel, frame);
    Object.defineProperty(channel, "readyState", { value: "connecting" });
}"""
# Newer than iOS 15.0, and used by the host's page or by libraries.
NOT_IN_IOS_15 = """for (const [owner, names] of [
    [window, ["structuredClone", "DecompressionStream", "BroadcastChannel", "HTMLDialogElement"]],
    [Navigator.prototype, ["locks", "wakeLock", "storage"]],
    [Crypto.prototype, ["randomUUID"]],
    [Promise, ["withResolvers"]],
    [AbortSignal, ["timeout"]],
    [URL, ["canParse"]],
    [RTCPeerConnection.prototype, ["sctp"]],
]) for (const name of names) delete owner[name];"""


def explains(phone, link, words):
    phone.follow(link).page.get_by_text(words).wait_for(timeout=EXPLAINED_MS)


def test_a_guest_loads_little_and_needs_nothing_new(network, files, new_phone, audit):
    """On the site as it is published, with its service worker."""
    with SiteInside(network, files) as site:
        mei = new_phone(site, painted=True).set_up("Mei")
        mei.tap("Invite")
        mei.sheet.locator("img.qr").wait_for()
        audit(mei, "Invite")
        link = mei.sheet.locator(".whole-link").inner_text()
        mei.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        site.asked.clear()

        ann = new_phone(site, locale="vi")
        ann.context.add_init_script(NOT_IN_IOS_15)
        ann.sit_down(link, "Ann").page.locator(".bar .invite").click()
        ann.page.locator(".sheet img.qr").wait_for()
        assert ann.page.evaluate("navigator.serviceWorker.getRegistrations()") == []
        assert ann.page.workers == []
        asked = {path or "index.html" for path in site.asked}
    assert any(path.endswith("/main.js") for path in asked)
    assert sum(len(gzip.compress((files / path).read_bytes())) for path in asked) <= MOST_BYTES


def test_each_failure_is_explained_in_time(network, files, site, new_phone, tmp_path):
    mei = new_phone().set_up("Mei")
    link = mei.invite()
    explains(new_phone(), link[:-5], "This link is incomplete or mistyped")
    explains(new_phone(), link[:-64] + "0" * 64, "The host's phone does not answer")
    for script, words in (
        (NO_ROUTE, "the network keeps you apart"),
        ("delete window.RTCPeerConnection", "in Safari or Chrome"),
    ):
        phone = new_phone()
        phone.context.add_init_script(script)
        explains(phone, link, words)

    [folder] = files.glob("page-*")
    shutil.copytree(folder, tmp_path / "page-0")
    page = (files / "index.html").read_text(encoding="utf-8")
    (tmp_path / "index.html").write_text(page.replace(folder.name, "page-0"), encoding="utf-8")
    with SiteInside(network, tmp_path) as other_version:
        explains(new_phone(other_version), link.replace(site.url, other_version.url), "different versions")


def test_the_phone_past_the_last_that_fits_is_told_so(new_phone, bare):
    link = new_phone().set_up("Mei").invite()
    bare(link).evaluate("async () => { for (let count = 0; count < 40; count++) await friends.Guest.arrive(table) }")
    new_phone().follow(link).sees("cannot take any more phones")


def test_a_guest_stays_connected_when_the_hosts_browser_says_twice_that_the_channel_opened(new_phone, bare):
    host = new_phone()
    host.context.add_init_script(ON_EACH_CALL % OPENS_TWICE)
    reply = bare(host.set_up("Mei").invite()).evaluate(
        """async () => {
            const bo = await friends.Guest.arrive(table);
            await bo.enter();
            return bo.do("join", { name: "Bo" });
        }"""
    )
    assert reply["type"] == "ack"


def test_a_guest_dials_again_when_the_hosts_channel_goes_mute_after_the_welcome(new_phone):
    host = new_phone()
    host.context.add_init_script(ON_EACH_CALL % FIRST_GOES_MUTE)
    new_phone().sit_down(host.set_up("Mei").invite(), "Bo")
    host.sees("Bo")
    assert host.page.evaluate("calls") > 1


def test_a_link_that_is_pasted_on_the_front_page_reaches_the_table_and_a_code_says_to_do_so(new_phone):
    host, friend = new_phone().set_up("Mei"), new_phone().open()
    link = host.invite()
    friend.page.get_by_placeholder("Table code").fill(host.code)
    friend.tap("Join")
    friend.sees("paste their whole link here")
    friend.page.get_by_placeholder("Table code").fill(f"Come and play! {link}")
    friend.tap("Join")
    friend.faces("joining")
    friend.sees("Mei")
