"""A project's wells with its settings laid over them, as of one moment."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from litho_core.learn.recipe import Recipe
from litho_core.project import Project, catalogue, history
from litho_core.project.results import digest
from litho_core.wells import limits
from litho_core.wells.classes import Style, styles
from litho_core.wells.curves import ROLES, SYNTHETIC, Curve, curve_name
from litho_core.wells.intervals import Intervals
from litho_core.wells.prepare import DERIVED, prepare, prepare_labels, synthetic_name
from litho_core.wells.problems import Refusal
from litho_core.wells.settings import Settings
from litho_core.wells.well import LabelSet, PreparedWell

Progress = Callable[[float, str], None]


class Stopped(Exception):
    """Raised by a progress callback when the user has asked the run to stop."""


def quietly(share: float, message: str) -> None:
    """Progress that nobody watches."""


def part_of(progress: Progress, start: float, stop: float) -> Progress:
    return lambda share, message: progress(start + share * (stop - start), message)


class Data:
    """Everything beyond the catalogue is read when first needed."""

    def __init__(self, project: Project, settings: Settings | None = None) -> None:
        self.project, self.revision = project, project.revision
        self.settings = settings or history.settings(project)
        self.how = self.settings.preparation
        self.entries = {entry.name: entry for entry in catalogue.entries(project)}
        self.logged = [name for name, entry in self.entries.items() if entry.rows]

    def prepared_for(self, recipe: Recipe) -> "Data":
        """The wells with their curves prepared as they were for this recipe."""
        how = replace(self.how, normalised=recipe.normalised, derived=recipe.derived)
        return self if how == self.how else Data(self.project, replace(self.settings, preparation=how))

    def well(self, name: str) -> PreparedWell:
        return prepare(catalogue.load(self.project, name), self.how)

    def wells(self, names: Sequence[str]) -> Iterator[PreparedWell]:
        return map(self.well, names)

    @cached_property
    def described(self) -> list[str]:
        """The wells with any label in the active set."""
        corrected = {well for edit in self.how.edits if edit.only is None for well, _, _ in edit.ranges}
        return [
            name for name, entry in self.entries.items() if self.how.label_set in entry.label_sets or name in corrected
        ]

    @cached_property
    def labelled(self) -> list[str]:
        """The wells to learn from."""
        return [name for name in self.described if self.entries[name].rows and name not in self.how.wells_left_out]

    @cached_property
    def labels(self) -> dict[str, Intervals]:
        return {
            name: prepare_labels(catalogue.load(self.project, name, logs=False), self.how)[1] for name in self.described
        }

    @cached_property
    def labels_title(self) -> str:
        """What to write over the active labels: only core is called core."""
        is_core = LabelSet(self.how.label_set, "core") in catalogue.label_sets(self.project)
        return "Core" if is_core else self.how.label_set or "Labels"

    @cached_property
    def classes(self) -> list[str]:
        return sorted({name for beds in self.labels.values() for name in beds.label})

    def styles(self, others: Sequence[str] = ()) -> dict[str, Style]:
        """The project's classes keep their colours whatever `others` are drawn beside them."""
        return styles([*self.classes, *others], self.settings.colours) | styles(self.classes, self.settings.colours)

    @property
    def colours(self) -> dict[str, str]:
        return {name: style.colour for name, style in self.styles().items()}

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything a model learns from, and so not when a well without core is added."""
        wells, in_use = {}, {*map(synthetic_name, self.how.filled), *self.how.curves, *self.how.roles.values()}
        for entry in (self.entries[name] for name in self.labelled):
            curves = [name for name, curve in entry.curves.items() if curve.left_out != SYNTHETIC or name in in_use]
            parts = ("depth", "tops", f"labels {self.how.label_set}", *(f"curve {name}" for name in curves))
            wells[entry.name] = {part: entry.digests.get(part) for part in parts}
        how = replace(self.how, recodes=tuple(each for each in self.how.recodes if each.well in wells))
        return digest(wells, how, catalogue.legend_of(self.project, self.how.label_set))

    @cached_property
    def training(self) -> list[PreparedWell]:
        if not self.labelled:
            raise Refusal("No well has both logs and labels yet. Import core descriptions, or name the label column.")
        wells = [well for well in self.wells(self.labelled) if well.sampled_classes]
        if not wells:
            raise Refusal("No labelled interval overlaps its well's logs. Check the depth unit and the well names.")
        classes = {name for well in wells for name in well.sampled_classes}
        if len(classes) < 2:
            raise Refusal(f"All the core is {classes.pop()}. A model needs at least two classes to tell apart.")
        if len(classes) > limits.CLASSES:
            raise Refusal(
                f"The labels have {len(classes):,} classes, past the limit of {limits.CLASSES}. "
                "Group them by keyword, or merge them, under Prepare."
            )
        return wells

    def curves_in(self, well: str) -> dict[str, Curve]:
        """A well's curves after the settings, without reading its samples."""
        curves = dict(self.entries[well].curves)
        for role, name in self.how.roles.items():
            if name in curves:
                curves[role] = replace(curves.pop(name), unit=ROLES[role].unit)
        rebuilt = {
            n: replace(curves[synthetic_name(n)], left_out="") for n in self.how.filled if synthetic_name(n) in curves
        }
        curves = rebuilt | curves
        return curves | {name: Curve("v/v") for name in self.how.derived if DERIVED[name].needs <= curves.keys()}

    @cached_property
    def curves(self) -> dict[str, Curve]:
        """Every curve in the project, the canonical ones first. One that any well leaves out is left out."""
        found: dict[str, Curve] = {}
        for well in self.logged:
            found |= {
                name: curve for name, curve in self.curves_in(well).items() if name not in found or curve.left_out
            }
        return {
            name: found[name] for name in [*(role for role in ROLES if role in found), *sorted(found.keys() - ROLES)]
        }

    @cached_property
    def usual_inputs(self) -> tuple[str, ...]:
        """Curves that say something of the rock, and that a third or more of the cored wells have."""
        having = [self.curves_in(well) for well in self.labelled or self.logged]
        usable = (name for name, curve in self.curves.items() if not curve.left_out)
        return tuple(name for name in usable if 3 * sum(name in own for own in having) >= len(having))

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(name for name in self.how.curves if name in self.curves) or self.usual_inputs

    def recipe(self, model: str, curves: Sequence[str] = ()) -> Recipe:
        curves = [curve_name(name) for name in curves]
        if unknown := [name for name in curves if name not in self.curves]:
            raise Refusal(f"No well has a curve named {unknown[0]}. The project has: {', '.join(self.curves)}.")
        return Recipe(model, tuple(curves) or self.inputs, normalised=self.how.normalised, derived=self.how.derived)
