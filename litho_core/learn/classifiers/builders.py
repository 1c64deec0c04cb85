"""Fit each kind of classifier. Every builder gets standardised rows, and classes numbered from zero.

Libraries are imported inside the builders, so that a command pays only for the ones it uses.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from litho_core import importing
from litho_core.learn.classifiers.boosted import Boosted
from litho_core.learn.classifiers.convolutional import Convolutional, layer_shapes
from litho_core.learn.classifiers.folded import Folded, random_planes, widened
from litho_core.learn.classifiers.kernel import Kernel
from litho_core.learn.classifiers.linear import Linear
from litho_core.learn.classifiers.neighbours import Neighbours
from litho_core.learn.classifiers.trees import Trees

_HIDDEN_UNITS = 48
_BATCH_ROWS = 64
_FOLDED_SHRINKAGE = 0.2
_FOLDED_SHARPNESS = 0.6  # neighbouring features repeat one another, which makes LDA too sure


@dataclass(frozen=True, eq=False)
class TrainingSet:
    x: np.ndarray
    y: np.ndarray
    weight: np.ndarray
    seed: int

    @property
    def classes(self) -> int:
        return int(self.y.max()) + 1

    @property
    def filled(self) -> np.ndarray:
        """With the mean for a missing value. Only XGBoost reads those as they are."""
        return np.nan_to_num(self.x)

    def teach(self, estimator: Any) -> Any:
        """Fit one of scikit-learn's estimators to these rows."""
        estimator.set_params(random_state=self.seed)
        return estimator.fit(self.filled, self.y, sample_weight=self.weight)


def logistic(rows: TrainingSet, C: float = 1.0, **params: Any) -> Linear:
    with importing:
        from sklearn.linear_model import LogisticRegression

    estimator = LogisticRegression(max_iter=300, **params)
    # Stored recipes hold C, which scikit-learn 1.10 replaces with its inverse.
    if "alpha" in estimator.get_params():
        estimator.set_params(alpha=1 / C)
    else:
        estimator.set_params(C=C)
    fitted = rows.teach(estimator)
    return Linear.of(fitted.coef_.T, fitted.intercept_)


def lda(rows: TrainingSet, **params: Any) -> Linear:
    with importing:
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    priors = np.bincount(rows.y, rows.weight) / rows.weight.sum()
    # Twice the rows give the same means and covariance, and let a class of one sample be fitted.
    x = np.tile(rows.x.astype(float), (2, 1))
    y = np.tile(rows.y, 2)
    fitted = LinearDiscriminantAnalysis(solver="lsqr", priors=priors, **params).fit(x, y)
    return Linear.of(fitted.coef_.T, fitted.intercept_)


def folded_lda(rows: TrainingSet) -> Folded:
    x, y = rows.filled, rows.y
    directions, creases = random_planes(x, rows.seed)
    x = widened(x, directions, creases)

    # scikit-learn's LDA makes a covariance for each class, and takes several times as long at this width.
    means = np.array([x[y == code].mean(axis=0) for code in range(rows.classes)])
    x -= means[y]
    covariance = (1 - _FOLDED_SHRINKAGE) * (x.T @ x) / len(y) + _FOLDED_SHRINKAGE * np.eye(x.shape[1])
    weights = np.linalg.solve(covariance, means.T)
    bias = np.log(np.bincount(y, rows.weight)) - 0.5 * (means * weights.T).sum(axis=1)
    return Folded(directions, creases, *((_FOLDED_SHARPNESS * each).astype(np.float32) for each in (weights, bias)))


def knn(rows: TrainingSet, n_neighbors: int) -> Neighbours:
    votes = np.eye(rows.classes)[rows.y] * rows.weight[:, None]
    return Neighbours(rows.x, votes.astype(np.float32), np.array(n_neighbors))


def svm(rows: TrainingSet, **params: Any) -> Kernel:
    with importing:
        from sklearn.svm import SVC

    fitted = rows.teach(SVC(**params))
    class_of_vector = np.repeat(np.arange(rows.classes), fitted.n_support_)
    by_pair = []
    for first, second in combinations(range(rows.classes), 2):
        # A support vector has a coefficient against each class but its own.
        of_first = np.where(class_of_vector == first, fitted.dual_coef_[second - 1], 0)
        of_second = np.where(class_of_vector == second, fitted.dual_coef_[first], 0)
        by_pair.append(of_first + of_second)
    weights = np.array(by_pair, np.float32).T
    bias = fitted.intercept_
    if rows.classes == 2:  # for two classes scikit-learn turns the margin round
        weights = -weights
        bias = -bias
    return Kernel(fitted.support_vectors_.astype(np.float32), weights, bias, np.array(params["gamma"]))


def tree(rows: TrainingSet, **params: Any) -> Trees:
    with importing:
        from sklearn.tree import DecisionTreeClassifier

    return _averaged([rows.teach(DecisionTreeClassifier(**params))])


