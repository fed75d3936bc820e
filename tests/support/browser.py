"""Chromium, and people's phones in it."""

import json
import os
import re
import shutil
import time

import pytest
from playwright.sync_api import Error, expect

# Under 127.0.0.1 a browser offers what plain http on a home network lacks, which would hide faults.
HOST = "party.test"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Layout and input still work, and painting is most of a browser's work.
UNPAINTED = "addEventListener('DOMContentLoaded', () => { document.body.style.opacity = 0 })"
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
OVERHEAR_WORKER = """Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data.type === "message" && overheard(data.text));
    }
}"""
AS_SOON_AS = """new MutationObserver((_, observer) => {{
    if (!({condition})) return;
    observer.disconnect();
    {action};
}}).observe(document, {{ subtree: true, childList: true, characterData: true, attributes: true }})"""
CLIPPED = """(fields) => fields.filter((field) => {
    const typed = field.value;
    field.value = field.max;
    const clipped = field.scrollWidth > field.clientWidth;
    field.value = typed;
    return clipped;
}).map((field) => field.max)"""
CRASHED = "the tab crashed"
SOLVING = 150_000
DESKTOP = {"viewport": {"width": 1366, "height": 768}}


def find_chromium():
    # The headless shell is the same engine, for half the processor time.
    builds = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("TWENTYONE_BROWSER", ""), *builds)
    return next(filter(None, map(shutil.which, names)), None)


def require(program, name):
    """Skip the test without this program, except in CI, where it must be there."""
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {name}, so these browser tests did not run")
    return program


def launch(playwright):
    rules = f"MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(executable_path=find_chromium(), args=[f"--host-resolver-rules={rules}"])


def screens(browser):
    """A line for each open page, with its address and the start of its text."""
    for page in (page for context in browser.contexts for page in context.pages):
        try:
            text = " | ".join(filter(None, page.locator("body").inner_text(timeout=5000).splitlines()))
        except Error as error:
            text = error.message.splitlines()[0]
        yield f"{page.url}: {text[:600]}"


def patience_with(server):
    """In milliseconds. The solver runs at low priority, so on a busy machine any answer of its may be slow."""
    return SOLVING if server.solving else 60_000


class Phone:
    """A browser profile of its own, so with its own storage and tokens."""

    def __init__(self, browser, server, size=PHONE, origin=None, painted=True, **options):
        self.server = server
        self.origin = origin or getattr(server, "origin", f"http://{HOST}:{server.port}")
        self.context = browser.new_context(**{**size, "locale": "en-GB", **options})
        self.patience = patience_with(server)
        self.context.set_default_timeout(self.patience)
        if not painted:
            self.context.add_init_script(UNPAINTED)
        self.errors = []
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("crash", lambda _: self.errors.append(CRASHED))
        self.dock = self.page.locator(".dock")
        self.sheet = self.page.locator("dialog")

    def _note(self, entry):
        # The set-up page asks for the odds, which a server that does no solving refuses.
        expected = not self.server.solving and entry.location["url"].endswith(("/api/odds", "/api/trip"))
        if entry.type == "error" and not expected:
            self.errors.append(entry.text)

    def note_requests(self):
        """Gives a list that grows with each address asked for. It is costly, as a page has over a hundred files."""
        urls = []
        self.page.on("request", lambda request: urls.append(request.url))
        return urls

    def forget_lost_connections(self):
        """The browser itself logs each attempt that found no server."""
        self.errors[:] = [error for error in self.errors if not error.startswith("WebSocket connection")]

    @property
    def on_site(self):
        return self.origin.endswith("#")

    @property
    def code(self):
        return self.page.url.rsplit("/", 1)[1]

    def on_message(self, listener):
        """Tell the listener of each message that a table sends to a page that is opened from now on."""

        def hear(text):
            listener(json.loads(text))

        self.page.on("websocket", lambda socket: socket.on("framereceived", hear))
        self.context.expose_function("overheard", hear)
        self.context.add_init_script(OVERHEAR_WORKER)

    def open(self, path="/"):
        self.page.goto(self.origin + path)
        return self

    def button(self, name):
        """By its whole label, or its label before an amount."""
        # Chosen afresh at each try, as a sheet may be about to close.
        scope = self.page.locator("dialog, body:not(:has(dialog))")
        return scope.get_by_role("button", name=re.compile(f"^{re.escape(name)}( [0-9.,]+)?$"))

    def tap(self, *names):
        for name in names:
            self.button(name).click()

    def hit(self, times):
        """Waits for each card, as the page takes a second tap before it for a double tap."""
        cards = self.page.locator(".me .fan .card")
        for _ in range(times):
            self.faces("moves")
            held = cards.count()
            self.tap("Hit")
            cards.nth(held).wait_for()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible(timeout=self.patience)

    def until(self, expression):
        """Wait for its value to be true, and give that. Playwright's own wait needs `eval`, which the page forbids."""
        deadline = time.monotonic() + self.patience / 1000
        while not (value := self.page.evaluate(expression)):
            assert time.monotonic() < deadline, f"never true: {expression}"
            self.page.wait_for_timeout(50)
        return value

    def as_soon_as(self, condition, action):
        """Has the page run `action` when `condition` first holds, before it paints: the earliest that anyone could."""
        self.page.evaluate(AS_SOON_AS.format(condition=condition, action=action))

    def faces(self, face):
        """Wait until the dock shows this face, and takes touches."""
        self.page.locator(f'.dock[data-face="{face}"]:not([aria-disabled])').wait_for()

    def give_name(self, name):
        """Answer the front page, which asks a new phone for a name."""
        self.sheet.get_by_role("textbox").fill(name)
        self.page.keyboard.press("Enter")
        self.dock.wait_for()

    def set_up(self, name, query="rules=banluck", bots=0):
        self.open(f"/new?{query}")
        self.page.get_by_placeholder("Your name").fill(name)
        self.page.get_by_role("spinbutton", name="Bots").fill(str(bots))
        self.tap("Open the table")
        self.dock.wait_for()
        return self

    def join(self, code, name):
        self.open(f"/t/{code}")
        self.dock.locator("input").fill(name)
        self.dock.locator("button.primary").click()
        self.page.locator('.dock:not([data-face="joining"])').wait_for()
        return self

    def sit_as(self, person):
        """Take up the seat of a `server_client.Phone`."""
        self.context.add_init_script(f"localStorage.setItem('twentyone.token.{person.code}', '\"{person.token}\"')")
        self.open(f"/t/{person.code}").page.locator(".play, .score").wait_for()
        return self

    def take_bank(self):
        """No card is dealt until a new banker is ready."""
        self.tap("Ready")
        self.button("Ready").wait_for(state="detached")

    def add_chips(self, *amounts):
        self.tap(*(f"Add {amount}" for amount in amounts))

    def bet(self, *amounts):
        self.add_chips(*amounts)
        self.tap("Bet")

    def clipped_numbers(self):
        """The greatest values that the page's number fields take but cannot show whole."""
        fields = self.page.locator("input[type=number][max]").locator("visible=true")
        fields.first.wait_for()
        return fields.evaluate_all(CLIPPED)

    def choose_box(self, box):
        self.page.get_by_role("button", name=re.compile(f"^Box {box}")).click()

    def cards(self, selector):
        return self.page.locator(f"{selector} .fan .card").evaluate_all("cards => cards.map(c => c.ariaLabel)")
