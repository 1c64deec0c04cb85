"""The lines of a LAS header, which lasio parses."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd
from lasio.reader import read_header_line

from litho_core.formats.text_tables import ALIGNED
from litho_core.wells import limits
from litho_core.wells.names import is_placeholder, tidy

_MOST_LINES = 20 * limits.COLUMNS
_LONGEST_ITEM = 1000
_DELIMITERS = {"COMMA": ",", "TAB": "\t"}
_MERE_LABEL = r"(?i)\s*(well( name)?|unique well id|api number)?\s*"
_CURVE_WITHOUT_DOT = r"(\w[^\s:.]*)\s*([^\s:.]*)\s*(?::(.*))?"  # NAME unit : description


class LasItem(NamedTuple):
    """One line: NAME.unit value : description."""

    name: str = ""
    unit: str = ""
    value: str = ""
    description: str = ""


def header_items(body: str) -> list[LasItem]:
    items = []
    for line in body.split("\n", _MOST_LINES):
        line = line.strip()[:_LONGEST_ITEM]
        if "." not in line or line.startswith("#"):
            continue
        parts = read_header_line(line)
        if parts["name"]:
            items.append(LasItem(parts["name"], parts["unit"], parts["value"], parts["descr"]))
    return items


def with_dots(curve_list: str) -> str:
    """Some writers leave out the dot after a curve's name, above all where it has no unit."""
    lines = []
    for line in curve_list.split("\n", _MOST_LINES):
        parts = re.fullmatch(_CURVE_WITHOUT_DOT, line.strip()[:_LONGEST_ITEM])
        lines.append(parts.expand(r"\1.\2 : \3") if parts else line)
    return "\n".join(lines)


def _with_number_first(item: LasItem) -> LasItem:
    is_reversed = re.search(r"\d", item.description) and not re.search(r"\d", item.value)
    return item._replace(value=item.description) if is_reversed else item


class LasHeader:
    """What the ~Version and ~Well sections say."""

    def __init__(self, bodies: Iterable[str]) -> None:
        self._items = {item.name.upper(): item for body in bodies for item in header_items(body)}

    @property
    def items(self) -> list[LasItem]:
        """Each with its value in place. LAS 1.2 has a label before the colon and the value after it."""
        if not self._is_version_1:
            return list(self._items.values())
        return [_with_number_first(item) for item in self._items.values()]

    @property
    def _is_version_1(self) -> bool:
        return self._value("VERS").startswith("1")

    @property
    def null(self) -> float:
        """The value that stands for a missing reading, or NaN if none is given."""
        return self._number("NULL")

    @property
    def stop(self) -> float:
        """The depth of the last row, or NaN if none is given."""
        stop = self._number("STOP")
        return math.nan if stop == self.null else stop

    @property
    def separator(self) -> str:
        return _DELIMITERS.get(self._value("DLM").upper(), ALIGNED)

    @property
    def is_wrapped(self) -> bool:
        return self._value("WRAP").upper().startswith("Y")

    @property
    def depth_units(self) -> tuple[str, ...]:
        return tuple(self._items[name].unit for name in ("STRT", "STOP", "STEP") if name in self._items)

    def identifier(self, name: str) -> str:
        """The well's name or one of its numbers, or "" if the file leaves it open."""
        text = self._value_in_version_1(name) if self._is_version_1 else self._value(name)
        return "" if is_placeholder(text) else text

    def _number(self, name: str) -> float:
        written = self._value(name).replace(",", ".")
        return float(pd.to_numeric(written, errors="coerce"))

    def _value(self, name: str) -> str:
        return tidy(self._items.get(name, LasItem()).value)

    def _value_in_version_1(self, name: str) -> str:
        """LAS 1.2 has the label before the colon and the value after it, though not every writer obeys."""
        item = self._items.get(name, LasItem())
        before, _, after = f"{item.value}:{item.description}".partition(":")
        if re.fullmatch(_MERE_LABEL, after):
            return tidy(before)
        return tidy(after)
