"""The honey badger algorithm (Hashim and others, 2022) as an Optuna sampler. It searches the unit cube."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from optuna import Study
from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution
from optuna.samplers import BaseSampler
from optuna.study import StudyDirection
from optuna.trial import FrozenTrial, TrialState

BETA = 6.0  # the paper's ability to get food
C = 2.0  # the paper's starting density
Distribution = FloatDistribution | IntDistribution


def density(iteration: int, iterations: int) -> float:
    """The paper's alpha. It shrinks the moves as the search goes on."""
    return float(C * np.exp(-iteration / iterations))


def intensity(badger: np.ndarray, neighbour: np.ndarray, prey: np.ndarray, r: float) -> float:
    """How strongly the badger smells the prey."""
    strength = np.sum((badger - neighbour) ** 2)
    distance = np.linalg.norm(prey - badger) + 1e-12
    return float(r * strength / (4 * np.pi * distance**2))


def dig(badger: np.ndarray, prey: np.ndarray, smell: float, alpha: float, flag: int, r: np.ndarray) -> np.ndarray:
    """`r` holds the paper's r3, r4 and r5."""
    r3, r4, r5 = r
    cardioid = np.abs(np.cos(2 * np.pi * r4) * (1 - np.cos(2 * np.pi * r5)))
    by_smell = flag * BETA * smell * prey
    by_digging = flag * r3 * alpha * (prey - badger) * cardioid
    return prey + by_smell + by_digging


def follow_honeyguide(badger: np.ndarray, prey: np.ndarray, alpha: float, flag: int, r: np.ndarray) -> np.ndarray:
    return prey + flag * r * alpha * (prey - badger)


def population_for(trials: int) -> int:
    """The paper's 50, unless the budget would then never get past the random start."""
    return 50 if trials >= 200 else max(4, trials // 6)


@dataclass(frozen=True, eq=False)
class _Badger:
    fitness: float
    place: np.ndarray


class HoneyBadgerSampler(BaseSampler):
    """Trial n moves badger n mod the population. All state is read from the study, so a search can be continued."""

    def __init__(self, space: dict[str, Distribution], population: int, trials: int, seed: int) -> None:
        self.space = space
        self.population = population
        self.seed = seed
        self.iterations = max(1, trials // population)

    def infer_relative_search_space(self, study: Study, trial: FrozenTrial) -> dict[str, BaseDistribution]:
        return dict(self.space)

    def sample_independent(
        self, study: Study, trial: FrozenTrial, param_name: str, param_distribution: BaseDistribution
    ) -> Any:
        raise ValueError(f"{param_name} is not in the sampler's space")

    def sample_relative(
        self, study: Study, trial: FrozenTrial, search_space: dict[str, BaseDistribution]
    ) -> dict[str, Any]:
        rng = np.random.default_rng([self.seed, trial.number])
        iteration, index = divmod(trial.number, self.population)
        badgers = self._badgers(study)
        if index not in badgers:
            return self._params(rng.random(len(self.space)))

        badger = badgers[index]
        prey = max(badgers.values(), key=lambda each: each.fitness).place
        alpha = density(iteration, self.iterations)
        flag = int(rng.choice([-1, 1]))
        if rng.random() < 0.5:
            neighbour = badgers.get((index + 1) % self.population, badger)
            smell = intensity(badger.place, neighbour.place, prey, rng.random())
            place = dig(badger.place, prey, smell, alpha, flag, rng.random((3, len(prey))))
        else:
            place = follow_honeyguide(badger.place, prey, alpha, flag, rng.random(len(prey)))
        return self._params(place)

    def _badgers(self, study: Study) -> dict[int, _Badger]:
        """Where each badger is now. A move is kept only if it is no worse."""
        best: dict[int, FrozenTrial] = {}
        fitness: dict[int, float] = {}
        for trial in study.get_trials(deepcopy=False, states=(TrialState.COMPLETE, TrialState.PRUNED)):
            index = trial.number % self.population
            reached = _fitness(trial, study.direction)
            if reached >= fitness.get(index, -np.inf):
                best[index] = trial
                fitness[index] = reached
        return {index: _Badger(fitness[index], self._place(trial.params)) for index, trial in best.items()}

    def _place(self, params: dict[str, Any]) -> np.ndarray:
        return np.array([_share_of(params[name], span) for name, span in self.space.items()])

    def _params(self, place: np.ndarray) -> dict[str, Any]:
        shares = dict(zip(self.space, place.clip(0, 1), strict=True))
        return {name: _value_at(shares[name], span) for name, span in self.space.items()}


def _fitness(trial: FrozenTrial, direction: StudyDirection) -> float:
    """Greater is better, and a pruned trial is worst of all."""
    if trial.state != TrialState.COMPLETE:
        return -np.inf
    value = float(trial.values[0])
    return value if direction == StudyDirection.MAXIMIZE else -value


def _share_of(value: float, span: Distribution) -> float:
    """How far along its span a value lies, from 0 to 1."""
    low, high = span.low, span.high
    if low == high:
        return 0.0
    if span.log:
        value, low, high = np.log([value, low, high])
    return float((value - low) / (high - low))


def _value_at(share: float, span: Distribution) -> float:
    if span.log:
        ratio = span.high / span.low
        value = span.low * ratio**share
    else:
        value = span.low + share * (span.high - span.low)
    value = min(max(float(value), span.low), span.high)  # rounding can overstep an end
    return round(value) if isinstance(span, IntDistribution) else value
