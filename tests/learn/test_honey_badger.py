import numpy as np
import optuna
import pytest
from optuna.distributions import FloatDistribution

from litho_core.learn.search import honey_badger as hba

BADGER, PREY = np.array([0.2, 0.1]), np.array([0.5, 0.5])


def test_the_moves_by_hand():
    assert hba.density(5, 10) == pytest.approx(1.21306, abs=1e-5)
    # S = 0.1² + 0.2² = 0.05 and d = 0.5, so I = 0.8 * 0.05 / (4π * 0.25).
    assert hba.intensity(BADGER, np.array([0.3, 0.3]), PREY, 0.8) == pytest.approx(0.0127324, abs=1e-7)
    # 0.5 - 6 * 0.01 * 0.5 - 0.25 * 1.2 * (0.3, 0.4) * |cos(π/3) * (1 - cos(π))|
    assert hba.dig(BADGER, PREY, 0.01, 1.2, -1, np.array([0.25, 1 / 6, 0.5])) == pytest.approx([0.38, 0.35])
    assert hba.follow_honeyguide(BADGER, PREY, 1.2, 1, np.array(0.5)) == pytest.approx([0.68, 0.74])
    assert [hba.population_for(trials) for trials in (10, 60, 200)] == [4, 10, 50]


@pytest.mark.parametrize(
    "function",
    [
        lambda x: np.sum((x - 1) ** 2),
        lambda x: np.sum(100 * (x[1:] - x[:-1] ** 2) ** 2 + (1 - x[:-1]) ** 2),
        lambda x: np.sum((x - 1) ** 2 + 10 - 10 * np.cos(2 * np.pi * (x - 1))),
    ],
    ids=["sphere", "rosenbrock", "rastrigin"],
)
def test_it_beats_random_search(function):
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    space = {name: FloatDistribution(-5, 5) for name in "abcd"}

    def best(sampler):
        study = optuna.create_study(sampler=sampler)
        study.optimize(lambda trial: function(np.array([trial.suggest_float(name, -5, 5) for name in space])), 180)
        return study.best_value

    ours = np.median([best(hba.HoneyBadgerSampler(space, 15, 180, seed)) for seed in range(7)])
    assert ours < np.median([best(optuna.samplers.RandomSampler(seed)) for seed in range(7)])
