"""How a model's error depends on which rows it is given, and on how many."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import require_whole
from explorer.learning.costs import Shape
from explorer.learning.curve import listed
from explorer.learning.engine import score_steps
from explorer.learning.folds import Split, has_one_class, k_folds
from explorer.learning.models import model_kind
from explorer.learning.steps import paced
from explorer.learning.validation import FoldErrors
from explorer.learning.workload import fold_shape, workload
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Redraws:
    """One entry per seed; NaN for those not yet drawn."""

    seeds: tuple[int, ...]
    single: Floats  # the error on one held-out share of 1/K
    k_fold: Floats  # the mean error of K folds

    @property
    def progress(self) -> float:
        return float(np.mean(~np.isnan(self.k_fold)))


def redraw_splits_steps(
    data: Dataset,
    model: str,
    draws: int = 50,
    k: int = 5,
    seed: int = 0,
    *,
    scaling: str = "standard",
    **params: Any,
) -> Iterator[Redraws]:
    """Give the training part. Only the split's seed changes between draws; the model's stays."""
    require_whole("draws", draws, 1, 500)
    k_folds(data, k, seed)
    kind = model_kind(model)
    work = workload(kind, fold_shape(data, kind, k), [kind.checked(params)], k + 1)
    replace(work, candidates=draws, seconds=work.seconds * draws).require_feasible()
    seeds = tuple((seed + draw) % 2**32 for draw in range(draws))
    errors = np.full((draws, k + 1), np.nan)
    numbered = replace(data, index=pd.RangeIndex(len(data)))

    def run() -> Iterator[None]:
        for draw, each in enumerate(seeds):
            train, held_out = (part.index.to_numpy() for part in numbered.split(1 / k, each))
            splits = [(train, held_out), *k_folds(data, k, each)]
            for scores in score_steps(data, model, [params], splits, seed, scaling, train=False):
                errors[draw] = scores.validation[0]
                yield None

    return paced(run(), lambda: Redraws(seeds, errors[:, 0].copy(), errors[:, 1:].mean(axis=1)))


@dataclass(frozen=True, eq=False)
class LearningCurve(FoldErrors):
    """The arrays have a row per training size and a column per fold."""

    train: Floats
    sizes: tuple[int, ...]
    task: str


def learning_curve_steps(
    data: Dataset,
    model: str,
    sizes: Iterable[int] | None = None,
    k: int = 5,
    seed: int = 0,
    *,
    scaling: str = "standard",
    **params: Any,
) -> Iterator[LearningCurve]:
    """As scikit-learn's `learning_curve(shuffle=True, random_state=seed)`. Sizes are numbers of rows."""
    kind, folds, random = model_kind(model), k_folds(data, k, seed), np.random.RandomState(seed)
    params, most = kind.checked(params), len(folds[0][0])
    shuffled = [(random.permutation(train), validation) for train, validation in folds]

    def cut(size: int) -> list[Split]:
        return [(train[:size], validation) for train, validation in shuffled]

    def possible(size: int) -> bool:
        if size < 2 or kind.obstacle(Shape.of(data, size, kind.drops_baseline), params):
            return False
        return not any(has_one_class(data, rows) for rows, _held_out in cut(size))

    if sizes is None:
        sizes = [*filter(possible, (np.linspace(0.1, 0.9, 9) * most).astype(int).tolist()), most]
    wanted = listed("sizes", sizes)
    for size in wanted:
        require_whole("sizes", size, 1, most)
    steps = tuple(sorted(set(map(int, wanted))))
    work = workload(kind, Shape.of(data, steps[-1], kind.drops_baseline), [params], k)
    replace(work, candidates=len(steps), seconds=work.seconds * sum(steps) / steps[-1]).require_feasible()
    errors = np.full((2, len(steps), k), np.nan)

    def run() -> Iterator[None]:
        for at, size in enumerate(steps):
            for scores in score_steps(data, model, [params], cut(size), seed, scaling):
                errors[:, at] = scores.validation[0], scores.train[0]
                yield None

    return paced(run(), lambda: LearningCurve(errors[0].copy(), errors[1].copy(), steps, data.task))
