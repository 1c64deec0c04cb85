"""Measurements on core plugs. They are points beside the logs, and never samples or a model's inputs."""

from typing import NamedTuple


class Plug(NamedTuple):
    """Depth in metres, porosity in v/v, permeability in mD and grain density in g/cm3. None where not measured."""

    depth: float
    porosity: float | None = None
    permeability: float | None = None
    grain_density: float | None = None
