"""LAS 1.2, 2.0 and 3.0: which sections make a well, and which of them make a sheet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from litho_core.formats.las_data import data_columns
from litho_core.formats.las_header import LasHeader, LasItem, header_items
from litho_core.formats.sheet import Sheet
from litho_core.wells import limits
from litho_core.wells.curves import stated_matrix
from litho_core.wells.problems import Refusal

_MOST_SECTIONS = 10 * limits.WELLS_IN_A_FILE
_VERSION_TITLE = r"v(ersion.*|\b.*)?$"
_CURVES_TITLE = r"c(urves?(_?info.*)?)?"
_PARAMETERS_TITLE = r"p(ar.*)?|log_parameter.*"
_LOG_DATA_TITLE = r"a(sc.*|[^_]*)|log_data.*"
_KNOWN_DATA_TITLE = "lith|tops|inclinometry"


class LasSection(NamedTuple):
    """`title` is what follows the tilde, in lower case."""

    title: str
    body: str

    @property
    def name(self) -> str:
        return re.split(r"[\s|]", self.title)[0]

    @property
    def holds_data(self) -> bool:
        return "_data" in self.name or re.fullmatch(_LOG_DATA_TITLE, self.name) is not None

    @property
    def defined_by(self) -> str:
        """The section that lists this one's columns. LAS 3 may name it: ~Core_Data | Core_Definition."""
        stated = self.title.partition("|")[2].strip()
        return stated or self.name.replace("_data", "_definition")


def looks_like_las(text: str) -> bool:
    return re.search(r"(?im)^[ \t]*~[VWC]", text[:20_000]) is not None


def read_las(text: str, source: str, stem: str) -> Iterator[Sheet]:
    """One sheet for the logs, and one for each LAS 3 section of lithology, tops, survey or notes."""
    for sections in _sections_by_well(text):
        sheets = _well_sheets(sections, source, stem)
        if not sheets:
            raise Refusal("the file has a header but no data section (~A). It may have been cut short.")
        yield from sheets


def _sections_by_well(text: str) -> list[list[LasSection]]:
    """Files are sometimes joined end to end, so each version section begins another well."""
    wells: list[list[LasSection]] = []
    for section in _sections(text):
        if not wells or re.match(_VERSION_TITLE, section.title):
            wells.append([])
        wells[-1].append(section)
    return wells


def _sections(text: str) -> Iterator[LasSection]:
    starts = _section_starts(text)
    limits.require_within(len(starts), _MOST_SECTIONS, "sections")
    stops = [*starts[1:], len(text)]
    for start, stop in zip(starts, stops, strict=False):
        title, _, body = text[start + 1 : stop].partition("\n")
        yield LasSection(title.strip().lower()[:200], body)


def _section_starts(text: str) -> list[int]:
    """Where a tilde begins a line. Jumping from tilde to tilde is far quicker than visiting every line."""
    starts = []
    tilde = text.find("~")
    while tilde >= 0:
        just_before = text[max(tilde - 80, 0) : tilde]
        earlier_in_line = just_before.rpartition("\n")[2]
        if not earlier_in_line.strip():
            starts.append(tilde)
        line_end = text.find("\n", tilde)
        if line_end < 0:
            break
        tilde = text.find("~", line_end)
    return starts


def _well_sheets(sections: list[LasSection], source: str, stem: str) -> list[Sheet]:
    header = LasHeader(section.body for section in sections if section.title.startswith(("v", "w")))
    blank = replace(_blank_sheet(header, source, stem), neutron_matrix=_neutron_matrix(sections))
    definitions: dict[str, str] = {}
    sheets = []
    for section in sections:
        if "_definition" in section.name:
            definitions[section.name] = section.body
        elif re.fullmatch(_CURVES_TITLE, section.name):
            definitions["curve"] = section.body
            definitions["log_definition"] = section.body
        elif section.holds_data:
            sheets.append(_data_sheet(blank, section, definitions, header))
    return sheets


def _neutron_matrix(sections: list[LasSection]) -> str:
    """A value that touches the dot, as in MATR.SAND, stands where the unit belongs."""
    bodies = [section.body for section in sections if re.fullmatch(_PARAMETERS_TITLE, section.name)]
    items = [item for body in bodies for item in header_items(body)]
    return stated_matrix({item.name.upper(): item.value or item.unit for item in items})


def _blank_sheet(header: LasHeader, source: str, stem: str) -> Sheet:
    """What all of a well's sheets have in common."""
    name = header.identifier("WELL")
    uwi = header.identifier("UWI")
    api = header.identifier("API")
    licence = header.identifier("LIC")
    return Sheet(
        source,
        columns=[],
        fallback_name=stem,
        well=name or uwi or api,
        uwi=uwi or api,
        other_names=tuple(other for other in (uwi, api, licence, stem) if other),
        null=header.null,
        from_log_file=True,
    )


def _data_sheet(blank: Sheet, section: LasSection, definitions: dict[str, str], header: LasHeader) -> Sheet:
    holds_logs = "_data" not in section.name or section.name.startswith("log_")
    if not holds_logs:
        items = header_items(definitions.get(section.defined_by, ""))
        return _sheet_beside_logs(blank, section, items, header)
    curve_list = definitions.get("log_definition", "")
    items = header_items(definitions.get(section.defined_by, curve_list))
    columns = data_columns(items, section.body, header.separator, header.is_wrapped)
    return replace(blank, columns=columns, depth_units=header.depth_units)


def _sheet_beside_logs(blank: Sheet, section: LasSection, items: list[LasItem], header: LasHeader) -> Sheet:
    """A LAS 3 section of something else. One that cannot be read is reported as empty, and never blocks the logs."""
    source = f"{blank.source} [{section.name}]"
    try:
        columns = data_columns(items, section.body, header.separator, wrapped=False)
    except Refusal:
        return replace(blank, source=source, notes_only=True)
    is_known_kind = re.match(_KNOWN_DATA_TITLE, section.name) is not None
    return replace(blank, source=source, columns=columns, notes_only=not is_known_kind)
