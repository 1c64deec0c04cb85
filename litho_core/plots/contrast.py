"""Colours chosen for white paper, made to read on a dark page. Contrast is the ratio that WCAG defines."""

import colorsys
from functools import cache

import numpy as np

_LEGIBLE = 6.0
_DISTINCT = 1.8
_DARK = 0.1  # luminance


def _channels(colour: str) -> np.ndarray:
    return np.frombuffer(bytes.fromhex(colour[1:7]), dtype=np.uint8) / 255


def _luminance(colour: str) -> float:
    channels = _channels(colour)
    linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return float(linear @ [0.2126, 0.7152, 0.0722])


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


@cache
def is_lost_in_the_dark(colour: str, background: str) -> bool:
    return _luminance(background) < _DARK and contrast(colour, background) < _DISTINCT


@cache
def legible(colour: str, background: str) -> str:
    """On a dark page, the same hue made light enough for a thin line."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    while _luminance(background) < _DARK and contrast(colour, background) < _LEGIBLE and lightness < 1:
        lightness = min(lightness + 0.02, 1)
        channels = colorsys.hls_to_rgb(hue, lightness, saturation)
        colour = "#" + bytes(round(255 * channel) for channel in channels).hex()
    return colour


def visible_on(colour: str, background: str) -> str:
    """The colour itself, unless the page would swallow it."""
    return legible(colour, background) if is_lost_in_the_dark(colour, background) else colour
