"""What the comments above a Petrel well trace say: the unit of its depths, and where the well is."""

import re
from collections.abc import Sequence

from litho_core.formats.header_location import HeaderValue, header_location
from litho_core.wells.location import Location

_DEPTH_UNIT = r"(?i)#\s*depth\b.*given in (?P<unit>\w+)-units"
_LENGTH = r": ?(?P<text>-?[\d.]+) ?(\((?P<unit>\w+)\))?"
_LOCATING = {  # by the mnemonic that a LAS header would use
    "X": rf"well head x-coordinate{_LENGTH}",
    "Y": rf"well head y-coordinate{_LENGTH}",
    "EREF": rf"well (datum|kb)[^:]*{_LENGTH}",
    "HZCS": r"xyz trace is given in coordinate system (?!undefined)(?P<text>.+)",
}


def petrel_depth_unit(lines: Sequence[str]) -> str:
    found = (re.match(_DEPTH_UNIT, line) for line in lines)
    return next((each["unit"] for each in found if each), "")


def petrel_location(lines: Sequence[str]) -> Location:
    values = []
    for line in lines:
        for mnemonic, pattern in _LOCATING.items():
            found = re.match(rf"# ?{pattern}", line, re.IGNORECASE)
            if found:
                values.append(HeaderValue(mnemonic, found["text"], found.groupdict().get("unit") or ""))
    return header_location(values, petrel_depth_unit(lines))
