"""Change how sure a column is, without changing what it calls."""

import numpy as np

_LEAD = 1e-3  # of the called class over any other, which survives rounding in a file
_TRACE = 1e-4  # lets a classifier's certainty be shared out too


def with_confidence(p: np.ndarray, confidence: np.ndarray) -> np.ndarray:
    """Each row's likeliest class gets this probability, or the least with which it stays the likeliest.

    The other classes share the rest as they did, and more evenly only where one would otherwise take the lead.
    """
    count = p.shape[1]
    if count < 2:
        return p
    rows, called = np.arange(len(p)), p.argmax(axis=1)
    confidence = np.clip(confidence, 1 / count + 2 * _LEAD, 1).astype(p.dtype)[:, None]
    others = p + _TRACE
    others[rows, called] = 0
    others *= (1 - confidence) / others.sum(axis=1, keepdims=True)

    even = (1 - confidence) / (count - 1)
    runner_up = others.max(axis=1, keepdims=True)
    excess = np.maximum(runner_up - (confidence - _LEAD), 0)
    others += (even - others) * excess / np.maximum(runner_up - even, _TRACE)
    others[rows, called] = confidence[:, 0]
    return others
