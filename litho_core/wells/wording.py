"""Lists and counts, as messages give them."""

from collections import Counter
from collections.abc import Sequence

_MOST_NAMED = 4


def listed(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return ", ".join(names)
    return f"{', '.join(names[:_MOST_NAMED])} and {len(names) - _MOST_NAMED} more"


def shortened_apart(names: Sequence[str], longest: int) -> list[str]:
    """Names cut short, but never so that two read alike: those lose their middles instead, or else stay whole."""
    short = [name if len(name) <= longest else f"{name[: longest - 1]}…" for name in names]
    alike = Counter(short)
    start = longest // 3
    for number, name in enumerate(names):
        if alike[short[number]] > 1 and len(name) > longest:
            short[number] = f"{name[:start]}…{name[start + 1 - longest :]}"
    alike = Counter(short)
    return [cut if alike[cut] == 1 else name for name, cut in zip(names, short, strict=True)]


def in_few_figures(number: float) -> str:
    """Three significant ones, but never 1.25e+03."""
    return f"{number:.0f}" if abs(number) >= 100 else f"{number:.3g}"


def counted(count: int, noun: str) -> str:
    plural = f"{noun}es" if noun.endswith("s") else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"
