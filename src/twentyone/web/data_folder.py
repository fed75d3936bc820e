"""The folder that holds the database and the owner's key. One server uses it at a time."""

import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import filelock
import platformdirs

from twentyone.core.errors import InputError
from twentyone.table.store import Store

DATABASE = "tables.sqlite3"
_KEY_LENGTH = 32


def default_folder() -> Path:
    return platformdirs.user_data_path("twentyone", appauthor=False)


@contextmanager
def open_folder(folder: Path) -> Iterator[tuple[Store, str]]:
    """The store and the owner's key. The system frees the lock if the process is killed."""
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(filelock.FileLock(folder / "server.lock", timeout=0))
            key = _owner_key(folder / "owner.key")
        except filelock.Timeout:
            raise InputError(
                f"another twentyone server is using {folder}. Use that one, stop it, or choose another --data"
            ) from None
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise InputError(f"cannot write to the data folder {folder}: {cause}. Choose another --data") from None
        yield held.enter_context(closing(Store(folder / DATABASE))), key


def _owner_key(path: Path) -> str:
    """Kept from run to run, so that the owner's open page and saved link go on working."""
    key = path.read_text(encoding="ascii", errors="ignore").strip() if path.exists() else ""
    if len(key) < _KEY_LENGTH:
        key = secrets.token_hex(_KEY_LENGTH // 2)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(key + "\n")
    return key
