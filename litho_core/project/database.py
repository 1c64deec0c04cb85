"""The project's database, and the data files that its rows name."""

import sqlite3
import threading
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from litho_core.project.files import atomically
from litho_core.wells.problems import Damage, Refusal

T = TypeVar("T")

FORMAT_VERSION = 2
# Names that no folder of the user's has, since a project may share its folder with their files.
DATABASE, DATA, ORIGINALS = "lithoscope.sqlite", "lithoscope-data", "lithoscope-originals"
ALIASES, RUN_LOCK = "aliases.csv", "lithoscope.lock"
OWN_ENTRIES = (DATABASE, f"{DATABASE}-journal", DATA, ORIGINALS, ALIASES, RUN_LOCK)
_SCHEMA = (
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
    "CREATE TABLE wells (name TEXT PRIMARY KEY, file TEXT, entry BLOB NOT NULL, labels BLOB NOT NULL,"
    " parts BLOB, needs TEXT)",
    "CREATE TABLE settings (id INTEGER PRIMARY KEY, change TEXT NOT NULL, value BLOB NOT NULL, earlier BLOB,"
    " needs TEXT)",
    "CREATE TABLE results (key TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, fingerprint TEXT NOT NULL,"
    " created REAL NOT NULL, body BLOB NOT NULL, file TEXT, checksum TEXT, needs TEXT)",
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, task TEXT NOT NULL, title TEXT NOT NULL, arguments BLOB NOT NULL,"
    " status TEXT NOT NULL, progress REAL NOT NULL, message TEXT NOT NULL, pid INTEGER NOT NULL, born REAL NOT NULL)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class OlderFormat(Refusal):
    """The project must be migrated before it is used, which `tasks.open_project` does."""


class Project:
    """A folder that holds no project reads as an empty one, and becomes a project with its first change."""

    def __init__(self, folder: Path | str, oldest_format: int = FORMAT_VERSION, copy_of: Path | None = None) -> None:
        """`copy_of` is the read-only project that this one stands in for."""
        self.folder = Path(folder).expanduser().resolve()
        self._copy_of = copy_of
        self._oldest_format = oldest_format
        self._open = threading.local()

    @property
    def exists(self) -> bool:
        return self._has_database or self._has_data_files

    @property
    def _has_database(self) -> bool:
        return (self.folder / DATABASE).is_file()

    @property
    def _has_data_files(self) -> bool:
        return any(self.folder.glob(f"{DATA}/[!.]*"))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All of a change or none, and one writer at a time. Transactions nest."""
        if self._current:
            yield
            return
        if self._copy_of:
            raise Refusal(f"The project in {self._copy_of} is read-only. To change it, work in a copy of its folder.")
        if not self._is_set_up():
            self._set_up()
        with self._begun("BEGIN IMMEDIATE"):
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Several queries that must see the same moment."""
        if self._current or not self._is_set_up():
            yield
            return
        with self._begun("BEGIN"):
            yield

    def execute(self, sql: str, *values: object) -> list[Any]:
        with self.transaction():
            return self.query(sql, *values)

    def query(self, sql: str, *values: object) -> list[Any]:
        with self.reading():
            return self._current.execute(sql, values).fetchall() if self._current else []

    @property
    def _current(self) -> sqlite3.Connection | None:
        return getattr(self._open, "connection", None)

    @contextmanager
    def _begun(self, begin: str) -> Iterator[None]:
        with self._connect() as connection:
            connection.execute(begin)
            self._open.connection = connection
            try:
                yield
                connection.execute("COMMIT")
            finally:
                self._open.connection = None

    @contextmanager
    def _connect(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.folder / DATABASE, timeout=120, isolation_level=None)) as connection:
                yield connection
        except sqlite3.OperationalError as error:
            raise Refusal(f"The project in {self.folder} cannot be used: {error}. Earlier work is intact.") from error
        except sqlite3.DatabaseError as error:
            raise Damage(f"{self.folder / DATABASE} is damaged ({error}). Restore a backup.") from error

    def _is_set_up(self) -> bool:
        """Refuses a project that this release must not touch."""
        version = self._format_version()
        # Files are written only once the tables exist. Reading the version again allows for a project just begun.
        if not version and self._has_data_files and not self._format_version():
            raise Damage(
                f"{self.folder / DATABASE} is missing or empty, though the project's other files are there. Nothing "
                f"was changed. Put it back, restore a backup, or import the files in {ORIGINALS} into a new project."
            )
        if version > FORMAT_VERSION:
            raise Refusal(
                f"The project in {self.folder} has format version {version}, and this Lithoscope reads up to "
                f"version {FORMAT_VERSION}. Upgrade Lithoscope to open it."
            )
        if 0 < version < self._oldest_format:
            raise OlderFormat(f"The project in {self.folder} has format version {version}. Open it again.")
        return version > 0

    def _format_version(self) -> int:
        if not self._has_database:
            return 0
        with self._connect() as connection:
            return int(connection.execute("PRAGMA user_version").fetchone()[0])

    def _set_up(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._begun("BEGIN IMMEDIATE"):
            if self.query("PRAGMA user_version") == [(0,)]:  # or else another process was first
                for statement in _SCHEMA:
                    self.query(statement)

    def database_copy(self) -> bytes:
        with self._connect() as connection:
            return connection.serialize()

    def fact(self, name: str, kind: type[T], default: T) -> T:
        rows = self.query("SELECT value FROM facts WHERE name = ?", name)
        return msgspec.json.decode(rows[0][0], type=kind) if rows else default

    def set_fact(self, name: str, value: object) -> None:
        self.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, msgspec.json.encode(value))

    @property
    def revision(self) -> str:
        """Changes whenever the wells, their classes or the settings do."""
        return self.fact("revision", str, "")

    def touch(self) -> None:
        self.set_fact("revision", uuid.uuid4().hex)

    def path(self, file: str) -> Path:
        return self.folder / DATA / Path(file).name

    def add_file(self, content: bytes, suffix: str) -> str:
        """Data files never change. One is written within the transaction that names it, so a kill leaves a stray."""
        name = f"{uuid.uuid4().hex}{suffix}"
        with atomically(self.path(name)) as file:
            file.write(content)
        return name

    def files_in_use(self) -> set[str]:
        rows = self.query("SELECT file FROM wells UNION SELECT file FROM results")
        for table in "wells", "results", "settings":
            rows += self.query(f"SELECT needed.value FROM {table}, json_each({table}.needs) AS needed")
        return {name for (name,) in rows if name}
