"""A forest and boosting side by side, at every number of trees, from one fit of each."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import ExplorerError, require_whole
from explorer.learning.costs import Shape
from explorer.learning.folds import require_dataset, require_two_classes
from explorer.learning.growing import Bagging, Boosting, answers, grow
from explorer.learning.metrics import error
from explorer.learning.models import MODELS
from explorer.learning.quiet import quietly
from explorer.learning.steps import paced
from explorer.learning.workload import Workload
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.preparation import prepare
from explorer.text import _

VALIDATION_SHARE = 1 / 3  # with fewer rows, one lucky tree can hide what averaging does
MOST_TREES, MOST_SHOWN, MOST_PROBED_CELLS = 500, 400, 10_000_000


@dataclass(frozen=True, eq=False)
class Growth:
    """Entry n − 1 is for n trees. Until they are grown the errors are NaN, and there are no outputs."""

    outputs: Floats  # (trees, probe rows, outputs): the one prediction, or a probability per class
    train: Floats
    validation: Floats


@dataclass(frozen=True, eq=False)
class Ensembles:
    tree: Growth  # one entry: a lone tree of the forest's depth, on all the fitted rows
    forest: Growth
    boosting: Growth
    members: Floats  # the forest's single trees, shaped like its outputs
    residuals: Floats  # (trees + 1, shown rows, outputs): entry n is what boosting's tree n + 1 is fitted to
    shown: Dataset  # the first of the fitted rows
    grown: int

    @property
    def progress(self) -> float:
        return self.grown / len(self.forest.train)


def ensembles_steps(
    data: Dataset,
    probes: pd.DataFrame | Dataset,
    trees: int = 200,
    seed: int = 0,
    *,
    forest_depth: int | None = None,
    boosting_depth: int | None = 3,
    learning_rate: float = 0.1,
) -> Iterator[Ensembles]:
    """Give the training part: `data.split(VALIDATION_SHARE, seed)` holds some of it out to validate."""
    require_dataset(data)
    require_whole("trees", trees, 1, MOST_TREES)
    fitted, held_out = data.split(VALIDATION_SHARE, seed)
    require_two_classes(fitted, slice(None))
    settings: dict[str, dict[str, Any]] = {
        "tree": {"max_depth": forest_depth},
        "forest": {"max_depth": forest_depth, "n_estimators": trees},
        "boosting": {"max_depth": boosting_depth, "n_estimators": trees, "learning_rate": learning_rate},
    }
    checked = {name: MODELS[name].checked(params) for name, params in settings.items()}
    shape = Shape.of(data, len(fitted), drop_baseline=False)
    Workload(
        3, 1, sum(MODELS[name].cost(shape, params) for name, params in checked.items())
    ).require_feasible()
    estimators = {name: MODELS[name].estimator(data.task, seed, params) for name, params in checked.items()}

    steps, matrix = prepare(fitted, "none", drop_baseline=False)
    matrices = [each.astype(np.float32) for each in (matrix, steps.matrix(held_out), steps.matrix(probes))]
    classes, outputs, shown = len(data.classes), len(data.classes) or 1, fitted.take(slice(MOST_SHOWN))
    if trees * len(probes) * outputs > MOST_PROBED_CELLS:
        raise ExplorerError(_("That is too many points to draw for every tree. Use fewer points or trees."))
    lone, forest, boosted = (_empty(count, len(probes), outputs) for count in (1, trees, trees))
    members, residuals = np.empty_like(forest.outputs), np.empty((trees + 1, len(shown), outputs))
    actual = np.eye(classes)[shown.y] if classes else shown.y[:, None]

    def record(growth: Growth, at: int, predicted: list[Any]) -> None:
        growth.train[at] = error(fitted.y, predicted[0], data.task)
        growth.validation[at] = error(held_out.y, predicted[1], data.task)

    def record_mean(growth: Growth, at: int, sums: list[Floats]) -> None:
        growth.outputs[at] = sums[2] / (at + 1)
        record(growth, at, [answers(total / (at + 1), classes) for total in sums[:2]])

    def spread(boosting: Boosting, which: int, rows: slice = slice(None)) -> Floats:
        """Boosting knows only the classes that it has seen."""
        known = boosting.outputs(which)[rows]
        return known @ np.eye(classes)[boosting.classes] if classes else known

    def work() -> Iterator[None]:
        with quietly():
            tree = grow(
                estimators["tree"], matrices[0], fitted.y, classes, forest_depth, np.random.RandomState(seed)
            )
            record_mean(lone, 0, [tree.predict(each) for each in matrices])
            bagging = Bagging(estimators["forest"], matrices[0], fitted.y, classes)
            boosting = Boosting(estimators["boosting"], matrices, fitted.y)
            residuals[0] = actual - spread(boosting, 0, slice(MOST_SHOWN))
        sums = [np.zeros((len(each), outputs)) for each in matrices]
        for at in range(trees):
            with quietly():
                bagging.resample()
                tree = bagging.tree(forest_depth)
                for total, each in zip(sums, matrices, strict=True):
                    total += (output := tree.predict(each))
                members[at] = output
                record_mean(forest, at, sums)
                boosting.add()
                boosted.outputs[at] = spread(boosting, 2)
                record(boosted, at, [boosting.predict(0), boosting.predict(1)])
                residuals[at + 1] = actual - spread(boosting, 0, slice(MOST_SHOWN))
            yield None

    def snapshot() -> Ensembles:
        grown = int(np.sum(~np.isnan(forest.train)))
        return Ensembles(
            lone,
            _so_far(forest, grown),
            _so_far(boosted, grown),
            members[:grown],
            residuals[: grown + 1],
            shown,
            grown,
        )

    return paced(work(), snapshot)


def _empty(trees: int, probes: int, outputs: int) -> Growth:
    return Growth(np.empty((trees, probes, outputs)), np.full(trees, np.nan), np.full(trees, np.nan))


def _so_far(growth: Growth, grown: int) -> Growth:
    """Outputs are large and written only once, so they are not copied."""
    return Growth(growth.outputs[:grown], growth.train.copy(), growth.validation.copy())
