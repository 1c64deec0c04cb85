"""The honey badger algorithm (Hashim and others, 2022) as an Optuna sampler. It searches the unit cube."""

from typing import Any

import numpy as np
from optuna import Study
from optuna.distributions import BaseDistribution, FloatDistribution, IntDistribution
from optuna.samplers import BaseSampler
from optuna.study import StudyDirection
from optuna.trial import FrozenTrial, TrialState

BETA, C = 6.0, 2.0
Distribution = FloatDistribution | IntDistribution


def density(iteration: int, iterations: int) -> float:
    return float(C * np.exp(-iteration / iterations))


def intensity(badger: np.ndarray, neighbour: np.ndarray, prey: np.ndarray, r: float) -> float:
    distance = np.linalg.norm(prey - badger) + 1e-12
    return float(r * np.sum((badger - neighbour) ** 2) / (4 * np.pi * distance**2))


def dig(badger: np.ndarray, prey: np.ndarray, smell: float, alpha: float, flag: int, r: np.ndarray) -> np.ndarray:
    """`r` holds the paper's r3, r4 and r5."""
    cardioid = np.abs(np.cos(2 * np.pi * r[1]) * (1 - np.cos(2 * np.pi * r[2])))
    return prey + flag * BETA * smell * prey + flag * r[0] * alpha * (prey - badger) * cardioid


def follow_honeyguide(badger: np.ndarray, prey: np.ndarray, alpha: float, flag: int, r: np.ndarray) -> np.ndarray:
    return prey + flag * r * alpha * (prey - badger)


def population_for(trials: int) -> int:
    """The paper's 50, unless the budget would then never get past the random start."""
    return 50 if trials >= 200 else max(4, trials // 6)


class HoneyBadgerSampler(BaseSampler):
    """Trial n moves badger n mod the population. All state is read from the study, so a search can be continued."""

    def __init__(self, space: dict[str, Distribution], population: int, trials: int, seed: int) -> None:
        self.space, self.population, self.seed = space, population, seed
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
        badgers, index = self._badgers(study), trial.number % self.population
        if index not in badgers:
            return self._params(rng.random(len(self.space)))
        prey, badger = max(badgers.values(), key=lambda each: each[0])[1], badgers[index][1]
        alpha, flag = density(trial.number // self.population, self.iterations), int(rng.choice([-1, 1]))
        if rng.random() < 0.5:
            neighbour = badgers.get((index + 1) % self.population, badgers[index])[1]
            smell = intensity(badger, neighbour, prey, rng.random())
            return self._params(dig(badger, prey, smell, alpha, flag, rng.random((3, len(prey)))))
        return self._params(follow_honeyguide(badger, prey, alpha, flag, rng.random(len(prey))))

    def _badgers(self, study: Study) -> dict[int, tuple[float, np.ndarray]]:
        """Each badger's fitness and place. A move is kept only if it is no worse."""
        sign = 1 if study.direction == StudyDirection.MAXIMIZE else -1
        best: dict[int, tuple[float, FrozenTrial]] = {}
        for trial in study.get_trials(deepcopy=False, states=(TrialState.COMPLETE, TrialState.PRUNED)):
            fitness = sign * trial.values[0] if trial.state == TrialState.COMPLETE else -np.inf
            if fitness >= best.get(index := trial.number % self.population, (-np.inf,))[0]:
                best[index] = fitness, trial
        return {index: (fitness, self._place(trial.params)) for index, (fitness, trial) in best.items()}

    def _place(self, params: dict[str, Any]) -> np.ndarray:
        def share(value: float, span: Distribution) -> float:
            value, low, high = np.log([value, span.low, span.high]) if span.log else (value, span.low, span.high)
            return float((value - low) / ((high - low) or 1))

        return np.array([share(params[name], span) for name, span in self.space.items()])

    def _params(self, place: np.ndarray) -> dict[str, Any]:
        params = {}
        for (name, span), share in zip(self.space.items(), place.clip(0, 1), strict=True):
            value = (
                span.low * (span.high / span.low) ** share if span.log else span.low + share * (span.high - span.low)
            )
            value = min(max(float(value), span.low), span.high)
            params[name] = round(value) if isinstance(span, IntDistribution) else value
        return params
