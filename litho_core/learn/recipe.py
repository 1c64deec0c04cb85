"""Everything needed to fit a model again."""

from dataclasses import dataclass, field

Params = dict[str, int | float | str]

IMBALANCE = {"none": "None", "weights": "Class weights", "smote": "SMOTE", "smoteenn": "SMOTEENN"}


@dataclass(frozen=True)
class Recipe:
    """`params` override the model's defaults. `context` adds what the logs do above and below each sample.

    `normalised` and `derived` record how the curves were prepared, so that any well it predicts is prepared alike.
    """

    model: str
    curves: tuple[str, ...]
    params: Params = field(default_factory=dict)
    imbalance: str = "none"
    context: bool = False
    seed: int = 0
    normalised: dict[str, tuple[float, float]] = field(default_factory=dict)
    derived: tuple[str, ...] = ()
