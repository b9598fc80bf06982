"""How wrong a score is. Scores are (..., rows, outputs); targets are (rows, outputs)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from explorer.tables.columns import Floats


@dataclass(frozen=True)
class Loss:
    of_rows: Callable[[Floats, Floats], Floats]
    slope: Callable[[Floats, Floats], Floats]  # of a row's loss, against its scores
    curvature: float  # the most that the slope can change per unit of score


def _log_loss(scores: Floats, y: Floats) -> Floats:
    wrong = ((1 - 2 * y) * scores)[..., 0]
    return np.maximum(wrong, 0) + np.log1p(np.exp(-np.abs(wrong)))  # log(1 + eˣ), which cannot overflow


def _softmax(scores: Floats) -> Floats:
    """SciPy's takes longer to check a small table than to do this."""
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


def _cross_entropy(scores: Floats, y: Floats) -> Floats:
    scores = scores - scores.max(axis=-1, keepdims=True)
    return np.log(np.exp(scores).sum(axis=-1)) - (scores * y).sum(axis=-1)


SQUARED = Loss(lambda scores, y: (scores - y)[..., 0] ** 2, lambda scores, y: 2 * (scores - y), 2)
LOGISTIC = Loss(_log_loss, lambda scores, y: expit(scores) - y, 1 / 4)
SOFTMAX = Loss(_cross_entropy, lambda scores, y: _softmax(scores) - y, 1 / 2)
