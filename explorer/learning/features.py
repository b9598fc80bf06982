"""Experiments on a table's features: add a useless one, add a near-copy, or take one away."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.errors import ExplorerError, require_choice, require_seed
from explorer.learning.folds import k_folds
from explorer.learning.steps import paced
from explorer.learning.validation import FoldErrors, baseline, cross_validate_steps
from explorer.tables.columns import Column, Floats
from explorer.tables.dataset import Dataset
from explorer.text import _

BLUR = 0.1  # of a number's spread, or of a category's rows
_STREAM = 7919  # keeps these draws unrelated to a table generated from the same seed


def with_noise(data: Dataset, seed: int = 0, name: str = "noise") -> Dataset:
    """With a last feature of random numbers."""
    return _with(data, Column(name, "number"), _random(seed, data).normal(size=len(data)))


def with_near_copy(data: Dataset, feature: str, seed: int = 0) -> Dataset:
    """With a last feature that is `feature`, slightly blurred."""
    require_choice(_("A feature"), feature, data.features)
    at, random = data.features.index(feature), _random(seed, data)
    column, codes = data.columns[at], data.values[:, at]
    if column.categories:
        copy = np.where(random.random(len(data)) < BLUR, random.permutation(codes), codes)
    else:
        present = codes[~np.isnan(codes)]
        copy = codes + random.normal(0, BLUR * present.std() if len(present) else 0, len(data))
    return _with(data, replace(column, name=f"{feature}_copy"), copy)


def _random(seed: int, data: Dataset) -> np.random.Generator:
    require_seed(seed)
    return np.random.default_rng([seed, _STREAM, len(data.columns)])


def _with(data: Dataset, column: Column, codes: Floats) -> Dataset:
    while column.name in [*data.features, data.target]:
        column = replace(column, name=f"{column.name}_")
    return replace(data, columns=(*data.columns, column), values=np.column_stack([data.values, codes]))


@dataclass(frozen=True, eq=False)
class Dropped(FoldErrors):
    """`validation` has a row for each feature left out in turn, and a column per fold."""

    features: tuple[str, ...]
    whole: Floats  # each fold's error with every feature

    @property
    def change(self) -> Floats:
        """How far the mean error rises without each feature."""
        return self.mean - self.whole.mean()


def drop_features_steps(
    data: Dataset, model: str, features: Sequence[str] | None = None, k: int = 5, seed: int = 0, **params: Any
) -> Iterator[Dropped]:
    """Every feature in turn by default. Without its only feature, a model is the baseline."""
    folds = len(k_folds(data, k, seed))
    names = tuple(data.features if features is None else features)
    if not names:
        raise ExplorerError(_("Choose a feature to drop."))
    for name in names:
        require_choice(_("A feature"), name, data.features)
    errors = np.full((1 + len(names), folds), np.nan)

    def work() -> Iterator[None]:
        for at, dropped in enumerate([None, *names]):
            if kept := [name for name in data.features if name != dropped]:
                for step in cross_validate_steps(data.select(kept), model, k, seed, **params):
                    errors[at] = step.validation
                    yield None
            else:
                errors[at] = baseline(data, k, seed).validation

    return paced(work(), lambda: Dropped(errors[1:].copy(), names, errors[0].copy()))
