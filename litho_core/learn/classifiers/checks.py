"""Checks on arrays that came from a file. Each raises ValueError, naming what is wrong."""

import numpy as np

FLOATS = (np.dtype(np.float32), np.dtype(np.float64))
INTEGERS = (np.dtype(np.int32), np.dtype(np.int64))


def require(holds: bool | np.bool_, fault: str) -> None:
    if not holds:
        raise ValueError(fault)


def check_array(
    name: str, values: np.ndarray, shape: tuple[int | None, ...], dtypes: tuple[np.dtype, ...] = FLOATS
) -> None:
    """It must hold finite numbers, in that shape. None stands for any length but zero."""
    require(isinstance(values, np.ndarray) and values.dtype in dtypes, f"wrong type of {name}")
    require(values.ndim == len(shape), f"wrong shape of {name}")
    for length, wanted in zip(values.shape, shape, strict=True):
        fits = length > 0 if wanted is None else length == wanted
        require(fits, f"wrong shape of {name}")
    require(np.isfinite(values).all(), f"a missing or infinite value in {name}")


def check_indices(name: str, indices: np.ndarray, count: int) -> None:
    """Each must point at one of `count` things."""
    require(((indices >= 0) & (indices < count)).all(), f"an index out of range in {name}")


def check_votes(votes: np.ndarray) -> None:
    """Rows of votes are added up and divided by their total, which must give probabilities."""
    require((votes >= 0).all(), "a negative vote")
    require(votes.any(axis=1).all(), "a vote for no class")
