"""Phones at a table that one of them holds. `network.py` has the namespace that they are in."""

import base64
import json
import re
from pathlib import Path

from tests.support.browser import HIDE, Phone
from tests.support.network import SIGNAL
from tests.support.site import ROOT

PAGE = ROOT / "src/twentyone/page"
# Below all of the page's own code, so that nothing that reaches the phone is missed.
_RECORD_FRAMES = """
    const createDataChannel = RTCPeerConnection.prototype.createDataChannel;
    RTCPeerConnection.prototype.createDataChannel = function (...given) {
        const channel = createDataChannel.apply(this, given);
        channel.addEventListener("message", ({ data }) => (window.frames_ ??= []).push(data));
        return channel;
    };
"""


class Friend(Phone):
    def __init__(self, browser, site, **options):
        super().__init__(browser, site, origin=site.address(""), **options)
        self.context.add_init_script(_RECORD_FRAMES)
        self.requests = self.note_requests()
        self.signalled = []
        """All that this phone told the signalling server."""
        self.page.on("websocket", self._watch)
        self.banner = self.page.locator(".banner.lost").first

    def _watch(self, socket):
        self.signalled.append(socket.url)
        socket.on("framesent", lambda text: self.signalled.append(text))

    def invite(self):
        self.tap("Invite")
        link = self.sheet.locator(".whole-link").inner_text()
        self.tap("Close")
        return link

    def follow(self, link):
        self.page.goto(link)
        return self

    def sit_down(self, link, name):
        self.follow(link).dock.locator("input").fill(name)
        self.dock.locator("button.primary").click()
        self.page.locator('.dock:not([data-face="joining"])').wait_for()
        return self

    def hide(self, hidden=True):
        self.page.evaluate(HIDE, hidden)

    def download(self, label):
        with self.page.expect_download() as saving:
            self.tap(label)
        return saving.value.suggested_filename, Path(saving.value.path()).read_bytes()

    def received(self):
        """Each message from the host since the page loaded, as its head and its body."""
        frames = self.page.evaluate("(window.frames_ ?? []).map((frame) => new Uint8Array(frame).toBase64())")
        messages, lanes = [], [b"", b""]
        for frame in map(base64.b64decode, frames):
            lane = frame[0] & 1
            lanes[lane] += frame[1:]
            if frame[0] & 2:
                head, _, body = lanes[lane].partition(b"\n")
                messages.append((json.loads(head), body.decode()))
                lanes[lane] = b""
        assert lanes == [b"", b""]
        return messages


def describe(site, link):
    """The table, as friends.js takes it."""
    code, pin, secret = re.search(r"#/t/(\w+)\?join=(\w{32})(\w{32})$", link).groups()
    [version] = (folder.name for folder in site.files.glob("page-*"))
    return {
        "servers": {"signal": SIGNAL, "ice": []},
        "link": {"code": code, "pin": pin, "secret": secret},
        "version": version,
    }


def bare_page(context, site, link):
    """A page with nothing in it but `friends`, which is friends.js, and `table`."""
    sources = {path.relative_to(PAGE).as_posix(): path for path in PAGE.rglob("*.js")}
    for name, path in (sources | {"friends.js": Path(__file__).with_name("friends.js")}).items():
        site.replaced[f"bare/{name}"] = path.read_text(encoding="utf-8")
    site.replaced["bare/empty.html"] = "<!doctype html><meta charset=utf-8>"
    page = context.new_page()
    page.goto(f"{site.url}bare/empty.html")
    load = "async (table) => void Object.assign(window, { table, friends: await import('./friends.js') })"
    page.evaluate(load, describe(site, link))
    return page
