"""The table of algorithms. Adding one is adding an entry."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import find_spec

from litho_core.learn.classifiers import Classifier, builders
from litho_core.learn.recipe import Params, Recipe
from litho_core.wells.problems import Refusal


@dataclass(frozen=True)
class Span:
    """A range to search. It holds whole numbers if both ends are whole."""

    low: int | float
    high: int | float
    log: bool = False


@dataclass(frozen=True)
class Algorithm:
    """A way to fit a classifier. Auto has no builder: it is a blend, whose members are in `fitting/members.py`.

    `space` is what tuning searches, and `presets` are the papers' settings. `most_samples` is where thinning starts.
    `view` is set if the algorithm reads only one view of the logs, and `needs` names an optional package.
    """

    title: str
    family: str
    build: Callable[..., Classifier] | None
    defaults: Params = field(default_factory=dict)
    space: dict[str, Span] = field(default_factory=dict)
    presets: dict[str, Params] = field(default_factory=dict)
    most_samples: int = 20_000
    view: str = ""
    needs: str = ""

    @property
    def installed(self) -> bool:
        return not self.needs or find_spec(self.needs) is not None


_LEAVES = {"min_samples_leaf": Span(1, 60, log=True), "min_samples_split": Span(2, 40, log=True)}
_FULL_GROWN: Params = {"min_samples_leaf": 1, "min_samples_split": 2}
_PLAIN_XGBOOST: Params = {
    "min_child_weight": 1.0,
    "colsample_bytree": 1.0,
    "gamma": 0.0,
    "reg_alpha": 0.0,
    "reg_lambda": 1.0,
}
HONGCHE_SPACE = {
    "n_estimators": Span(50, 200),
    "learning_rate": Span(0.01, 1.0),
    "subsample": Span(0.5, 1.0),
    "max_depth": Span(3, 10),
    "gamma": Span(0.0, 5.0),
    "min_child_weight": Span(0.01, 10.0),
    "colsample_bytree": Span(0.5, 1.0),
}
# The Mahu paper gives no ranges; these are usual ones that hold its optimum.
MAHU_SPACE = {
    "n_estimators": Span(30, 600, log=True),
    "learning_rate": Span(0.02, 0.3, log=True),
    "subsample": Span(0.5, 1.0),
    "max_depth": Span(2, 9),
    "reg_alpha": Span(0.01, 10.0, log=True),
    "reg_lambda": Span(0.1, 30.0, log=True),
}

ALGORITHMS = {
    "auto": Algorithm(title="Auto", family="Blend", build=None, most_samples=12_000, view="context"),
    "logistic": Algorithm(
        title="Logistic regression",
        family="Linear",
        build=builders.logistic,
        defaults={"C": 1.0},
        space={"C": Span(1e-3, 1e3, log=True)},
    ),
    "lda": Algorithm(
        title="LDA",
        family="Linear",
        build=builders.lda,
        defaults={"shrinkage": 0.001},
        space={"shrinkage": Span(1e-4, 1.0, log=True)},
    ),
    "knn": Algorithm(
        title="kNN",
        family="Non-linear",
        build=builders.knn,
        defaults={"n_neighbors": 25},
        space={"n_neighbors": Span(1, 100, log=True)},
        presets={"Mahu": {"n_neighbors": 3}},
        most_samples=8_000,
    ),
    "svm": Algorithm(
        title="SVM",
        family="Non-linear",
        build=builders.svm,
        defaults={"C": 1.0, "gamma": 0.1},
        space={"C": Span(0.1, 1000.0, log=True), "gamma": Span(0.001, 1.0, log=True)},
        presets={"Mahu": {"C": 1000.0, "gamma": 0.1}},
        most_samples=8_000,
    ),
    "tree": Algorithm(
        title="Decision tree",
        family="Non-linear",
        build=builders.tree,
        defaults={"min_samples_leaf": 20},
        space=_LEAVES,
        presets={"Mahu": _FULL_GROWN},
    ),
    "forest": Algorithm(
        title="Random forest",
        family="Ensemble",
        build=builders.forest,
        defaults={"n_estimators": 100, "min_samples_leaf": 4},
        space={"n_estimators": Span(30, 400, log=True), **_LEAVES},
        presets={"Mahu": {"n_estimators": 400, **_FULL_GROWN}},
    ),
    "xgboost": Algorithm(
        title="XGBoost",
        family="Ensemble",
        build=builders.xgboost,
        defaults={
            "n_estimators": 100,
            "learning_rate": 0.1,
            "max_depth": 4,
            "subsample": 0.8,
            "colsample_bytree": 0.7,
            "min_child_weight": 5.0,
        },
        space=MAHU_SPACE | {"min_child_weight": Span(0.5, 50.0, log=True), "colsample_bytree": Span(0.3, 1.0)},
        presets={
            "Mahu": _PLAIN_XGBOOST
            | {
                "n_estimators": 600,
                "learning_rate": 0.08,
                "subsample": 0.7,
                "max_depth": 9,
                "reg_alpha": 0.1,
                "reg_lambda": 1.2,
            },
            "Hongche": _PLAIN_XGBOOST
            | {
                "n_estimators": 196,
                "learning_rate": 0.4987,
                "subsample": 0.8154,
                "max_depth": 9,
                "min_child_weight": 0.01,
                "colsample_bytree": 0.97,
            },
        },
    ),
    "gbdt": Algorithm(
        title="GBDT",
        family="Ensemble",
        build=builders.gbdt,
        defaults={"n_estimators": 60, "learning_rate": 0.1, "max_depth": 3, "subsample": 0.6, "min_samples_leaf": 20},
        space={
            "n_estimators": Span(30, 200, log=True),
            "learning_rate": Span(0.02, 0.3, log=True),
            "max_depth": Span(2, 6),
        },
        most_samples=10_000,
    ),
    "adaboost": Algorithm(
        title="AdaBoost",
        family="Ensemble",
        build=builders.adaboost,
        defaults={"n_estimators": 60, "learning_rate": 0.3, "max_depth": 3},
        space={
            "n_estimators": Span(20, 200, log=True),
            "learning_rate": Span(0.02, 1.5, log=True),
            "max_depth": Span(1, 6),
        },
        most_samples=10_000,
    ),
    "cnn": Algorithm(
        title="CNN",
        family="Neural network",
        build=builders.cnn,
        defaults={"filters": 16, "learning_rate": 0.003, "steps": 800},
        space={
            "filters": Span(8, 48, log=True),
            "learning_rate": Span(3e-4, 2e-2, log=True),
            "steps": Span(200, 3000, log=True),
        },
        view="window",
        needs="optax",
    ),
}
INSTALL_CNN = 'The CNN needs the cnn extra: in the Lithoscope folder, pip install ".[cnn]".'


def algorithm_of(model: str) -> Algorithm:
    if model not in ALGORITHMS:
        raise Refusal(f"There is no model named {model}. Choose from: {', '.join(ALGORITHMS)}.")
    return ALGORITHMS[model]


def view_of(recipe: Recipe) -> str:
    own_view = algorithm_of(recipe.model).view
    if own_view:
        return own_view
    return "context" if recipe.context else "point"
