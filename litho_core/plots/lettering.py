"""Fit words into the room there is. Lengths are in a screen's pixels; paper scales them all alike."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

TEXT_SIZE = 12
_SMALL_TEXT = 10
_SMALLEST_TEXT = 9
_MOST_LINES = 3
_NARROW_LETTERS = " .,:;'|!iljtfr()/-I"


def width_of(text: str, size: float = TEXT_SIZE) -> float:
    """A little generous for the screen's font, and right for the paper's."""
    return size * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter in _NARROW_LETTERS:
        return 0.3
    if letter in "mwMW%…":
        return 0.84
    return 0.62 if letter.isupper() else 0.53


def size_to_fit(text: str, room: float) -> int:
    """The largest size at which the text fits, or else the smallest that can be read."""
    return int(np.clip(room / max(width_of(text, 1), 1), _SMALLEST_TEXT, TEXT_SIZE))


def shortened(text: str, room: float, size: float = TEXT_SIZE, keep_last: int = 0) -> str:
    if width_of(text, size) <= room:
        return text
    ending = "…" + text[len(text) - keep_last :]
    return text[: _letters_within(text, room - width_of(ending, size), size)].rstrip() + ending


def _letters_within(text: str, room: float, size: float) -> int:
    ends = size * np.cumsum([_ems(letter) for letter in text])
    return max(1, int(np.searchsorted(ends, room, side="right")))


def wrapped(text: str, room: float) -> tuple[list[str], int]:
    """A few lines, and their size: a little smaller if that saves a line, and smaller still to keep a word whole."""
    words = re.findall(r"[^\s_]+[\s_]*", text)
    largest = min((size_to_fit(word.strip(), room) for word in words), default=TEXT_SIZE)
    sizes = range(largest, min(largest, _SMALL_TEXT) - 1, -1)
    size = min(sizes, key=lambda size: len(_lines_of(words, room, size)))
    lines = _lines_of(words, room, size)
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = [shortened("".join(lines[_MOST_LINES - 1 :]).strip(), room, size)]
    return [line.strip() for line in lines], size


def _lines_of(words: list[str], room: float, size: int) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and width_of((lines[-1] + word).strip(), size) <= room:
            lines[-1] += word
            continue
        while len(word) > 1 and width_of(word.strip(), size) > room:
            count = _letters_within(word, room, size)
            lines.append(word[:count])
            word = word[count:]
        lines.append(word)
    return lines


def sharing_lines(places: Sequence[float], most: int) -> list[list[int]]:
    """The numbers of the names on each line. Only where there are too few lines do close neighbours share one."""
    lines = [[number] for number in range(len(places))]

    def crowding(upper: int) -> tuple[int, float]:
        together = lines[upper] + lines[upper + 1]
        return len(together), places[together[-1]] - places[together[0]]

    while len(lines) > max(most, 1):
        upper = min(range(len(lines) - 1), key=crowding)
        lines[upper] += lines.pop(upper + 1)
    return lines


def spread(places: np.ndarray, apart: float, first: float, last: float) -> np.ndarray:
    """Increasing places, moved until they are `apart` and between `first` and `last`. Those with room stay."""
    taken_above = apart * np.arange(len(places))
    slack = places - taken_above
    pushed_down = np.maximum.accumulate(slack)
    pushed_up = np.minimum.accumulate(slack[::-1])[::-1]
    return np.clip((pushed_down + pushed_up) / 2, first, last - taken_above[-1]) + taken_above
