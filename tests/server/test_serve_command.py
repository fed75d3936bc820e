"""`twentyone serve` as its owner meets it: starting, stopping, and each reason not to start."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import webbrowser
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import command
from tests.support.server_client import PATIENCE, Client, eventually
from tests.support.table_party import Party
from twentyone.cli.serve import serve
from twentyone.core.errors import InputError
from twentyone.table.sqlite_store import SqliteStore

# Root may write anywhere, so it becomes someone else, once it has loaded what only root may read.
AS_NOBODY = """
import encodings.idna, os, twentyone.cli.app, twentyone.server.server, webbrowser
import typer._click.decorators
if os.getuid() == 0:
    os.setuid(65534)
twentyone.cli.main()
"""


@contextmanager
def serving(*arguments, **environment):
    with subprocess.Popen(
        [sys.executable, "-m", "twentyone", "--port", "0", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | environment,
    ) as process:
        try:
            link = next(filter(None, (re.search(r"(http://[\d.]+:(\d+))/#key=(\w+)", line) for line in process.stdout)))
            with Client(SimpleNamespace(url=link[1], port=int(link[2]), key=link[3])) as client:
                yield process, client
        finally:
            process.kill()


def refusal(*arguments):
    done = command.run("serve", "--no-browser", "--port", "0", *arguments)
    assert (done.status, done.out) == (2, "")
    return done.err


@pytest.mark.skipif(sys.platform != "linux", reason="needs signals and 127.0.0.2")
def test_it_opens_the_owners_link_on_loopback_and_ctrl_c_ends_it_cleanly(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o755)
    with serving(BROWSER=str(browser), XDG_DATA_HOME=str(tmp_path)) as (process, client):
        link = eventually(lambda: opened.exists() and opened.read_text().strip())
        assert link == f"{client.server.url}/#key={client.server.key}"
        assert (tmp_path / "twentyone/owner.key").stat().st_mode & 0o077 == 0
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", client.server.port))
        (mei,) = client.table("Mei")
        client.socket(mei.code)
        process.send_signal(signal.SIGINT)
        with pytest.raises(ConnectionClosed, match="1012"):
            mei.read()
        assert (process.wait(PATIENCE), process.stderr.read()) == (0, "")


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no 127.0.0.2")
def test_lan_opens_it_from_the_start_and_allow_host_adds_names(tmp_path):
    flags = ("--lan", "--no-browser", "--data", tmp_path, "--allow-host", "a.test", "--allow-host", "b.test")
    with serving(*flags) as (_, client):
        assert client.http.get(f"http://127.0.0.2:{client.server.port}/api/invite", headers=client.owner).json()["open"]
        assert [client.http.get("/healthz", headers={"host": f"{n}.test"}).status_code for n in "abc"] == [
            200,
            200,
            400,
        ]


def test_a_second_server_on_the_same_folder(client, server):
    assert f"another twentyone server is using {server.data}" in refusal("--data", server.data)
    assert client.http.get("/healthz").is_success


def test_a_second_start_opens_the_game_that_is_running(server, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    serve(data=server.data)
    assert opened == [f"{server.url}/#key={server.key}"]
    with pytest.raises(InputError, match="another twentyone server"):
        serve(data=server.data, lan=True)


@pytest.mark.parametrize("theirs", ["127.0.0.1", "0.0.0.0"])
@pytest.mark.parametrize("flags", [(), ("--lan",)])
def test_a_port_that_is_in_use_on_any_address(tmp_path, theirs, flags):
    with socket.create_server((theirs, 0)) as other:
        port = other.getsockname()[1]
        message = refusal("--data", tmp_path, "--port", port, *flags)
    assert f"port {port} is in use. Stop what uses it, or choose another with --port" in message


def test_a_backup_made_in_mid_round_plays_on(client, server, tmp_path):
    server.stack("TH 9C 9D 8S")
    (mei,) = client.table("Mei", rules="casino")
    mei.bet(10)
    done = command.run("backup", tmp_path / "copy", "--data", server.data)
    assert (done.status, done.err) == (0, "")
    assert "holds tables already" in command.run("backup", tmp_path / "copy", "--data", server.data).err
    assert "there are no tables" in command.run("backup", tmp_path / "other", "--data", tmp_path).err
    with serving("--no-browser", "--data", tmp_path / "copy") as (_, restored):
        assert restored.server.key == server.key
        again = restored.phone(mei.code, mei.token)
        again.move("stand")
        assert again.view["table"]["seats"][0]["chips"] == 51_000


def test_pruning_deletes_all_of_an_old_table_and_nothing_else(tmp_path):
    with closing(SqliteStore(tmp_path / "tables.sqlite3")) as store:
        for code, days in (("STALE", 31), ("FRESH", 29)):
            Party("casino", "Mei", "T T 9 8", store=store, code=code).play_round()
            store.connection.execute("UPDATE tables SET updated = updated - ? WHERE code = ?", (days * 86_400, code))
    with serving("--no-browser", "--data", tmp_path, "--prune-days", "30") as (_, client):
        assert [table["code"] for table in client.http.get("/api/tables", headers=client.owner).json()["tables"]] == [
            "FRESH"
        ]
    with closing(sqlite3.connect(tmp_path / "tables.sqlite3")) as database:
        for part in ("commands", "rounds", "postings"):
            assert database.execute(f"SELECT DISTINCT code FROM {part}").fetchall() == [("FRESH",)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_an_unwritable_folder(tmp_path):
    tmp_path.chmod(0o555)
    arguments = [sys.executable, "-c", AS_NOBODY, "serve", "--no-browser", "--port", "0", "--data", "."]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 2
    assert done.stderr == "twentyone: cannot write to the data folder .: Permission denied. Choose another --data\n"


def test_a_file_in_place_of_the_folder(tmp_path):
    (tmp_path / "file").touch()
    assert "it is a file" in refusal("--data", tmp_path / "file")
    assert "cannot write to the data folder" in refusal("--data", tmp_path / "file/below")


def test_a_newer_database_is_refused_and_left_as_it_is(tmp_path):
    path = tmp_path / "tables.sqlite3"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    assert "saved by a newer twentyone" in refusal("--data", tmp_path)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database(tmp_path):
    (tmp_path / "tables.sqlite3").write_text("a shopping list" * 100)
    assert "is damaged" in refusal("--data", tmp_path)


@pytest.mark.parametrize("name", ["", "*", "a b", "a..b"])
def test_an_allowed_host_that_is_no_name(tmp_path, name):
    assert "is not a host name" in refusal("--data", tmp_path, "--allow-host", name)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses a home for any name")
def test_a_folder_in_the_home_of_no_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~no-such-person").touch()
    assert "it is a file" in refusal("--data", "~no-such-person")
