"""Where pure, water-filled rock plots on a neutron-density crossplot. That depends on whose neutron tool it is.

A logging company may deliver one neutron log scaled for each of three rocks. Read side by side, they give its own
conversion: what the limestone curve reads where the sandstone or dolomite curve reads a true porosity.
docs/crossplots.md names the public logs that these readings are from.
"""

from dataclasses import dataclass

import numpy as np

POROSITIES = np.array([0, 0.05, 0.10, 0.15, 0.20, 0.25, 0.30])

# At each of those porosities, in limestone units.
NEUTRON_TOOLS = {
    "Schlumberger thermal neutron": {
        "Sandstone": (-0.021, 0.016, 0.060, 0.109, 0.159, 0.208, 0.258),
        "Dolomite": (0.019, 0.117, 0.176, 0.224, 0.267, 0.305, 0.339),
    },
    "Halliburton neutron": {
        "Sandstone": (-0.022, 0.020, 0.063, 0.108, 0.154, 0.202, 0.251),
        "Dolomite": (0.013, 0.063, 0.115, 0.167, 0.220, 0.273, 0.327),
    },
}

_GRAIN_DENSITIES = {"Sandstone": 2.65, "Limestone": 2.71, "Dolomite": 2.87}  # g/cm3
_WATER_DENSITY = 1.0


@dataclass(frozen=True, eq=False)
class RockLine:
    """`readings` has NPHI and RHOB at each of the `POROSITIES`."""

    rock: str
    readings: dict[str, np.ndarray]


def rock_lines(tool: str) -> list[RockLine]:
    neutron = {"Limestone": POROSITIES, **NEUTRON_TOOLS[tool]}
    return [
        RockLine(rock, {"NPHI": np.array(neutron[rock]), "RHOB": grains + POROSITIES * (_WATER_DENSITY - grains)})
        for rock, grains in _GRAIN_DENSITIES.items()
    ]
