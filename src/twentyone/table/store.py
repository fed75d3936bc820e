"""The SQLite database that holds every table."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from twentyone.core.errors import InputError, Refusal
from twentyone.table.evening import Posting

# Each script takes the database from one format version to the next. A released one never changes.
MIGRATIONS = (
    """
    CREATE TABLE tables (code TEXT PRIMARY KEY, created REAL NOT NULL, updated REAL NOT NULL, state BLOB NOT NULL);
    CREATE TABLE commands (
        code TEXT NOT NULL, token TEXT NOT NULL, id TEXT NOT NULL, version INTEGER NOT NULL, command TEXT NOT NULL,
        PRIMARY KEY (code, token, id)
    ) WITHOUT ROWID;
    CREATE TABLE rounds (
        code TEXT NOT NULL, number INTEGER NOT NULL, time REAL NOT NULL, record TEXT NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    CREATE TABLE postings (
        code TEXT NOT NULL, version INTEGER NOT NULL, line INTEGER NOT NULL, time REAL NOT NULL,
        kind TEXT NOT NULL, round INTEGER NOT NULL, account TEXT NOT NULL, amount INTEGER NOT NULL,
        PRIMARY KEY (code, version, line)
    ) WITHOUT ROWID;
    """,
)
FORMAT_VERSION = len(MIGRATIONS)


class StoreFailure(Refusal):
    """A change could not be saved, and so did not happen."""


class Change(NamedTuple):
    code: str
    version: int
    state: bytes
    command: tuple[str, str, str] | None
    """Its sender's token, its id and its JSON. None for what the clock did."""
    postings: Sequence[Posting]
    rounds: Sequence[tuple[int, dict[str, Any]]]


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._journal = Path(f"{path.resolve()}-wal")
        self.saves = 0
        try:
            self.connection = sqlite3.connect(path, isolation_level=None)
            try:
                self._migrate()
            except BaseException:
                self.close()
                raise
        except sqlite3.OperationalError as error:
            raise InputError(f"cannot write to {path}: {error}. Free some space, or use another --data") from None
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{path} is damaged or is no twentyone database ({error}). Move it away, or use another --data"
            ) from None

    def close(self) -> None:
        self.connection.close()

    def save(self, change: Change) -> None:
        """All of it or none of it. It then outlasts the process, and after `sync` a power cut too."""
        code, now, run = change.code, time.time(), self.connection.execute
        try:
            with self.connection:
                run("BEGIN IMMEDIATE")
                run(
                    "INSERT INTO tables VALUES (?, ?, ?, ?)"
                    " ON CONFLICT (code) DO UPDATE SET updated = excluded.updated, state = excluded.state",
                    (code, now, now, change.state),
                )
                if change.command is not None:
                    token, command_id, text = change.command
                    run(
                        "INSERT INTO commands VALUES (?, ?, ?, ?, ?)",
                        (code, token, command_id, change.version, text),
                    )
                for number, record in change.rounds:
                    text = json.dumps(record, ensure_ascii=False)
                    run("INSERT INTO rounds VALUES (?, ?, ?, ?)", (code, number, now, text))
                for line, posting in enumerate(change.postings):
                    row = (code, change.version, line, now, *posting)
                    run("INSERT INTO postings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        except sqlite3.Error as error:
            full = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            code = "refusal.server.disk_full" if full else "refusal.server.not_saved"
            raise StoreFailure(code, detail=str(error)) from error
        self.saves += 1

    def sync(self) -> None:
        """Safe on any thread. A commit is an append to the write-ahead log, on which SQLite holds no lock."""
        with self._journal.open("r+b", buffering=0) as journal:
            getattr(os, "fdatasync", os.fsync)(journal.fileno())

    def sync_every_save(self) -> None:
        """For a disk that fails to sync: a save then fails with it, and so its move is refused."""
        self.connection.execute("PRAGMA synchronous = FULL")

    def load(self, code: str) -> bytes | None:
        row = self.connection.execute("SELECT state FROM tables WHERE code = ?", (code,)).fetchone()
        return None if row is None else row[0]

    def has_command(self, code: str, token: str, command_id: str) -> bool:
        query = "SELECT 1 FROM commands WHERE code = ? AND token = ? AND id = ?"
        try:
            return self.connection.execute(query, (code, token, command_id)).fetchone() is not None
        except sqlite3.Error as error:
            raise StoreFailure("refusal.server.not_saved", detail=str(error)) from error

    def count(self) -> int:
        return int(self.connection.execute("SELECT count(*) FROM tables").fetchone()[0])

    def recent(self, offset: int, most: int) -> list[tuple[str, float]]:
        """Codes and times of last change, the newest first."""
        query = "SELECT code, updated FROM tables ORDER BY updated DESC LIMIT ? OFFSET ?"
        return self.connection.execute(query, (most, offset)).fetchall()

    @contextmanager
    def reader(self) -> Iterator[sqlite3.Connection]:
        """A connection of its own, for a long read on another thread while play goes on."""
        with closing(sqlite3.connect(self._path)) as connection:
            connection.execute("PRAGMA query_only = ON")
            yield connection

    def _migrate(self) -> None:
        run = self.connection.execute
        found = run("PRAGMA user_version").fetchone()[0]
        if found > FORMAT_VERSION:
            raise InputError(
                f"{self._path} was saved by a newer twentyone (format {found}; this one reads up to"
                f" {FORMAT_VERSION}). Upgrade twentyone, or use another --data"
            )
        run("PRAGMA journal_mode = WAL")
        run("PRAGMA synchronous = NORMAL")
        for version, script in enumerate(MIGRATIONS[found:], start=found + 1):
            self.connection.executescript(f"BEGIN; {script} PRAGMA user_version = {version}; COMMIT;")
        # A read-only file opens without complaint, and would otherwise fail at the first bet.
        run("BEGIN IMMEDIATE")
        run("ROLLBACK")
