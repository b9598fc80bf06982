"""Choosing features before splitting makes pure noise look predictable."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold

from explorer.errors import require_seed, require_whole
from explorer.learning.folds import MOST_FOLDS
from explorer.learning.metrics import error
from explorer.learning.quiet import quietly
from explorer.learning.steps import paced
from explorer.tables.columns import Floats


@dataclass(frozen=True, eq=False)
class Leakage:
    """Each fold's error rate. Nothing can truly beat 0.5."""

    leaked: Floats  # features chosen on all the rows
    honest: Floats  # features chosen afresh on each fold's training rows
    rows: int
    columns: int
    kept: int


def noise_table(rows: int, columns: int, seed: int) -> tuple[Floats, np.ndarray]:
    """Synthetic: random features, and two equal classes that have nothing to do with them."""
    return np.random.default_rng(seed).normal(size=(rows, columns)), np.arange(rows) % 2


def leakage_steps(
    rows: int = 100, columns: int = 2_000, kept: int = 20, k: int = 5, seed: int = 0
) -> Iterator[Leakage]:
    require_whole("rows", rows, 2 * MOST_FOLDS, 1_000)
    require_whole("columns", columns, 1, 10_000)
    require_whole("kept", kept, 1, columns)
    require_whole("K", k, 2, MOST_FOLDS)
    require_seed(seed)
    matrix, y = noise_table(rows, columns, seed)
    errors = np.full((2, k), np.nan)

    def choose(seen: np.ndarray | slice) -> Floats:
        with quietly():
            return matrix[:, SelectKBest(k=kept).fit(matrix[seen], y[seen]).get_support()]

    def work() -> Iterator[None]:
        leaked = choose(slice(None))
        for fold, (train, held_out) in enumerate(
            StratifiedKFold(k, shuffle=True, random_state=seed).split(y, y)
        ):
            for at, chosen in enumerate([leaked, choose(train)]):
                with quietly():
                    predicted = LogisticRegression().fit(chosen[train], y[train]).predict(chosen[held_out])
                errors[at, fold] = error(y[held_out], predicted, "classification")
            yield None

    return paced(work(), lambda: Leakage(errors[0].copy(), errors[1].copy(), rows, columns, kept))