def forest(rows: TrainingSet, **params: Any) -> Trees:
    with importing:
        from sklearn.ensemble import RandomForestClassifier

    return _averaged(rows.teach(RandomForestClassifier(**params)).estimators_)


def extra_trees(rows: TrainingSet, **params: Any) -> Trees:
    with importing:
        from sklearn.ensemble import ExtraTreesClassifier

    return _averaged(rows.teach(ExtraTreesClassifier(**params)).estimators_)


def _averaged(estimators: list[Any]) -> Trees:
    trees = [estimator.tree_ for estimator in estimators]
    class_shares = [each.value[:, 0] for each in trees]
    return Trees.of(trees, class_shares)


def gbdt(rows: TrainingSet, **params: Any) -> Trees:
    with importing:
        from sklearn.ensemble import GradientBoostingClassifier

    fitted = rows.teach(GradientBoostingClassifier(init="zero", max_features="sqrt", **params))
    # A round has a tree for each class. Of two classes, only the second has one.
    scored_classes = [1] if rows.classes == 2 else list(range(rows.classes))
    trees = []
    votes = []
    for estimators in fitted.estimators_:
        for code, estimator in zip(scored_classes, estimators, strict=True):
            vote = np.zeros((estimator.tree_.node_count, rows.classes))
            vote[:, code] = fitted.learning_rate * estimator.tree_.value[:, 0, 0]
            trees.append(estimator.tree_)
            votes.append(vote)
    return Trees.of(trees, votes, bias=np.zeros(rows.classes))


def adaboost(rows: TrainingSet, max_depth: int, **params: Any) -> Trees:
    with importing:
        from sklearn.ensemble import AdaBoostClassifier
        from sklearn.tree import DecisionTreeClassifier

    try:
        fitted = rows.teach(AdaBoostClassifier(DecisionTreeClassifier(max_depth=max_depth), **params))
    except ValueError:  # the first tree was no better than chance, so there is nothing to boost
        return tree(rows, max_depth=max_depth)
    trees = [estimator.tree_ for estimator in fitted.estimators_]
    shares = fitted.estimator_weights_ / fitted.estimator_weights_.sum()
    votes = []
    for each, share in zip(trees, shares, strict=False):  # boosting may stop early, with fewer trees than shares
        called = each.value[:, 0].argmax(axis=1)
        votes.append(np.eye(rows.classes)[called] * share)
    return Trees.of(trees, votes)


def xgboost(rows: TrainingSet, n_estimators: int, max_bin: int = 64, **params: Any) -> Boosted:
    with importing:
        import xgboost as xgb

    matrix = xgb.QuantileDMatrix(rows.x, rows.y, weight=rows.weight, max_bin=max_bin, nthread=1)
    fixed = {
        "objective": "multi:softprob",
        "num_class": rows.classes,
        "nthread": 1,
        "max_bin": max_bin,
        "seed": rows.seed,
    }
    booster = xgb.train(params | fixed, matrix, n_estimators)
    return Boosted(np.frombuffer(booster.save_raw("ubj"), np.uint8))


def cnn(rows: TrainingSet, filters: int, learning_rate: float, steps: int) -> Convolutional:
    with importing:
        import jax
        import optax

    rng = np.random.default_rng(rows.seed)
    start = _starting_weights(layer_shapes(rows.x.shape[1], filters, _HIDDEN_UNITS, rows.classes), rng)
    batches = rng.choice(len(rows.y), (steps, _BATCH_ROWS), p=rows.weight / rows.weight.sum())
    optimiser = optax.adamw(optax.cosine_decay_schedule(learning_rate, steps), weight_decay=0.05)

    def loss(weights: list[Any], x: Any, y: Any) -> Any:
        scores = Convolutional(*weights).scores(x, jax.numpy)
        return optax.softmax_cross_entropy_with_integer_labels(scores, y).mean()

    def step(state: Any, batch: Any) -> Any:
        weights, moments = state
        gradient = jax.grad(loss)(weights, *batch)
        updates, moments = optimiser.update(gradient, moments, weights)
        weights = optax.apply_updates(weights, updates)
        return (weights, moments), None

    first_state = (start, optimiser.init(start))
    last_state, _ = jax.lax.scan(step, first_state, (rows.x[batches], rows.y[batches]))
    weights, _ = last_state
    return Convolutional(*map(np.asarray, weights))


def _starting_weights(shapes: list[tuple[int, ...]], rng: np.random.Generator) -> list[np.ndarray]:
    """Each layer's weights and then its bias, scaled so that a signal keeps its size from layer to layer."""
    arrays = []
    for shape in shapes:
        inputs = np.prod(shape[:-1])
        arrays.append(rng.normal(0, inputs**-0.5, shape).astype(np.float32))
        arrays.append(np.zeros(shape[-1], np.float32))
    return arrays
