"""What one table turned out to hold."""

from dataclasses import dataclass, field

from litho_core.wells.layout import Kind
from litho_core.wells.well import LabelSet, Well


@dataclass
class Findings:
    """Intervals are still as written, overlaps included. `named` is false where the well's name is only a guess.

    `named_label` is the column that the user called the label.
    """

    source: str
    wells: list[Well] = field(default_factory=list)
    named: bool = True
    by_bed: bool = False
    label_sets: list[LabelSet] = field(default_factory=list)
    label_options: list[str] = field(default_factory=list)
    named_label: str = ""
    depth_unit: str = ""
    legend: dict[str, str] = field(default_factory=dict)
    legend_for: str = ""
    costs: dict[str, dict[str, float]] = field(default_factory=dict)
    kind: Kind | None = None
