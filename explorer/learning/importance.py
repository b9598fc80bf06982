"""How much each of the table's own columns matters to a model."""

from collections.abc import Generator, Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import require_whole
from explorer.learning.fitting import Model, fit_steps
from explorer.learning.folds import k_folds
from explorer.learning.metrics import error
from explorer.learning.models import model_kind
from explorer.learning.steps import last, paced
from explorer.learning.workload import Workload, fold_shape
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset

BATCH_ROWS, BATCH_CELLS = 20_000, 2_000_000  # shuffled copies are predicted together, up to this size


def importance(data: Dataset, model: str, k: int = 5, seed: int = 0, **options: Any) -> pd.DataFrame:
    """A row per feature. Takes the options of `importance_steps`, and the model's parameters.

    `permutation` is the rise in held-out error when the feature is shuffled, averaged over the folds, and
    `permutation_std` is its spread between them. Trees add `impurity`, and linear models `weight`.
    """
    return last(importance_steps(data, model, k, seed, **options))


def importance_steps(
    data: Dataset,
    model: str,
    k: int = 5,
    seed: int = 0,
    *,
    repeats: int = 5,
    scaling: str = "standard",
    **params: Any,
) -> Iterator[pd.DataFrame]:
    kind, splits = model_kind(model), k_folds(data, k, seed)
    require_whole("repeats", repeats, 1, 100)
    fits = k + 1 + kind.predicting * repeats * len(data.columns)
    Workload(1, k, fits * kind.cost(fold_shape(data, kind, k), kind.checked(params))).require_feasible()
    own: dict[str, Floats] = {}
    rises = np.full((len(data.columns), k, repeats), np.nan)

    def fitted(rows: Dataset) -> Generator[None, None, Model]:
        for step in fit_steps(rows, model, seed=seed, scaling=scaling, **params):
            yield None
            if step is not None:
                found = step
        return found

    def work() -> Iterator[None]:
        own.update(own_importance((yield from fitted(data))))
        for fold, (train, validation) in enumerate(splits):
            learnt = yield from fitted(data.take(train))
            yield from _permute(learnt, data.take(validation), seed, rises[:, fold])

    def table() -> pd.DataFrame:
        by_fold = rises.mean(axis=2)
        columns = own | {"permutation": by_fold.mean(axis=1), "permutation_std": by_fold.std(axis=1)}
        frame = pd.DataFrame(columns, index=pd.Index(data.features, name="feature"))
        frame.attrs["progress"] = float(np.mean(~np.isnan(rises)))
        return frame

    return paced(work(), table)


def own_importance(model: Model) -> dict[str, np.ndarray]:
    """What a fitted model says of itself, by feature: `impurity`, `weight` or nothing."""
    if hasattr(model.estimator, "coef_"):
        return {"weight": _standardised_weights(model)}
    with np.errstate(invalid="ignore"):  # trees that never split have no impurity to share out
        shares = getattr(model.estimator, "feature_importances_", None)
    return (
        {} if shares is None else {"impurity": np.bincount(model.preparation.sources, np.nan_to_num(shares))}
    )


def _standardised_weights(model: Model) -> Floats:
    """The standard deviation of each feature's contribution: for a number, its weight after standardising.

    A category, or a feature with a weight for each of several classes, has a size but no sign.
    """
    matrix, weights = model.preparation.matrix(model.data), np.atleast_2d(model.estimator.coef_)
    found = []
    for at, column in enumerate(model.data.columns):
        pieces = model.preparation.sources == at
        size = np.sqrt((matrix[:, pieces] @ weights[:, pieces].T).var(axis=0).mean())
        signed = column.kind != "category" and len(weights) == 1
        found.append(np.copysign(size, weights[0, pieces][0]) if signed else size)
    return np.array(found)


def _permute(model: Model, held_out: Dataset, seed: int, rises: Floats) -> Iterator[None]:
    """Fill in `rises`, by feature and repeat. Shuffling a feature's encoded columns together shuffles it."""
    matrix = model.preparation.matrix(held_out)
    usual = error(held_out.y, model.predict_matrix(matrix), held_out.task)
    orders = _orders(len(held_out), rises.shape[1], seed)
    trials = list(product(*map(range, rises.shape)))
    size = max(1, min(BATCH_ROWS // len(matrix), BATCH_CELLS // matrix.size))
    for start in range(0, len(trials), size):
        batch = trials[start : start + size]
        copies = [
            np.where(model.preparation.sources == feature, matrix[orders[repeat]], matrix)
            for feature, repeat in batch
        ]
        predictions = model.predict_matrix(np.vstack(copies)).reshape(len(batch), -1)
        for trial, predicted in zip(batch, predictions, strict=True):
            rises[trial] = error(held_out.y, predicted, held_out.task) - usual
        yield None


def _orders(rows: int, repeats: int, seed: int) -> list[np.ndarray]:
    """The row orders of `permutation_importance(random_state=seed)`, which shuffles its last shuffle."""
    random = np.random.RandomState(np.random.RandomState(seed).randint(2**31, dtype=np.int64))
    shuffle, orders = np.arange(rows), [np.arange(rows)]
    for _repeat in range(repeats):
        random.shuffle(shuffle)
        orders.append(orders[-1][shuffle])
    return orders[1:]
