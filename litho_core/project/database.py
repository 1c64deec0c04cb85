"""The project's database, and the data files that its rows name."""

import sqlite3
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from litho_core.project.files import atomically
from litho_core.wells.problems import Refusal

T = TypeVar("T")

FORMAT_VERSION = 1
# Names that no folder of the user's has, since a project may share its folder with their files.
DATABASE, DATA, ORIGINALS = "lithoscope.sqlite", "lithoscope-data", "lithoscope-originals"
OWN_ENTRIES = (DATABASE, f"{DATABASE}-journal", DATA, ORIGINALS, "aliases.csv", "lithoscope.lock")
_SCHEMA = (
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE wells (name TEXT PRIMARY KEY, file TEXT, entry BLOB NOT NULL, labels BLOB NOT NULL)",
    "CREATE TABLE settings (id INTEGER PRIMARY KEY, change TEXT NOT NULL, value BLOB NOT NULL)",
    "CREATE TABLE results (key TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, fingerprint TEXT NOT NULL,"
    " created REAL NOT NULL, body BLOB NOT NULL, file TEXT)",
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, task TEXT NOT NULL, title TEXT NOT NULL, arguments BLOB NOT NULL,"
    " status TEXT NOT NULL, progress REAL NOT NULL, message TEXT NOT NULL, pid INTEGER NOT NULL, born REAL NOT NULL)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class Project:
    """A folder that holds no project reads as an empty one, and becomes a project with its first change."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder).expanduser().resolve()
        self._open = threading.local()

    @property
    def exists(self) -> bool:
        return (self.folder / DATABASE).is_file()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of a change or none, and one writer at a time. Transactions nest."""
        if getattr(self._open, "connection", None):
            yield
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._connect() as connection:
            connection.execute("BEGIN IMMEDIATE")
            if not self._version(connection):
                for statement in _SCHEMA:
                    connection.execute(statement)
            self._open.connection = connection
            try:
                yield
                connection.execute("COMMIT")
            finally:
                self._open.connection = None

    def execute(self, sql: str, *values: object) -> list[Any]:
        with self.transaction():
            return self.query(sql, *values)

    def query(self, sql: str, *values: object) -> list[Any]:
        if current := getattr(self._open, "connection", None):
            return current.execute(sql, values).fetchall()
        if not self.exists:
            return []
        with self._connect() as connection:
            return connection.execute(sql, values).fetchall() if self._version(connection) else []

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.folder / DATABASE, timeout=120, isolation_level=None)) as connection:
                yield connection
        except sqlite3.OperationalError as error:
            raise Refusal(f"The project in {self.folder} cannot be used: {error}. Earlier work is intact.") from error
        except sqlite3.DatabaseError as error:
            raise Refusal(f"{self.folder / DATABASE} is damaged ({error}). Restore it from a backup.") from error

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT_VERSION:
            raise Refusal(
                f"The project in {self.folder} has format version {version}, and this Lithoscope reads up to "
                f"version {FORMAT_VERSION}. Upgrade Lithoscope to open it."
            )
        return version

    def snapshot(self) -> bytes:
        with self._connect() as connection:
            return connection.serialize()

    def fact(self, name: str, kind: type[T], default: T) -> T:
        rows = self.query("SELECT value FROM facts WHERE name = ?", name)
        return msgspec.json.decode(rows[0][0], type=kind) if rows else default

    def set_fact(self, name: str, value: object) -> None:
        self.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, msgspec.json.encode(value))

    @property
    def revision(self) -> str:
        """Changes whenever the wells or the settings do."""
        return self.fact("revision", str, "")

    def touch(self) -> None:
        self.set_fact("revision", uuid.uuid4().hex)

    def path(self, file: str) -> Path:
        return self.folder / DATA / Path(file).name

    def add_file(self, content: bytes, suffix: str) -> str:
        """Data files never change. One is written before the row that names it, so a kill leaves only a stray."""
        name = f"{uuid.uuid4().hex}{suffix}"
        with atomically(self.path(name)) as file:
            file.write(content)
        return name

    def files_in_use(self) -> set[str]:
        return {name for (name,) in self.query("SELECT file FROM wells UNION SELECT file FROM results") if name}

    def sweep(self) -> None:
        """Remove data files that no row names, once they are too old for a run to be about to."""
        used = self.files_in_use()
        for path in self.folder.glob(f"{DATA}/*{'[0-9a-f]' * 32}.*"):
            with suppress(OSError):
                if path.name not in used and path.stat().st_mtime < time.time() - 3600:
                    path.unlink()
