"""Everything needed to fit a model again."""

from dataclasses import dataclass, field, replace

from litho_core.learn.provenance import Provenance
from litho_core.wells.settings import Preparation

Params = dict[str, int | float | str]

IMBALANCE = {"none": "None", "weights": "Class weights", "smote": "SMOTE", "smoteenn": "SMOTEENN"}


@dataclass(frozen=True)
class Recipe:
    """`params` override the algorithm's defaults. `context` adds what the logs do above and below each sample.

    `normalised` and `derived` record how the curves were prepared, so that any well it predicts is prepared alike.
    `tuned_on` is the rock whose labels chose the parameters, and goes wherever they go.
    """

    model: str
    curves: tuple[str, ...]
    params: Params = field(default_factory=dict)
    imbalance: str = "none"
    context: bool = False
    seed: int = 0
    normalised: dict[str, tuple[float, float]] = field(default_factory=dict)
    derived: tuple[str, ...] = ()
    tuned_on: Provenance = Provenance()

    def preparing(self, preparation: Preparation) -> Preparation:
        """The preparation, with the curves made as this recipe reads them."""
        return replace(preparation, normalised=self.normalised, derived=self.derived)
