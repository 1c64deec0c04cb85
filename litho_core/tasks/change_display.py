"""Choose how logs are shown."""

from collections.abc import Sequence

from litho_core.project import Project
from litho_core.project.changing import changing, set_settings
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import Scale


def set_depth_unit(project: Project, unit: str) -> None:
    with changing(project) as now:
        set_settings(now, f"Show depth in {unit}", depth_unit=unit)


def set_tracks(project: Project, tracks: Sequence[tuple[Scale, ...]]) -> None:
    """With none, the standard layout."""
    for scale in (scale for track in tracks for scale in track):
        fits_the_well = scale.left == scale.right
        if scale.logarithmic and not fits_the_well and min(scale.left, scale.right) <= 0:
            raise Refusal("Both ends of a logarithmic scale must be above zero.")
    with changing(project) as now:
        set_settings(now, "Change the tracks" if tracks else "Reset the tracks", tracks=tuple(tracks))
