"""How long work says how far it has got."""

from collections.abc import Callable

Progress = Callable[[float, str], None]


class Stopped(Exception):
    """Raised by a progress callback when the user has asked the run to stop."""


def quietly(share: float, message: str) -> None:
    """Progress that nobody watches."""


def part_of(progress: Progress, start: float, stop: float) -> Progress:
    return lambda share, message: progress(start + share * (stop - start), message)
