"""When two spellings mean the same well or the same class."""

import re
import unicodedata
from collections.abc import Container

NO_LABEL = re.compile(
    r"|-+|\?+|nc|n/c|na|n/a|#n/a|nan|null|none|missing|undefined|-999(\.25|\.99)?|-99999?(\.25)?"
    r"|no (core|recovery|samples?|data|returns)|lost core|core (loss|lost|gap)|not (cored|recovered|logged|described)"
)
_PLACEHOLDER = re.compile(
    r"(unknown|unk|unkn|unnamed|untitled|default|any|new|no|your|enter)?(well)?(name)?|(unique)?wellid(entifier)?"
    r"|uwi|api(number)?|not(available|applicable|given|known|set|specified)|unspecified|tb[acd]|x+|0+"
)
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_LONGEST_FILE_NAME = 60


def tidy(text: str) -> str:
    """A name as it is kept: composed accents, no control characters and no outer spaces."""
    composed = unicodedata.normalize("NFC", text)
    return re.sub(r"[\x00-\x1f\x7f\xa0]+", " ", composed).strip()


def fold(text: str) -> str:
    """A name as it is compared: in lower case, with plain characters and single spaces."""
    words = unicodedata.normalize("NFKC", text).casefold().split()
    return " ".join(words)


def well_key(name: str) -> str:
    """Case and punctuation are ignored, except between numbers: 25/11-5 and 25/1-15 are different wells."""
    folded = fold(name)
    not_after_a_digit = r"(?<!\d)[\W_]+"
    not_before_a_digit = r"[\W_]+(?![\W_]*\d)"
    between_digits = r"(?<=\d)[\W_]+(?=\d)"
    key = re.sub(f"{not_after_a_digit}|{not_before_a_digit}", "", folded)
    key = re.sub(between_digits, "-", key)
    return key or folded  # a name may be all punctuation


def label_key(label: str) -> str:
    """Case, spacing and a closing full stop are ignored, and the code 3.0 is the code 3."""
    key = fold(label).rstrip(".")
    if "." not in key:
        return key
    trailing_zeros = r"^(-?\d+(?:\.\d*[1-9])?)\.?0*$"
    return re.sub(trailing_zeros, r"\1", key)


def is_gap(label: str) -> bool:
    return NO_LABEL.fullmatch(label_key(label)) is not None


def is_placeholder(name: str) -> bool:
    """Whether this is what a program writes in a header when nobody has given the well's name or number."""
    letters_and_digits = re.sub(r"[\W_]+", "", fold(name))
    return is_gap(name) or _PLACEHOLDER.fullmatch(letters_and_digits) is not None


def unused(name: str, taken: Container[str]) -> str:
    """The name itself, or else the first of name_2, name_3, ... that is free."""
    candidate = name
    number = 1
    while candidate in taken:
        number += 1
        candidate = f"{name}_{number}"
    return candidate


def file_name(name: str) -> str:
    """A name that is one plain file on any system."""
    plain = re.sub(r"[^\w-]+", "_", name).strip("_-")
    safe = plain[:_LONGEST_FILE_NAME] or "unnamed"
    if _WINDOWS_DEVICE.fullmatch(safe):
        return f"{safe}_"
    return safe
