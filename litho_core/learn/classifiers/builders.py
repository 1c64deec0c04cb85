"""Fit each kind of classifier. Every builder gets complete, standardised rows and classes numbered from zero.

Libraries are imported inside the builders, so that a command pays only for the ones it uses.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from litho_core.learn.classifiers.boosted import Boosted
from litho_core.learn.classifiers.convolutional import Convolutional
from litho_core.learn.classifiers.kernel import Kernel
from litho_core.learn.classifiers.linear import Linear
from litho_core.learn.classifiers.neighbours import Neighbours
from litho_core.learn.classifiers.trees import Trees
from litho_core.learn.features import WINDOW


@dataclass(frozen=True, eq=False)
class TrainingSet:
    x: np.ndarray
    y: np.ndarray
    weight: np.ndarray
    seed: int

    @property
    def classes(self) -> int:
        return int(self.y.max()) + 1

    def teach(self, estimator: Any) -> Any:
        return estimator.set_params(random_state=self.seed).fit(self.x, self.y, sample_weight=self.weight)


def logistic(rows: TrainingSet, **params: Any) -> Linear:
    from sklearn.linear_model import LogisticRegression

    fitted = rows.teach(LogisticRegression(max_iter=300, **params))
    return Linear.of(fitted.coef_.T, fitted.intercept_)


def lda(rows: TrainingSet, **params: Any) -> Linear:
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    priors = np.bincount(rows.y, rows.weight) / rows.weight.sum()
    # Twice the rows give the same means and covariance, and let a class of one sample be fitted.
    x, y = np.tile(rows.x.astype(float), (2, 1)), np.tile(rows.y, 2)
    fitted = LinearDiscriminantAnalysis(solver="lsqr", priors=priors, **params).fit(x, y)
    return Linear.of(fitted.coef_.T, fitted.intercept_)


def knn(rows: TrainingSet, n_neighbors: int) -> Neighbours:
    votes = np.eye(rows.classes)[rows.y] * rows.weight[:, None]
    return Neighbours(rows.x, votes.astype(np.float32), np.array(n_neighbors))


def svm(rows: TrainingSet, **params: Any) -> Kernel:
    from sklearn.svm import SVC

    fitted = rows.teach(SVC(**params))
    owner = np.repeat(np.arange(rows.classes), fitted.n_support_)
    pairs = [
        np.where(owner == i, fitted.dual_coef_[j - 1], 0) + np.where(owner == j, fitted.dual_coef_[i], 0)
        for i, j in combinations(range(rows.classes), 2)
    ]
    sign = -1 if rows.classes == 2 else 1  # for two classes scikit-learn turns the margin round
    support, weights = fitted.support_vectors_.astype(np.float32), sign * np.array(pairs, np.float32).T
    return Kernel(support, weights, sign * fitted.intercept_, np.array(params["gamma"]))


def tree(rows: TrainingSet, **params: Any) -> Trees:
    from sklearn.tree import DecisionTreeClassifier

    return _averaged([rows.teach(DecisionTreeClassifier(**params))])


def forest(rows: TrainingSet, **params: Any) -> Trees:
    from sklearn.ensemble import RandomForestClassifier

    return _averaged(rows.teach(RandomForestClassifier(**params)).estimators_)


def extra_trees(rows: TrainingSet, **params: Any) -> Trees:
    from sklearn.ensemble import ExtraTreesClassifier

    return _averaged(rows.teach(ExtraTreesClassifier(**params)).estimators_)


def _averaged(estimators: list[Any]) -> Trees:
    return Trees.of([each.tree_ for each in estimators], [each.tree_.value[:, 0] for each in estimators])


def gbdt(rows: TrainingSet, **params: Any) -> Trees:
    from sklearn.ensemble import GradientBoostingClassifier

    fitted = rows.teach(GradientBoostingClassifier(init="zero", max_features="sqrt", **params))
    slots = np.eye(rows.classes)[-fitted.estimators_.shape[1] :]  # two classes have one tree a round
    trees = [(each.tree_, slot) for stage in fitted.estimators_ for each, slot in zip(stage, slots, strict=True)]
    votes = [fitted.learning_rate * each.value[:, 0] * slot for each, slot in trees]
    return Trees.of([each for each, _ in trees], votes, np.zeros(rows.classes))


def adaboost(rows: TrainingSet, max_depth: int, **params: Any) -> Trees:
    from sklearn.ensemble import AdaBoostClassifier
    from sklearn.tree import DecisionTreeClassifier

    try:
        fitted = rows.teach(AdaBoostClassifier(DecisionTreeClassifier(max_depth=max_depth), **params))
    except ValueError:  # the first tree was no better than chance, so there is nothing to boost
        return tree(rows, max_depth=max_depth)
    trees, shares = (
        [each.tree_ for each in fitted.estimators_],
        fitted.estimator_weights_ / fitted.estimator_weights_.sum(),
    )
    votes = [
        np.eye(rows.classes)[each.value[:, 0].argmax(axis=1)] * share
        for each, share in zip(trees, shares, strict=False)
    ]
    return Trees.of(trees, votes)


def xgboost(rows: TrainingSet, n_estimators: int, max_bin: int = 64, **params: Any) -> Boosted:
    import xgboost as xgb

    matrix = xgb.QuantileDMatrix(rows.x, rows.y, weight=rows.weight, max_bin=max_bin, nthread=1)
    fixed = {
        "objective": "multi:softprob",
        "num_class": rows.classes,
        "nthread": 1,
        "max_bin": max_bin,
        "seed": rows.seed,
    }
    return Boosted(np.frombuffer(xgb.train(params | fixed, matrix, n_estimators).save_raw("ubj"), np.uint8))


def cnn(rows: TrainingSet, filters: int, learning_rate: float, steps: int) -> Convolutional:
    import jax
    import optax

    rng, curves = np.random.default_rng(rows.seed), rows.x.shape[1] // (WINDOW + 1)
    layers = (3, curves, filters), (3, filters, filters), (filters * WINDOW // 4 + curves, 48), (48, rows.classes)
    start = []
    for shape in layers:
        start += [rng.normal(0, np.prod(shape[:-1]) ** -0.5, shape).astype(np.float32), np.zeros(shape[-1], np.float32)]
    optimiser = optax.adamw(optax.cosine_decay_schedule(learning_rate, steps), weight_decay=0.05)

    def loss(weights: list[Any], x: Any, y: Any) -> Any:
        return optax.softmax_cross_entropy_with_integer_labels(Convolutional(*weights).scores(x, jax.numpy), y).mean()

    def step(state: Any, batch: Any) -> Any:
        weights, moments = state
        updates, moments = optimiser.update(jax.grad(loss)(weights, *batch), moments, weights)
        return (optax.apply_updates(weights, updates), moments), None

    batches = rng.choice(len(rows.y), (steps, 64), p=rows.weight / rows.weight.sum())
    (weights, _), _ = jax.lax.scan(step, (start, optimiser.init(start)), (rows.x[batches], rows.y[batches]))
    return Convolutional(*map(np.asarray, weights))
