"""The SQLite database that holds every table."""

import logging
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from msgspec.json import encode

from twentyone.core.errors import InputError, Refusal
from twentyone.table import database
from twentyone.table.migrations import FORMAT_VERSION, MIGRATIONS
from twentyone.table.store import Change, Flushed, History, StoreFailure, cause_of
from twentyone.table.wal import WriteAheadLog, set_aside_foreign_log

log = logging.getLogger(__name__)

IN_MEMORY = Path(":memory:")


class SqliteStore:
    """In a file or in memory. Only `flush` may take long. A method that cannot do its work raises `StoreFailure`."""

    def __init__(self, path: Path) -> None:
        self._log: WriteAheadLog | None = None
        self._damage_told = self._sync_failed = False
        self.saves = 0
        """How many changes have been saved since the store was opened."""
        try:
            # As SQLite does, so that the log is looked for beside the file that a link leads to.
            self._path = path if path == IN_MEMORY else path.resolve()
            set_aside_foreign_log(self._path)
            self.connection = sqlite3.connect(self._path, isolation_level=None)
            try:
                self._open()
            except BaseException:
                self.close()
                raise
        except (sqlite3.Error, OSError) as error:
            raise database.cannot_open(path, error) from None

    def close(self) -> None:
        if self._log is None:
            self.connection.close()
        else:
            self._log.close(self.connection)

    def save(self, change: Change) -> None:
        """Save all of a change, or refuse all of it if its command was saved before. Reads see it at once."""
        code, version, carried = change.code, change.version, change.carried
        now, run = time.time(), self.connection.cursor().execute
        try:
            if self._log is not None:
                self._log.check_in_place()
            with self.connection:
                run("BEGIN IMMEDIATE")
                run(
                    "INSERT INTO tables VALUES (?, ?, ?, ?, ?)"
                    " ON CONFLICT (code) DO UPDATE SET updated = excluded.updated, state = excluded.state",
                    (code, now, now, change.state, carried.origin if carried else secrets.token_hex(16)),
                )
                if carried:
                    self._add_missing_rows(code, carried)
                if change.command is not None:
                    token, command_id, text = change.command
                    run("INSERT INTO commands VALUES (?, ?, ?, ?, ?)", (code, token, command_id, version, text))
                for number, *parts in change.rounds:
                    texts = (encode(part).decode() for part in parts)
                    run("INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?)", (code, number, now, *texts))
                for number, revision, content in change.entries:
                    run("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (code, number, revision, now, encode(content)))
                for line, posting in enumerate(change.postings):
                    run("INSERT INTO postings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (code, version, line, now, *posting))
                # Unlike the commit at the end of `with`, this one is compiled only once.
                run("COMMIT")
        except sqlite3.IntegrityError as error:
            raise Refusal("refusal.server.not_saved", detail=str(error)) from error
        except (sqlite3.Error, OSError) as error:
            raise self._failure(error, "refusal.server.not_saved") from error
        self.saves += 1

    def flush(self, done: Flushed) -> None:
        """Make every save so far outlast a power cut. A host's own store may call `done` later."""
        done(self.sync())

    def sync(self) -> int | Exception:
        """Put every save so far on the disk. Returns their number, or the error. Safe on any thread."""
        covered = self.saves
        try:
            if self._log is not None:
                # After a failed sync the system may take the log's pages for written, so a second would prove nothing.
                (self._log.rewrite if self._sync_failed else self._log.sync)()
        except Exception as error:
            self._sync_failed = True
            return error
        self._sync_failed = False
        return covered

    def load(self, code: str) -> bytes | None:
        rows = self._read("SELECT state FROM tables WHERE code = ?", code)
        return rows[0][0] if rows else None

    def has_command(self, code: str, token: str, command_id: str) -> bool:
        query = "SELECT 1 FROM commands WHERE code = ? AND token = ? AND id = ?"
        with self._refusing("refusal.server.not_saved"):
            return self.connection.execute(query, (code, token, command_id)).fetchone() is not None

    def entry(self, code: str, number: int) -> bytes | None:
        """The latest revision of a round's entry."""
        query = "SELECT content FROM entries WHERE code = ? AND round = ? ORDER BY revision DESC"
        return next((content for (content,) in self._read(query, code, number)), None)

    def accounts(self, code: str) -> list[str]:
        """Every name in a table's ledger."""
        return [account for (account,) in self._read("SELECT DISTINCT account FROM postings WHERE code = ?", code)]

    def unchanged_since(self, moment: float) -> list[str]:
        return [code for (code,) in self._read("SELECT code FROM tables WHERE updated < ?", moment)]

    def delete(self, code: str, unchanged_since: float) -> None:
        """Delete a table with its ledger and rounds, unless it has been played since that moment."""
        run = self.connection.execute
        with self._refusing("refusal.server.not_saved"), self.connection:
            run("BEGIN IMMEDIATE")
            if run("DELETE FROM tables WHERE code = ? AND updated < ?", (code, unchanged_since)).rowcount:
                for part in ("commands", "rounds", "entries", "postings"):
                    run(f"DELETE FROM {part} WHERE code = ?", (code,))

    def count(self) -> int:
        return int(self._read("SELECT count(*) FROM tables")[0][0])

    def recent(self, offset: int, most: int) -> list[tuple[str, float]]:
        """Tables' codes and their times of last change, the newest first."""
        return self._read("SELECT code, updated FROM tables ORDER BY updated DESC LIMIT ? OFFSET ?", most, offset)

    @contextmanager
    def reader(self) -> Iterator[sqlite3.Connection]:
        """A file gets a connection of its own, for a long read on another thread while play goes on."""
        with self._refusing("refusal.server.not_read"):
            if self._log is None:
                yield self.connection
                return
            self._log.check_in_place()
            with closing(database.connect_existing(self._path, "mode=ro")) as connection:
                yield connection

    def _add_missing_rows(self, code: str, history: History) -> None:
        run = self.connection.executemany
        rounds = ((code, *row[:2], *(encode(part).decode() for part in row[2:])) for row in history.rounds)
        entries = ((code, *row[:3], encode(row.content)) for row in history.entries)
        postings = ((code, *row) for row in history.postings)
        run("INSERT OR IGNORE INTO rounds VALUES (?, ?, ?, ?, ?, ?)", rounds)
        run("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?, ?)", entries)
        run("INSERT OR IGNORE INTO postings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", postings)

    def _read(self, query: str, *values: object) -> list[Any]:
        with self._refusing("refusal.server.not_read"):
            return self.connection.execute(query, values).fetchall()

    @contextmanager
    def _refusing(self, code: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise self._failure(error, code) from error

    def _failure(self, error: Exception, usual_code: str) -> StoreFailure:
        if database.is_damage(error):
            if not self._damage_told:
                self._damage_told = True
                log.error("%s", database.Damaged(self._path))
            return StoreFailure("refusal.server.database_damaged")
        full = database.primary_code(error) == sqlite3.SQLITE_FULL
        return StoreFailure("refusal.server.disk_full" if full else usual_code, detail=cause_of(error))

    def _open(self) -> None:
        run, on_disk = self.connection.execute, self._path != IN_MEMORY
        found = self._format()
        database.require_whole(self.connection, self._path)
        if run("PRAGMA journal_mode = WAL").fetchone()[0] != "wal" and on_disk:
            raise database.cannot_hold_log(self._path)
        run("PRAGMA synchronous = NORMAL")
        run(database.FULL_FSYNC)
        self._migrate(found)
        if on_disk:
            self._log = WriteAheadLog(self.connection, self._path)

    def _format(self) -> int:
        found: int = self.connection.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT_VERSION:
            raise InputError(
                f"{self._path} was saved by a newer twentyone (format {found}; this one reads up to"
                f" {FORMAT_VERSION}). Upgrade twentyone, or use another --data"
            )
        return found

    def _migrate(self, found: int) -> None:
        for version, script in enumerate(MIGRATIONS[found:], start=found + 1):
            self.connection.executescript(f"BEGIN; {script} PRAGMA user_version = {version}; COMMIT;")
