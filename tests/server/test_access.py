"""No one where they don't belong: the owner's key, Invite, Host and Origin, and secrets."""

import json
import socket
import sys
from types import SimpleNamespace

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.server_client import new_token, reason
from twentyone.server import guard
from twentyone.server.network import own_addresses
from twentyone.table.table import fingerprint

whole_loopback = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2")


def answers_beyond_loopback(server):
    """A socket bound to 127.0.0.1 refuses 127.0.0.2, as it does any other address."""
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.2", server.port)) == 0


@pytest.mark.parametrize("headers", [{}, {"x-owner-key": ""}, {"x-owner-key": "0" * 32}, {"x-owner-key": b"\xe9"}])
@pytest.mark.parametrize(("method", "path"), [("GET", "tables"), ("GET", "invite"), ("POST", "invite")])
def test_loopback_alone_makes_no_one_the_owner(client, method, path, headers):
    answer = client.http.request(method, f"/api/{path}", headers=headers)
    assert (answer.status_code, reason(answer)) == (403, "not_owner")


def test_the_key_lists_tables_and_reclaims_hosting(client, server):
    mei, ann = client.table("Mei", "Ann")
    latest = client.http.get("/api/tables", headers=client.owner).json()["tables"][0]
    assert (latest["code"], latest["people"]) == (mei.code, ["Mei", "Ann"])
    assert reason(client.phone(ann.code, ann.token, "0" * 32).send("reclaim_host")) == "not_owner"
    client.phone(ann.code, ann.token, server.key).do("reclaim_host")
    assert mei.look()["table"]["host"] == "Ann"


@whole_loopback
def test_invite_opens_the_port_while_sockets_live_on(own_server):
    client = own_server()
    mei, ann = client.table("Mei", "Ann")
    assert not client.http.get("/api/invite", headers=client.owner).json()["open"]
    assert not answers_beyond_loopback(client.server)
    for _ in range(2):
        invite = client.http.post("/api/invite", headers=client.owner).json()
        assert invite["open"]
        assert answers_beyond_loopback(client.server)
    assert invite["urls"] == [f"http://{address}:{client.server.port}" for address in own_addresses()]
    mei.do("pause", paused=True)
    assert ann.look()["table"]["paused"]
    assert client.phone(mei.code).view["table"]["paused"]
    assert client.server.log == ""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems let the two sockets share a port")
def test_an_invite_that_cannot_open_says_so_and_keeps_loopback(own_server):
    client = own_server()
    with socket.create_server(("127.0.0.2", client.server.port)):
        assert reason(client.http.post("/api/invite", headers=client.owner)) == "cannot_listen"
        assert client.phone(client.table("Mei")[0].code).view
    assert client.http.post("/api/invite", headers=client.owner).json()["open"]


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST.:80", "127.0.0.1:1", "[::1]:2121", "party.test"])
def test_own_names_are_answered(client, host):
    assert client.http.get("/healthz", headers={"host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.test", "localhost.other.test", "a.party.test", "203.0.113.9", "a@localhost", "localhost/; a", ""]
)
def test_other_names_are_refused_with_the_mend(client, host):
    answer = client.http.get("/healthz", headers={"host": host})
    assert (answer.status_code, reason(answer)) == (400, "wrong_host")
    assert "--allow-host" in answer.json()["text"]


def test_the_machines_addresses_are_followed_as_they_change(monkeypatch):
    monkeypatch.setattr(guard, "own_addresses", lambda: ["192.0.2.1"])
    hosts = guard.Hosts([])
    assert hosts.allows("192.0.2.1")
    monkeypatch.setattr(guard, "own_addresses", lambda: ["192.0.2.2"])
    later = guard.time.monotonic() + 5
    monkeypatch.setattr(guard.time, "monotonic", lambda: later)
    assert [hosts.allows("192.0.2.2"), hosts.allows("192.0.2.1")] == [True, False]


def test_an_allowed_host_may_be_pasted_as_a_link_or_typed_in_any_script():
    hosts = guard.Hosts(["https://Cards.Example:8443/t/", "xì-dách.test"])
    assert hosts.named == {"cards.example", "xì-dách.test".encode("idna").decode()}


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("localhost:2121", "http://localhost:2121"),
        ("party.test", "https://party.test"),
        ("party.test", "https://party.test:8443"),
        ("127.0.0.1:2121", "https://party.test"),
    ],
    ids=["direct", "proxy", "proxy-drops-the-port", "proxy-puts-its-own-host"],
)
def test_the_servers_own_page_may_connect(client, host, origin):
    (mei,) = client.table("Mei")
    assert client.phone(mei.code, host=host, origin=origin).view["table"]["code"] == mei.code


