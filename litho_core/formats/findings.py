"""What one table turned out to hold."""

from dataclasses import dataclass, field

from litho_core.wells.problems import Dialogue
from litho_core.wells.well import LabelSet, Well


@dataclass
class Findings:
    """Intervals are still as written, overlaps included. `named` is false where the well's name is only a guess.

    `named_label` is the column that the user called the label.

    `passed_over` says what a table is, if it is of a kind that a project cannot hold.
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
    passed_over: str = ""


def pass_over(source: str, contents: str, dialogue: Dialogue) -> Findings:
    """The findings of a table that is known for what it is, and not read. The other files still go in."""
    reason = f"this is a table of {contents}, which a project cannot hold yet. It is not read."
    dialogue.note(source, f"Left out: {reason}")
    return Findings(source, passed_over=reason)
