"""Work that takes long enough to need a turn, progress and a way to stop."""

from typing import ClassVar, Generic, TypeVar

import msgspec

from litho_core.models.progress import Progress
from litho_core.project.snapshot import Snapshot

T = TypeVar("T")


class Task(msgspec.Struct, Generic[T], tag=True):
    """A request as a plain value, so that it can be stored and done by a worker. `run` gives a T."""

    title: ClassVar[str]
    keeps_its_best: ClassVar[bool] = False  # when it is asked to stop

    def run(self, snapshot: Snapshot, progress: Progress) -> T:
        raise NotImplementedError
