"""The fonts on this computer that a printed page needs. Matplotlib's own has no Chinese."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from matplotlib import font_manager

_OWN = "DejaVu Sans"
# The sans-serif fonts for Chinese that come with Windows, macOS and Linux are tried before any other.
_PREFERRED = ("Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC", "Noto Sans CJK JP", "SimHei")
_ONLY_BOXES = "lastresort"  # such a font claims every letter


class Fonts(NamedTuple):
    """`missing` has the letters that no font here can draw."""

    families: list[str]
    missing: str


def fonts_for(texts: Iterable[str]) -> Fonts:
    missing = {letter for text in texts for letter in text if letter.isprintable()} - _letters_in(_OWN)
    families = [_OWN]
    for family in _installed() if missing else []:
        if missing & _letters_in(family):
            families.append(family)
            missing -= _letters_in(family)
        if not missing:
            break
    return Fonts(families, "".join(sorted(missing)))


@cache
def _installed() -> list[str]:
    """Matplotlib lists the fonts only once in its life, so any that came later are added."""
    manager = font_manager.fontManager
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError, NotImplementedError):  # not a font that it can draw with
            manager.addfont(path)
    names = {name for name in manager.get_font_names() if _ONLY_BOXES not in name.replace(" ", "").lower()}
    return [name for name in _PREFERRED if name in names] + sorted(names - set(_PREFERRED))


@cache
def _letters_in(family: str) -> frozenset[str]:
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties(family=[family])))
    return frozenset(map(chr, font.get_charmap()))
