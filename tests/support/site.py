"""The static site, on a plain file server and under a sub-path.

with Site(built, speed=4) as site:
    site.stack("TH 9C 8D 7S KD")
    page.goto(site.address("/new"))
"""

import json
import shutil
import subprocess
import threading
from collections import deque
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

from filelock import FileLock

from tests.support.browser import require

ROOT = Path(__file__).parents[2]
FOLDER = "/family/cards/"

# The page starts its worker from another script, which reaches into Python before the tables start.
_RIG_PAGE = """
    delete Navigator.prototype.serviceWorker;
    Worker = class extends Worker {
        constructor(url, options) { super(url.replace("tables.js", "rigged-tables.js"), options) }
    };
"""
_RIG_WORKER = """
    import "./tables.js";
    let python;
    Object.defineProperty(self, "pyodide", {
        get: () => python,
        set: (started) => (python = started).runPython(%s),
    });
"""
_RIG_PYTHON = """
import dataclasses, functools, js, json, random
from twentyone.browser import host

class FromTheTest(random.Random):
    def shuffle(self, cards):
        asking = js.XMLHttpRequest.new()
        asking.open("GET", "rigged-stack", False)
        asking.send()
        seed, stack = json.loads(asking.responseText)
        StackedCards(stack, seed=seed).shuffle(cards)

host.Shuffler = FromTheTest
host.RunningClock = functools.partial(host.RunningClock, speed={speed})
host.LIMITS = dataclasses.replace(host.LIMITS, **{limits})
"""


def build(folder, *flags):
    """Build the site there, unless another process of this run has."""
    require(shutil.which("npm"), "npm")
    # One at a time, as the first build also installs what all of them need.
    with FileLock(folder.parent / "site.lock"):
        if not (folder / "index.html").exists():
            done = subprocess.run([ROOT / "scripts/build-site", folder, *flags], capture_output=True, text=True)
            assert done.returncode == 0, done.stderr
    return folder


class Site:
    """Serves the files as they are, unless it is given a `speed`.

    With one it is rigged, and stands in for `Server`: it takes stacked cards, and there is no service worker.
    """

    def __init__(self, files, speed=None, solving=False, folders=(FOLDER,)):
        self.files, self.speed, self.folders = files, speed, folders
        self.solving = solving or not speed
        self.asked = []
        """The path of each request, from the site's folder."""
        self.replaced = {}
        """Bodies by path, in place of the files. None is a missing file."""
        self.flowing = threading.Event()
        """While it is clear, the runtime's files do not arrive."""
        self.flowing.set()
        self._stacks, self._seeds = deque(), count()
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        """A service worker needs https, or else this address."""
        return f"http://127.0.0.1:{self.port}{self.folders[0]}"

    @property
    def origin(self):
        """What comes before a route."""
        return f"{self.url}#"

    def address(self, route):
        return self.origin + route

    def stack(self, *shuffles):
        assert self.speed, "only a rigged site takes stacked cards"
        self._stacks.extend(shuffles)

    def unstack(self):
        self._stacks.clear()

    def listening(self, handler):
        return ThreadingHTTPServer(("127.0.0.1", self.port), handler)

    def start(self):
        self._server = self.listening(partial(_Handler, self))
        self._server.handle_error = lambda *_: None
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def kill(self):
        self.flowing.set()
        self._server.shutdown()
        self._server.server_close()

    def restart(self):
        self.kill()
        self.start()

    def rigged(self, path):
        """What a rigged site serves at this path in place of a file, if anything."""
        match path.rpartition("/")[2]:
            case "" | "index.html":
                page = (self.files / "index.html").read_text(encoding="utf-8")
                return page.replace("<script", '<script src="rigged-page.js"></script><script', 1)
            case "rigged-page.js":
                return _RIG_PAGE
            case "rigged-tables.js":
                cards = Path(__file__).with_name("table_cards.py").read_text(encoding="utf-8")
                limits = {} if self.solving else {"waiting_jobs": 0}
                return _RIG_WORKER % json.dumps(cards + _RIG_PYTHON.format(speed=self.speed, limits=limits))
            case "rigged-stack":
                return json.dumps([next(self._seeds), self._stacks.popleft() if self._stacks else ""])
        return None


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, site, *arguments):
        self.site = site
        super().__init__(*arguments, directory=site.files)

    def do_GET(self):
        site = self.site
        folder = next((each for each in site.folders if self.path.startswith(each)), None)
        path = self.path.removeprefix(folder or "")
        site.asked.append(path)
        if path.startswith("runtime/"):
            site.flowing.wait()
        body = site.replaced.get(path, site.rigged(path) if site.speed else None)
        if folder is None or (body is None and path in site.replaced):
            self.send_error(404)
        elif body is None:
            self.path = f"/{path}"
            # Two builds can be less than a second apart, which this header cannot tell.
            del self.headers["If-Modified-Since"]
            super().do_GET()
        else:
            self.send_response(200)
            self.send_header("content-type", self.guess_type(path or "index.html"))
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
