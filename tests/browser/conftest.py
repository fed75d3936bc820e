from pathlib import Path

import pytest
from playwright.sync_api import Browser, expect, sync_playwright

from tests.support.browser import HOST, Phone, find_chromium, launch, patience_with, require, screens
from tests.support.server import Server
from tests.support.server_client import Client, new_token
from tests.support.site import Site, build

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
MANY_TABLES = {"new_tables": (10_000, 1)}
# Contrast cannot be judged in the middle of a fade, so animations are held at their ends.
RUN_AXE = """async () => {
    const still = new CSSStyleSheet();
    still.replaceSync("*, ::before, ::after { animation-duration: 0s !important; transition: none !important }");
    document.adoptedStyleSheets = [still];
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    document.adoptedStyleSheets = [];
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 120)}`));
}"""


@pytest.fixture(scope="package")
def browser():
    require(find_chromium(), "Chromium on the PATH or in TWENTYONE_BROWSER")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A failure that comes once in CI leaves only its log, so that says what each page showed."""
    try:
        return (yield)
    except Exception as error:
        for fixture in item.funcargs.values():
            for screen in screens(fixture) if isinstance(fixture, Browser) else ():
                error.add_note(screen)
        raise


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_hosts"):
        metafunc.parametrize("host", ["server", pytest.param("site", marks=pytest.mark.slow)])


@pytest.fixture
def host():
    """What runs the tables. A test that is marked `both_hosts` runs again with the static site as its `server`."""
    return "server"


@pytest.fixture(scope="session")
def built_site(tmp_path_factory, worker_id):
    """Built once for all the processes of a run."""
    folder = tmp_path_factory.getbasetemp()
    return build((folder if worker_id == "master" else folder.parent) / "site")


@pytest.fixture(scope="package")
def _dealing(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("dealing"), speed=4, allow_hosts=[HOST], limits=MANY_TABLES) as running:
        yield running


@pytest.fixture(scope="package")
def _solving(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solving")
    with Server(folder, speed=8, allow_hosts=[HOST], limits=MANY_TABLES, solving=True) as running:
        yield running


def borrowed(shared):
    """Lends a server to one test, which must leave nothing in its log."""
    shared.unstack()
    if shared.process.poll() is not None:  # An earlier test failed between killing it and starting it again.
        shared.start()
    before = shared.log
    yield shared
    assert [line for line in shared.log.removeprefix(before).splitlines() if not line.startswith("Compiling")] == []


@pytest.fixture
def server(tmp_path, host, request):
    """Tests share one, as it is slow to start. A test that is marked `own_server` gets a new one."""
    if host == "site":
        with Site(request.getfixturevalue("built_site"), speed=4) as site:
            yield site
    elif request.node.get_closest_marker("own_server"):
        with Server(tmp_path, speed=4, allow_hosts=[HOST]) as own:
            yield from borrowed(own)
    else:
        yield from borrowed(request.getfixturevalue("_dealing"))


@pytest.fixture
def solving_server(host, request):
    """One for all tests, so that they share its solves. A file that wants it returns it as its `server`."""
    if host == "site":
        with Site(request.getfixturevalue("built_site"), speed=8, solving=True) as site:
            yield site
    else:
        yield from borrowed(request.getfixturevalue("_solving"))


@pytest.fixture
def new_phone(browser, server):
    """Every phone must end its test with no console error. Asking another host for anything causes one."""
    phones = []
    expect.set_options(timeout=patience_with(server))

    def new(**options):
        phones.append(Phone(browser, server, **{"painted": False, **options}))
        return phones[-1]

    yield new
    for phone in phones:
        phone.context.close()
    for phone in phones:
        assert phone.errors == []


@pytest.fixture
def client(server):
    """For people whose screens do not matter to a test, as a socket is far cheaper than a page."""
    with Client(server) as opened:
        yield opened


@pytest.fixture
def guest(client):
    def join(code, name):
        phone = client.phone(code, new_token())
        phone.do("join", name=name)
        return phone

    return join


@pytest.fixture
def audit():
    """Checks the screen that a phone shows. The test fails at its end, with all that was found."""
    source = require(AXE if AXE.exists() else None, "axe-core (run `npm ci`)").read_text(encoding="utf-8")
    found = {}

    def check(phone, screen):
        if not phone.page.evaluate("'axe' in window"):
            phone.page.evaluate(source)
        for violation in phone.page.evaluate(RUN_AXE):
            found.setdefault(violation, screen)

    yield check
    assert not found, "\n".join(f"{screen}: {violation}" for violation, screen in found.items())
