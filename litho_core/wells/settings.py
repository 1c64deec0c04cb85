"""Everything the user lays over the stored data. One immutable value, so any change can be undone."""

from dataclasses import dataclass, field

Range = tuple[str, float, float]  # well ("" for every well), top and base in metres
EVERYWHERE: tuple[Range, ...] = (("", -1e9, 1e9),)


@dataclass(frozen=True)
class Edit:
    """Call these ranges `label`.

    With `only`, it redefines that class: a rename, merge, split or (label "") ignore. Without, it is a correction,
    which models learn from but are never scored against.
    """

    label_set: str
    label: str
    only: str | None = None
    ranges: tuple[Range, ...] = EVERYWHERE


@dataclass(frozen=True)
class Shift:
    """Core between `top` and `base`, as described, moves down by `metres`."""

    well: str
    metres: float
    top: float = -1e9
    base: float = 1e9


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


@dataclass(frozen=True)
class Calling:
    """How probabilities become a column. `costs[true][called]` is what each mistake costs."""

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
    preparation: Preparation = Preparation()
    calling: Calling = Calling()
    depth_unit: str = "m"
    colours: dict[str, str] = field(default_factory=dict)
    tracks: tuple[tuple[Scale, ...], ...] = ()
    reservoir: tuple[str, ...] = ()
