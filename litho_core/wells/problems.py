"""The two ways work stops short: a refusal, and a question for the user."""

import errno
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


class Refusal(Exception):
    """Something cannot be done. The message, written for a geologist, gives the cause and the remedy."""


class Damage(Refusal):
    """A stored file is missing, or is not as it was written."""


def explain(error: BaseException) -> str:
    """One line for the user, whatever went wrong."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, MemoryError):
        return "The computer ran out of memory. Close other programs, or work with fewer wells at a time."
    if isinstance(error, OSError):
        cause = "the disk is full" if error.errno == errno.ENOSPC else (error.strerror or str(error))
        return f"Could not use {error.filename or 'a file'}: {cause}. Earlier work is intact."
    return f"Unexpected {type(error).__name__}: {error}"


@dataclass(frozen=True)
class Question:
    key: str
    source: str
    text: str
    options: tuple[str, ...]

    @property
    def scoped_key(self) -> str:
        return f"{self.key}@{self.source}"


@dataclass
class Dialogue:
    """What an import asks and reports. An open question gets a provisional answer, so one pass finds them all."""

    answers: Mapping[str, str] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)

    def given(self, key: str, source: str) -> str | None:
        return self.answers.get(f"{key}@{source}", self.answers.get(key))

    def ask(self, key: str, source: str, text: str, options: Sequence[str]) -> str:
        answer = (self.given(key, source) or "").casefold()
        for option in options:
            if option.casefold() == answer:
                return option
        if not any((asked.key, asked.source) == (key, source) for asked in self.questions):
            self.questions.append(Question(key, source, text, tuple(options)))
        return options[0]

    def note(self, source: str, text: str) -> None:
        self.notes.append((source, text))


class Unanswered(Refusal):
    """Questions that stopped the work. The message puts the first as the command line would answer it."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions
        first, *others = questions
        flag = f"--{first.key} " if first.key in ("depth-unit", "label", "well") else f"--answer {first.key}="
        options = [*first.options[:8], "..."] if len(first.options) > 8 else first.options
        message = f"{first.source}: {first.text} Answer with {flag}{'|'.join(options)}"
        if others:
            message += f" ({len(others)} more to answer)"
        super().__init__(message)
