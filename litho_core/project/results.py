"""What runs produce. Each result records a fingerprint of the data it came from."""

import hashlib
import time
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from litho_core.project.database import Project

T = TypeVar("T")


@dataclass(frozen=True)
class Result(Generic[T]):
    key: str
    name: str
    fingerprint: str
    created: float
    body: T
    file: str | None


@dataclass(frozen=True)
class Shelf(Generic[T]):
    """The results of one kind."""

    kind: str
    body: type[T]

    def put(
        self, project: Project, key: str, name: str, fingerprint: str, body: T, file: bytes = b"", suffix: str = ".zip"
    ) -> Result[T]:
        result = Result(key, name, fingerprint, time.time(), body, project.add_file(file, suffix) if file else None)
        project.execute(
            "INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)",
            *(
                f"{self.kind}:{key}",
                self.kind,
                name,
                fingerprint,
                result.created,
                msgspec.json.encode(body),
                result.file,
            ),
        )
        return result

    def get(self, project: Project, key: str) -> Result[T] | None:
        return next(iter(self._select(project, "key = ?", f"{self.kind}:{key}")), None)

    def all(self, project: Project) -> list[Result[T]]:
        """Oldest first."""
        return self._select(project, "kind = ? ORDER BY created", self.kind)

    def delete(self, project: Project, key: str) -> None:
        project.execute("DELETE FROM results WHERE key = ?", f"{self.kind}:{key}")

    def _select(self, project: Project, where: str, value: str) -> list[Result[T]]:
        rows = project.query(f"SELECT key, name, fingerprint, created, body, file FROM results WHERE {where}", value)
        return [
            Result(key.partition(":")[2], name, fingerprint, created, msgspec.json.decode(body, type=self.body), file)
            for key, name, fingerprint, created, body, file in rows
        ]


def digest(*values: object) -> str:
    return hashlib.sha256(
        msgspec.json.encode(msgspec.to_builtins(values, str_keys=True), order="deterministic")
    ).hexdigest()[:20]


def stamp(project: Project) -> tuple[int, float]:
    """Changes whenever the results do."""
    return next(iter(project.query("SELECT count(*), total(created) FROM results")), (0, 0.0))
