"""When two spellings mean the same well or the same class."""

import re
import unicodedata
from collections.abc import Container

NO_LABEL = re.compile(
    r"|-+|\?+|nc|n/c|na|n/a|#n/a|nan|null|none|missing|undefined|-999(\.25|\.99)?|-99999?(\.25)?"
    r"|no (core|recovery|samples?|data|returns)|lost core|core (loss|lost|gap)|not (cored|recovered|logged|described)"
)


def tidy(text: str) -> str:
    """A name as it is kept: composed accents, no control characters and no outer spaces."""
    return re.sub(r"[\x00-\x1f\x7f\xa0]+", " ", unicodedata.normalize("NFC", text)).strip()


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def well_key(name: str) -> str:
    """Case and punctuation are ignored, except between numbers: 25/11-5 and 25/1-15 are different wells."""
    marked = re.sub(r"(?<=\d)[\W_]+(?=\d)", "-", re.sub(r"(?<!\d)[\W_]+|[\W_]+(?![\W_]*\d)", "", fold(name)))
    return marked or fold(name)


def label_key(label: str) -> str:
    """Case, spacing and a closing full stop are ignored, and the code 3.0 is the code 3."""
    return re.sub(r"^(-?\d+(?:\.\d*[1-9])?)\.?0*$", r"\1", key) if "." in (key := fold(label).rstrip(".")) else key


def is_gap(label: str) -> bool:
    return NO_LABEL.fullmatch(label_key(label)) is not None


def unused(name: str, taken: Container[str]) -> str:
    """The name itself, or else the first of name_2, name_3, ... that is free."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def file_name(name: str) -> str:
    """A name that is one plain file on any system."""
    safe = re.sub(r"[^\w-]+", "_", name).strip("_-")[:60] or "unnamed"
    return f"{safe}_" if re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", safe, re.IGNORECASE) else safe
