"""The colour and pattern that a new class starts with."""

import colorsys
from collections import Counter
from dataclasses import dataclass

from litho_core.wells.lithologies import LITHOLOGIES, lithology_of

# Okabe and Ito's colours first, which colour-blind readers can tell apart.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    *("#b8a900", "#7f7f7f", "#5d3a9b", "#8c564b", "#117777", "#aa3355"),
)
_LIGHTNESS_STEPS = (0.24, -0.22, 0.12, -0.11, 0.32, -0.3)
_DARKEST, _LIGHTNESS_RANGE = 0.1, 0.82


@dataclass(frozen=True)
class Style:
    colour: str
    pattern: str = ""


class Paintbox:
    """Hands out styles. Classes of one rock share its pattern and differ in shade; others take the palette in turn."""

    def __init__(self, colours_in_use: set[str]) -> None:
        self._in_use = colours_in_use
        self._turns: Counter[str] = Counter()

    def style_for(self, name: str) -> Style:
        lithology = lithology_of(name)
        for _ in range(len(PALETTE) * len(_LIGHTNESS_STEPS)):  # past this, every shade is taken and one must repeat
            style = _style(lithology, self._turns[lithology])
            self._turns[lithology] += 1
            if style.colour not in self._in_use:
                break
        self._in_use.add(style.colour)
        return style


def _style(lithology: str, turn: int) -> Style:
    if lithology:
        row = LITHOLOGIES[lithology]
        return Style(_shade(row["colour"], turn), row["pattern"])
    lap, place = divmod(turn, len(PALETTE))
    return Style(_shade(PALETTE[place], lap))


def _shade(colour: str, turn: int) -> str:
    if turn == 0:
        return colour
    red, green, blue = (channel / 255 for channel in bytes.fromhex(colour[1:]))
    hue, lightness, saturation = colorsys.rgb_to_hls(red, green, blue)
    step = _LIGHTNESS_STEPS[(turn - 1) % len(_LIGHTNESS_STEPS)]
    lightness = _DARKEST + (lightness + step - _DARKEST) % _LIGHTNESS_RANGE
    channels = colorsys.hls_to_rgb(hue, lightness, saturation)
    return "#" + bytes(round(channel * 255) for channel in channels).hex()
