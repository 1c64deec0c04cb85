"""What one would write without Lithoscope. Each runs as its own process: python -m benchmarks.peers NAME ARGUMENT..."""

import json
import sys
import warnings
from pathlib import Path
from typing import Any

WELL, LABEL = "WELL", "LITHOLOGY"


def read_with_lasio(folder: str) -> None:
    import lasio

    for path in sorted(Path(folder).glob("*.las")):
        lasio.read(path)


def _labelled(table: str, curves: str) -> tuple[Any, Any, Any]:
    import numpy as np
    import pandas as pd

    rows = pd.read_parquet(table).dropna(subset=LABEL)
    x = rows[curves.split(",")].apply(
        lambda c: np.log10(c.clip(lower=0.01)) if c.name in ("RDEP", "RMED", "RSHA", "RXO") else c
    )
    return x.to_numpy(), rows[LABEL].factorize(sort=True)[0], rows[WELL].to_numpy(dtype=str)


def _xgboost(**params: Any) -> Any:
    """XGBClassifier, made to accept a fold that lacks a class."""
    import numpy as np
    from sklearn.base import BaseEstimator, ClassifierMixin
    from xgboost import XGBClassifier

    class Boosted(ClassifierMixin, BaseEstimator):
        def fit(self, x: Any, y: Any) -> Any:
            self.classes_, y = np.unique(y, return_inverse=True)
            self.trees_ = XGBClassifier(**params).fit(x, y)
            return self

        def predict(self, x: Any) -> Any:
            return self.classes_[self.trees_.predict(x)]

    return Boosted()


def compare(table: str, curves: str, settings: str) -> None:
    """A loop over the seven Mahu models with Lithoscope's parameters, folds, and cap for SVM and kNN."""
    import numpy as np
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC
    from sklearn.tree import DecisionTreeClassifier

    (x, y, wells), given = _labelled(table, curves), json.loads(settings)
    models = {
        "logistic": LogisticRegression(max_iter=300),
        "lda": LinearDiscriminantAnalysis(),
        "knn": KNeighborsClassifier(**given["knn"], n_jobs=-1),
        "svm": SVC(**given["svm"]),
        "tree": DecisionTreeClassifier(**given["tree"]),
        "forest": RandomForestClassifier(**given["forest"], n_jobs=-1),
        "xgboost": _xgboost(**given["xgboost"]),
    }
    fold, accuracy = np.unique(wells, return_inverse=True)[1] % 5, {}
    for name, model in models.items():
        right = 0
        for held in range(5):
            rows = np.flatnonzero(fold != held)
            if name in ("knn", "svm"):
                rows = rows[np.linspace(0, len(rows) - 1, given["cap"]).astype(int)]
            pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), model).fit(x[rows], y[rows])
            right += np.sum(pipeline.predict(x[fold == held]) == y[fold == held])
        accuracy[name] = float(right / len(y))
    print(json.dumps(accuracy))


def tune(table: str, curves: str, settings: str) -> None:
    """Optuna over cross_val_score on all cores, with Lithoscope's ranges, number of folds and blind wells."""
    import numpy as np
    import optuna
    from sklearn.model_selection import GroupKFold, cross_val_score

    (x, y, wells), given = _labelled(table, curves), json.loads(settings)
    blind = np.isin(wells, given["blind"])

    def objective(trial: optuna.Trial) -> float:
        params = {
            name: (trial.suggest_int if isinstance(low, int) else trial.suggest_float)(name, low, high, log=log)
            for name, (low, high, log) in given["space"].items()
        }
        return float(
            cross_val_score(_xgboost(**params), x[~blind], y[~blind], groups=wells[~blind], cv=GroupKFold(3)).mean()
        )

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0))
    study.optimize(objective, given["trials"], timeout=given["patience"])
    score = _xgboost(**study.best_params).fit(x[~blind], y[~blind]).score(x[blind], y[blind])
    print(json.dumps({"blind_score": float(score), "trials": len(study.trials)}))


def train(table: str, curves: str, settings: str, model: str) -> None:
    x, y, _ = _labelled(table, curves)
    _xgboost(**json.loads(settings)).fit(x[::9], y[::9]).trees_.save_model(model)


def predict(folder: str, curves: str, model: str, out: str) -> None:
    """pandas and predict_proba, well by well, from the same Parquet files, to as many decimals."""
    import numpy as np
    import pandas as pd
    from xgboost import XGBClassifier

    (trees := XGBClassifier()).load_model(model)
    names = np.array([f"Class {number}" for number in trees.classes_])
    for number, path in enumerate(sorted(Path(folder).glob("*.parquet"))):
        logs = pd.read_parquet(path)
        x = logs.reindex(columns=curves.split(","))
        x[["RDEP", "RMED", "RSHA"]] = np.log10(x[["RDEP", "RMED", "RSHA"]].clip(lower=0.01))
        p = trees.predict_proba(x.to_numpy()).round(4)
        calls = pd.DataFrame(
            {WELL: path.stem, "DEPTH_M": logs["DEPTH_M"], LABEL: names[p.argmax(axis=1)], "CONFIDENCE": p.max(axis=1)}
        )
        calls.join(pd.DataFrame(p, columns=names)).to_csv(
            out, mode="a" if number else "w", header=not number, index=False
        )


if __name__ == "__main__":
    warnings.filterwarnings("ignore")
    globals()[sys.argv[1]](*sys.argv[2:])
