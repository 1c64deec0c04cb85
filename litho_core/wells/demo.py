"""Two synthetic fields to try the product on. No value here comes from a real well."""

import numpy as np
import pandas as pd

from litho_core.wells.curves import ROLES, Curve
from litho_core.wells.intervals import Intervals
from litho_core.wells.well import LabelSet, Well

LABELS = LabelSet("Synthetic core", "synthetic")
STEP = 0.125

# For each rock, every curve's (minimum, mean, maximum). Resistivities are log10, and neutron is in per cent.
# fmt: off
_BASIN_CURVES = ("GR", "CALI", "SP", "RDEP", "RXO", "RHOB", "DT", "NPHI", "PEF")
_BASIN = {
    "Sandstone": [(12, 45, 110), (8.2, 8.5, 9.2), (-85, -52, -5), (.3, 1.2, 2.4), (.2, 1, 2), (2.1, 2.33, 2.65), (60, 82, 105), (4, 17, 32), (1.5, 2.2, 3.8)],
    "Siltstone": [(25, 72, 135), (8.2, 8.8, 10.2), (-65, -30, 5), (.1, .85, 1.9), (.1, .8, 1.8), (2.2, 2.43, 2.68), (62, 85, 110), (8, 22, 38), (1.7, 2.8, 4.3)],
    "Shale": [(45, 103, 175), (8.3, 9.5, 12.5), (-40, -12, 15), (0, .5, 1.4), (0, .5, 1.4), (2.2, 2.48, 2.7), (68, 95, 125), (15, 31, 48), (2.1, 3.3, 4.8)],
    "Limestone": [(6, 30, 90), (8.2, 8.5, 9.1), (-65, -30, 0), (.7, 1.8, 3.1), (.6, 1.6, 2.8), (2.35, 2.61, 2.76), (46, 59, 85), (0, 7, 22), (3, 4.6, 5.5)],
    "Dolomite": [(6, 34, 95), (8.2, 8.5, 9.1), (-70, -35, 0), (.6, 1.7, 3), (.5, 1.5, 2.7), (2.4, 2.7, 2.9), (43, 56, 82), (1, 12, 27), (2.4, 3.5, 5)],
    "Coal": [(12, 45, 110), (8.3, 9.3, 12), (-50, -18, 10), (.9, 2, 3), (.8, 1.8, 2.8), (1.25, 1.6, 2.2), (90, 120, 145), (30, 48, 65), (.3, 1.1, 2.6)],
}
_BASIN_FORMATIONS = {"Upper Clastics": (4, 3, 4, 0, 0, 1), "Middle Shale": (1, 3, 6, 1, 0, 0), "Lower Carbonate": (0, 1, 2, 5, 4, 0)}
# The ranges and means of table 2 in the Hongche paper.
_VOLCANIC_CURVES = ("GR", "CALI", "SP", "RDEP", "RXO", "RHOB", "DT", "NPHI")
_VOLCANIC = {
    "Pyroclastic sedimentary rock": [(7.89, 43.24, 92.25), (7.66, 8.98, 11.66), (-45.81, -13.6, 18), (.21, 1.1, 2.36), (-.06, 1.11, 2.65), (2.01, 2.45, 2.75), (54.61, 76.88, 127.92), (.13, 24.54, 49.82)],
    "Tuff": [(6.02, 43.2, 95.28), (7.66, 8.84, 10.68), (-67.67, -16.26, 22.2), (.1, 1.34, 2.75), (-.36, 1.31, 2.08), (1.75, 2.45, 2.78), (56.16, 75.36, 124.06), (.16, 22.6, 53.44)],
    "Volcanic breccia": [(3.75, 19.77, 75.67), (7.63, 8.83, 12.02), (-63.02, -22.69, 17.09), (.41, 1.59, 2.97), (.21, 1.52, 3.24), (2.18, 2.54, 2.77), (52.94, 67.64, 102.12), (.17, 26.5, 46.1)],
    "Andesite": [(7.63, 39.35, 88.12), (8.07, 8.65, 10.14), (-52.17, -18.13, 10.92), (.46, 1.41, 2.68), (.02, 1.4, 3.02), (2.18, 2.53, 2.81), (53.54, 69.64, 98.29), (.1, 17.51, 41.17)],
    "Basalt": [(5.15, 18.04, 95.78), (7.64, 8.65, 10.91), (-85.2, -23.84, 1.16), (.33, 1.72, 3.27), (-.2, 1.65, 3.21), (2.1, 2.6, 2.83), (52, 63.61, 107.24), (.09, 22.04, 46.36)],
    "Sedimentary tuff": [(15.99, 54.73, 89.4), (8.17, 8.63, 9.84), (-61.93, -13.1, 16.46), (.22, .93, 1.74), (-.36, 1, 2.46), (1.55, 2.4, 2.58), (60.76, 82.05, 120.88), (.23, 23.57, 56.06)],
}
_VOLCANIC_FORMATIONS = {"Volcaniclastic Unit": (5, 4, 1, 0, 0, 2), "Explosive Unit": (1, 4, 5, 1, 1, 0), "Lava Unit": (0, 1, 2, 4, 5, 0)}
# fmt: on
FIELDS = {
    "basin": (_BASIN_CURVES, _BASIN, _BASIN_FORMATIONS),
    "volcanic": (_VOLCANIC_CURVES, _VOLCANIC, _VOLCANIC_FORMATIONS),
}
# How each curve follows porosity, which makes the curves move together within a bed.
_POROSITY = {"RHOB": -0.7, "DT": 0.7, "NPHI": 0.6, "RDEP": -0.7, "RXO": -0.7, "SP": -0.3}