@pytest.mark.parametrize(
    ("host", "origin", "refusal"),
    [
        ("localhost:2121", "http://other.test", "wrong_origin"),
        ("localhost:2121", "http://localhost:3000", "wrong_origin"),
        ("party.test:2121", "http://party.test:3000", "wrong_origin"),
        ("party.test", "null", "wrong_origin"),
        ("other.test", "http://other.test", "wrong_host"),
    ],
)
def test_another_site_can_neither_connect_nor_post(client, host, origin, refusal):
    with pytest.raises(InvalidStatus) as refused:
        client.socket("BBBBB", host=host, origin=origin)
    assert reason(json.loads(refused.value.response.body)) == refusal
    assert reason(client.http.post("/api/tables", headers={"host": host, "origin": origin})) == refusal


def test_a_socket_to_a_file_is_refused(client):
    opened = {"connection": "upgrade", "upgrade": "websocket", "sec-websocket-version": "13"}
    answer = client.http.get("/static/a.js", headers={**opened, "sec-websocket-key": "A" * 22 + "=="})
    assert reason(answer) == "no_such_page"


@pytest.mark.parametrize("path", ["/healthz", "/api/presets", "/api/tables", "/nowhere", "/static/nothing.js"])
def test_every_answer_has_a_strict_content_security_policy(client, path):
    headers = client.http.get(path, headers={"host": "party.test:81"}).headers
    policy = dict(part.split(" ", 1) for part in headers["content-security-policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert policy["script-src"] == policy["style-src"] == "'self'"
    assert policy["connect-src"] == "'self' ws://party.test:81 wss://party.test:81"
    assert headers["x-content-type-options"] == "nosniff"


def test_tokens_and_the_key_reach_no_view_export_refusal_or_database(client, server):
    mei, ann = client.table("Mei", "Ann")
    owner, claimant = client.phone(mei.code, mei.token, server.key), client.phone(mei.code, new_token())
    server.stack("AH 9C AD 7S")
    mei.take_bank()
    ann.bet(1)
    mei.move("continue")
    claimant.do("claim_seat", name="Ann")
    ann.ask({"type": "hello", "token": ann.token, "key": server.key})
    phones = (mei, ann, owner, claimant)
    paths = ["", *(f"/{mei.code}{end}" for end in ("", "/ledger", "/ledger.csv", "/rounds", "/rounds.jsonl"))]
    seen = [
        *(json.dumps([phone.look(), phone.heard]) for phone in phones),
        *(client.http.get(f"/api/tables{path}", headers=client.owner).raise_for_status().text for path in paths),
        client.http.post("/api/tables", json={"token": mei.token * 5}).text,
        server.log,
    ]
    stored = "".join(path.read_text("latin-1") for path in server.data.glob("tables.*"))
    assert mei.code in stored
    for secret in (server.key, *(phone.token for phone in phones)):
        assert secret not in "".join(seen) + stored
    assert [fingerprint(phone.token) for phone in phones if fingerprint(phone.token) in "".join(seen)] == []


@pytest.mark.parametrize(
    ("system", "host_name", "announced"),
    [
        ("win32", "LAPTOP-7Q2", "laptop-7q2.local"),
        ("linux", "mei.fritz.box", "mei.local"),
        ("darwin", "dhcp-17.isp.example", "meis-macbook.local"),
        ("linux", "localhost.localdomain", None),
        ("win32", "小美的电脑", None),
    ],
)
def test_the_machines_own_local_name_is_allowed_and_no_other(monkeypatch, system, host_name, announced):
    monkeypatch.setattr(guard, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(guard.socket, "gethostname", lambda: host_name)
    monkeypatch.setattr(guard.subprocess, "check_output", lambda *_, **__: "Meis-MacBook\n")
    hosts = guard.Hosts([])
    assert hosts.local_name == announced
    assert announced is None or hosts.allows(announced)
    assert not hosts.allows("printer.local")


def test_only_names_behind_a_proxy_are_public():
    names = ["Cards.Example.com", "cards.example.com:8443", "http://tunnel.example/t/BBBBB"]
    public = ["https://cards.example.com", "https://cards.example.com:8443", "http://tunnel.example"]
    assert guard.Hosts(names, proxied=True).public_urls == public
    assert guard.Hosts(names).public_urls == []


@pytest.mark.parametrize(
    ("path", "kept"), [("/", "no-cache"), ("/static/index.html", "no-cache"), ("/api/presets", "no-store")]
)
def test_a_phone_asks_again_for_the_page_and_keeps_no_answer(client, path, kept):
    assert client.http.get(path).headers["cache-control"] == kept
