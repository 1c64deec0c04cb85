"""Everything the user lays over the stored data. One immutable value, so any change can be undone."""

from dataclasses import dataclass, field, replace

from litho_core.wells.classes import ClassChoices

NO_TOP, NO_BASE = -1e9, 1e9  # the ends of an open depth range; JSON has no infinity
Range = tuple[str, float, float]  # well ("" for every well), top and base in metres
EVERYWHERE: tuple[Range, ...] = (("", NO_TOP, NO_BASE),)


@dataclass(frozen=True)
class Edit:
    """Give these ranges the class whose identity is `label`.

    With `only`, it redefines that class: a merge, a split or (label "") an ignore. Without, it is a correction, which
    models learn from but are never scored against.
    """

    label_set: str
    label: str
    only: str | None = None
    ranges: tuple[Range, ...] = EVERYWHERE

    @property
    def is_correction(self) -> bool:
        return self.only is None


@dataclass(frozen=True)
class Shift:
    """Core between `top` and `base`, as described, moves down by `metres`."""

    well: str
    metres: float
    top: float = NO_TOP
    base: float = NO_BASE


@dataclass(frozen=True)
class Recode:
    """New codes for a discrete curve in one well. With none, the curve is dropped there."""

    well: str
    curve: str
    codes: dict[int, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Preparation:
    """The settings that change what a model learns."""

    label_set: str = ""
    keywords: dict[str, str] = field(default_factory=dict)
    keywords_set: str = ""
    edits: tuple[Edit, ...] = ()
    shifts: tuple[Shift, ...] = ()
    roles: dict[str, str] = field(default_factory=dict)
    recodes: tuple[Recode, ...] = ()
    normalised: dict[str, tuple[float, float]] = field(default_factory=dict)
    filled: tuple[str, ...] = ()
    derived: tuple[str, ...] = ()
    skip_flags: tuple[str, ...] = ()
    wells_left_out: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    curves: tuple[str, ...] = ()

    @property
    def active_keywords(self) -> dict[str, str]:
        return self.keywords if self.keywords_set == self.label_set else {}

    @property
    def active_edits(self) -> tuple[Edit, ...]:
        return tuple(edit for edit in self.edits if edit.label_set == self.label_set)

    @property
    def class_table(self) -> str:
        """The name of the active table of classes. Grouping by keyword makes classes of its own."""
        return f"{self.label_set}, by keyword" if self.active_keywords else self.label_set


@dataclass(frozen=True)
class Calling:
    """How probabilities become a column. `costs[true][called]` is what each mistake costs, by identity."""

    min_bed: float = 0.0
    rare_classes: float = 0.0
    costs: dict[str, dict[str, float]] = field(default_factory=dict)


@dataclass(frozen=True)
class Scale:
    curve: str
    left: float
    right: float
    logarithmic: bool = False


@dataclass(frozen=True)
class Settings:
    """`classes` has the user's choices for each table of classes, and `keywords` those that group each label set.

    `reference_wells` says, for each normalised curve, whose range it was given.
    """

    preparation: Preparation = Preparation()
    calling: Calling = Calling()
    depth_unit: str = "m"
    classes: dict[str, ClassChoices] = field(default_factory=dict)
    tracks: tuple[tuple[Scale, ...], ...] = ()
    keywords: dict[str, dict[str, str]] = field(default_factory=dict)
    reference_wells: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def keywords_by_set(self) -> dict[str, dict[str, str]]:
        """Release 1.0 kept the keywords of one set only, in the preparation."""
        return self.keywords or {self.preparation.keywords_set: self.preparation.keywords}

    def using(self, label_set: str) -> "Settings":
        """With this label set active, and grouped by its own keywords."""
        preparation = replace(self.preparation, label_set=label_set)
        if self.keywords:
            own = self.keywords.get(label_set, {})
            preparation = replace(preparation, keywords=own, keywords_set=label_set if own else "")
        return replace(self, preparation=preparation)

    def class_choices(self, table: str) -> ClassChoices:
        return self.classes.get(table, ClassChoices())
