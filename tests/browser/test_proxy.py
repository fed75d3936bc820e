"""Playing through Caddy, as docs/server.md sets it up, but on loopback and with Caddy's own certificate."""

import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import suppress

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import HOST, require
from tests.support.server import Server

CADDYFILE = """{{
    admin off
    auto_https disable_redirects
    skip_install_trust
}}
{host}:{port} {{
    bind 127.0.0.1
    tls internal
    reverse_proxy 127.0.0.1:{upstream}
}}
"""


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def server(tmp_path, port):
    with Server(tmp_path, speed=4, allow_hosts=[f"{HOST}:{port}"], trust_proxy=True) as running:
        yield running
        assert running.log == ""


@pytest.fixture
def public(tmp_path, server, port):
    """The address that Caddy serves."""
    caddy = require(shutil.which("caddy"), "Caddy")
    config, log = tmp_path / "Caddyfile", tmp_path / "caddy.log"
    config.write_text(CADDYFILE.format(host=HOST, port=port, upstream=server.port))
    env = {**os.environ, "XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with log.open("w") as out, subprocess.Popen([caddy, "run", "--config", config], env=env, stderr=out) as process:
        try:
            deadline = time.monotonic() + 30
            while not shakes_hands(port):
                assert process.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            yield f"https://{HOST}:{port}"
        finally:
            process.kill()


def shakes_hands(port):
    """Caddy listens before it has made its certificate."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), 5) as plain:
        tls.wrap_socket(plain, server_hostname=HOST).close()
        return True
    return False


@pytest.mark.parametrize("owner_at", [pytest.param("the public address", marks=pytest.mark.slow), "the printed link"])
def test_relatives_are_invited_to_the_public_link_and_play_through_it(server, public, new_phone, owner_at):
    origin = public if owner_at == "the public address" else server.url
    mei = new_phone(origin=origin, ignore_https_errors=True).open(f"/#key={server.key}").set_up("Mei")
    mei.tap("Invite")
    expect(mei.sheet.get_by_role("textbox")).to_have_value(f"{public}/t/{mei.code}")
    expect(mei.sheet.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    expect(mei.sheet).not_to_contain_text("Wi-Fi")
    mei.tap("Close")

    ann = new_phone(origin=public, ignore_https_errors=True).join(mei.code, "Ann")
    server.stack("TH 8D 9S TS")
    mei.take_bank()
    ann.bet(10)
    mei.tap("Continue")
    ann.tap("Stand")
    mei.tap("Stand")
    ann.sees("You won 10")

    # At home, a phone that drops off brings an offer to open the network.
    with mei.page.expect_response("**/api/invite") as asked:
        ann.page.close()
    asked.value.finished()
    mei.tap("Menu", "Close")
    expect(mei.page.locator(".banner")).to_have_count(0)
    assert not httpx.get(f"{server.url}/api/invite", headers={"x-owner-key": server.key}).json()["open"]