def demo_field(field: str = "basin", wells: int = 8, cored: int = 6, seed: int = 0) -> list[Well]:
    rng = np.random.default_rng(seed)
    return [_well(f"Synthetic {field} {number + 1}", field, number < cored, rng) for number in range(wells)]


def _well(name: str, field: str, cored: bool, rng: np.random.Generator) -> Well:
    from scipy.ndimage import gaussian_filter1d
    from scipy.stats import beta, norm

    curves, rocks, formations = FIELDS[field]
    start = float(rng.integers(1450, 1650))
    rock_of_bed, tops = [], []
    lengths: list[int] = []
    for formation, shares in formations.items():
        tops.append((formation, start + STEP * sum(lengths)))
        for _ in range(rng.integers(18, 28)):
            rock_of_bed.append(rng.choice(len(rocks), p=np.array(shares) / sum(shares)))
            lengths.append(int(3 + rng.lognormal(2.5, 0.7)))
    rock = np.repeat(rock_of_bed, lengths)
    depth = start + STEP * np.arange(len(rock))

    def wander() -> np.ndarray:
        """Unit variance, shared between the well, the bed and the sample."""
        within = gaussian_filter1d(rng.normal(size=len(rock)), 2) * 2.66
        return 0.35 * rng.normal() + 0.66 * np.repeat(rng.normal(size=len(lengths)), lengths) + 0.66 * within

    porosity, logs = wander(), {}
    for curve, ranges in zip(curves, np.array(list(rocks.values())).transpose(1, 2, 0), strict=True):
        low, mean, high = ranges[:, rock]
        link, share = _POROSITY.get(curve, 0.0), (mean - low) / (high - low)
        quantile = norm.cdf(link * porosity + np.sqrt(1 - link**2) * wander())
        # A beta distribution has just the stated range and mean; the filter is the tool's vertical resolution.
        values = gaussian_filter1d(low + (high - low) * beta.ppf(quantile, 10 * share, 10 * (1 - share)), 1.2)
        logs[curve] = (10**values if curve in ("RDEP", "RXO") else values / 100 if curve == "NPHI" else values).round(4)
    core = Intervals.from_samples(depth, np.array(list(rocks), dtype=object)[rock]).within(depth[60], depth[-60])
    return Well(
        name,
        pd.DataFrame(logs, index=pd.Index(depth, name="depth")),
        {curve: Curve(ROLES[curve].unit, curve, ROLES[curve].unit, "Synthetic") for curve in curves},
        {LABELS.name: core} if cored else {},
        tuple(tops),
    )
