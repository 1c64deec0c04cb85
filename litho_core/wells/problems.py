"""The two ways work stops short: a refusal, and a question for the user."""

import errno
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from litho_core.wells.layout import Layout

STORED, THIS_FILE = "stored", "this-file"
KIND = "kind"
REPLACE, ADD = "replace", "add"
_SYNONYMS = {"first": STORED, "last": THIS_FILE, "this file": THIS_FILE}
_FLAGS = ("depth-unit", "label", "well")  # questions with an option of their own on the command line
_TABLE_IN_BRACKETS = r" \[([^\[\]]|\[[^\[\]]*\])*\]$"  # its name may have brackets of its own
_MOST_OPTIONS_SHOWN = 8
_MOST_DETAILS_SHOWN = 20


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


def file_of(source: str) -> str:
    """A source is a file's name, followed by that of a sheet or section in brackets if it has several."""
    return re.sub(_TABLE_IN_BRACKETS, "", source)


@dataclass(frozen=True)
class Question:
    """`details` are the rows of a table that helps to answer it."""

    key: str
    source: str
    text: str
    options: tuple[str, ...]
    details: tuple[dict[str, str], ...] = ()

    @property
    def scoped_key(self) -> str:
        return f"{self.key}@{self.source}"


@dataclass
class Dialogue:
    """What an import asks and reports. An open question gets a provisional answer, so one pass finds them all.

    `depth_unit` is the one that the user reads depths in.
    """

    answers: Mapping[str, str] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    depth_unit: str = "m"

    def given(self, key: str, source: str) -> str | None:
        """The answer for this table, or else for its file, or else for every file."""
        narrowest_first = (f"{key}@{source}", f"{key}@{file_of(source)}", key)
        return next((self.answers[each] for each in narrowest_first if each in self.answers), None)

    def ask(
        self, key: str, source: str, text: str, options: Sequence[str], details: Sequence[dict[str, str]] = ()
    ) -> str:
        answer = _in_one_spelling(self.given(key, source) or "")
        for option in options:
            if _in_one_spelling(option) == answer:
                return option
        if not any((asked.key, asked.source) == (key, source) for asked in self.questions):
            self.questions.append(Question(key, source, text, tuple(options), tuple(details)))
        return options[0]

    def note(self, source: str, text: str) -> None:
        self.notes.append((source, text))


def _in_one_spelling(answer: str) -> str:
    return _SYNONYMS.get(answer.casefold(), answer.casefold())


class Unanswered(Refusal):
    """Questions that stopped the work. The message puts the first as the command line would answer it."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions
        first, *others = questions
        message = f"{first.source}: {first.text} Answer with {_as_options(first)}"
        if others:
            message += f" ({len(others)} more to answer)"
        super().__init__("\n".join([message, *_as_lines(first.details)]))


def as_answer(key: str, source: str, value: str) -> str:
    """The option that answers for one table only."""
    answer = f"{key}@{source}={value}"
    return f'--answer "{answer}"' if " " in answer else f"--answer {answer}"


def _as_options(question: Question) -> str:
    if question.key == KIND:  # the other files of an import are seldom of the same kind
        return as_answer(KIND, question.source, "|".join(question.options))
    if question.options == (REPLACE, ADD):
        return f"--{REPLACE} or --{ADD}"
    flag = f"--{question.key} " if question.key in _FLAGS else f"--answer {question.key}="
    options = question.options
    if len(options) > _MOST_OPTIONS_SHOWN:
        options = (*options[:_MOST_OPTIONS_SHOWN], "...")
    return flag + "|".join(options)


def _as_lines(details: Sequence[Mapping[str, str]]) -> list[str]:
    lines = []
    for row in details[:_MOST_DETAILS_SHOWN]:
        (_, subject), *cells = row.items()
        lines += [subject, *(f"  {heading}: {cell}" for heading, cell in cells)]
    if len(details) > _MOST_DETAILS_SHOWN:
        lines.append(f"and {len(details) - _MOST_DETAILS_SHOWN} more")
    return lines
