"""The user's additions to the table of mnemonics: rows of mnemonic and curve in the project's aliases.csv."""

import csv
import io

from litho_core.project.database import ALIASES, Project
from litho_core.project.files import atomically
from litho_core.wells.curves import ROLES, curve_name
from litho_core.wells.decoding import decode
from litho_core.wells.problems import Refusal


def own_aliases(project: Project) -> dict[str, str]:
    path = project.folder / ALIASES
    if not path.exists():
        return {}
    text = decode(path.read_bytes())
    if text is None:
        raise Refusal(f"{ALIASES} is not text in a known encoding. Save it as CSV in UTF-8.")
    text = text.replace(";", ",").replace("\t", ",")  # Excel's "Unicode text" has tabs
    rows = [[curve_name(cell) for cell in row] for row in csv.reader(text.splitlines()) if "".join(row).strip()]
    aliases = {}
    for mnemonic, *rest in rows:
        role = rest[0] if rest else ""
        if role in ROLES:
            aliases[mnemonic] = role
        elif role != "CURVE":  # the heading
            raise Refusal(f"{ALIASES}: the row for {mnemonic} must go on with one of {', '.join(ROLES)}.")
    return aliases


def add_alias(project: Project, mnemonic: str, role: str) -> None:
    with project.transaction():
        aliases = own_aliases(project) | {curve_name(mnemonic): role}
        text = io.StringIO()
        csv.writer(text).writerows([("mnemonic", "curve"), *aliases.items()])
        with atomically(project.folder / ALIASES) as file:
            file.write(text.getvalue().encode())
