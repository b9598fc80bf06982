"""One model, fitted to all the rows given."""

from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.errors import ExplorerError, require_seed
from explorer.learning.costs import Shape
from explorer.learning.folds import require_dataset, require_two_classes
from explorer.learning.growing import plant
from explorer.learning.metrics import error
from explorer.learning.models import PARALLEL_CELLS, model_kind
from explorer.learning.parameters import Params
from explorer.learning.quiet import quietly
from explorer.learning.steps import STEP_SECONDS, allowed, last
from explorer.learning.sweeps import ForestSweep
from explorer.learning.workload import workload
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.preparation import Preparation, prepare
from explorer.text import _


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    name: str
    params: Params
    data: Dataset  # the rows that it learnt from
    preparation: Preparation
    estimator: Any  # scikit-learn's, fitted to the prepared matrix and to class codes

    def predict(self, rows: pd.DataFrame | Dataset) -> NDArray[Any]:
        """Numbers, or the user's own class labels."""
        return self.data.labels(self.predict_matrix(self.preparation.matrix(rows)))

    def predict_matrix(self, matrix: Floats) -> NDArray[Any]:
        """Numbers or class codes, from rows that are already prepared."""
        with quietly():
            return self.estimator.predict(matrix) if len(matrix) else self.data.y[:0]

    def probabilities(self, rows: pd.DataFrame | Dataset) -> Floats:
        """A column for each of `data.classes`."""
        if not self.data.classes:
            raise ExplorerError(_("Only a model of classes gives probabilities."))
        matrix = self.preparation.matrix(rows)
        shares = np.zeros((len(matrix), len(self.data.classes)))
        if len(matrix):
            with quietly():
                shares[:, self.estimator.classes_] = self.estimator.predict_proba(matrix)
        return shares

    def predictions(self, data: Dataset) -> pd.DataFrame:
        require_dataset(data)
        if (data.target, data.task) != (self.data.target, self.data.task):
            raise ExplorerError(
                _("These rows need the model's own target, “{column}”.", column=self.data.target)
            )
        return data.predictions(self.predict(data))

    def error(self, data: Dataset) -> float:
        table = self.predictions(data)
        return error(table["actual"], table["predicted"], data.task)

    def __repr__(self) -> str:
        return f"Model({self.estimator!r} on {self.data!r})"


def fit(data: Dataset, model: str, *, seed: int = 0, scaling: str = "standard", **params: Any) -> Model:
    fitted = last(fit_steps(data, model, seed=seed, scaling=scaling, **params))
    assert fitted is not None
    return fitted


def fit_steps(
    data: Dataset, model: str, *, seed: int = 0, scaling: str = "standard", **params: Any
) -> Iterator[Model | None]:
    """None while a large ensemble is still growing, then the model."""
    kind = model_kind(model)
    require_dataset(data)
    require_seed(seed)
    params, shape = kind.checked(params), Shape.of(data, len(data), kind.drops_baseline)
    workload(kind, shape, [params], 1).require_feasible()
    require_two_classes(data, slice(None))
    preparation, matrix = prepare(data, kind.scaling(scaling), drop_baseline=kind.drops_baseline)
    estimator = kind.estimator(data.task, seed, params)
    if "n_estimators" in kind.parameters:
        planted = kind.sweep is ForestSweep and ForestSweep.handles(params)
        yield from _grow(estimator, matrix.astype(np.float32), data.y, kind.cost(shape, params), planted)
    else:
        with quietly():
            estimator.fit(matrix, data.y)
    yield Model(model, params, data, preparation, estimator)


def _grow(
    estimator: Any, matrix: NDArray[Any], y: NDArray[Any], seconds: float, planted: bool
) -> Iterator[None]:
    """A warm start adds the very trees that one long fit would."""
    wanted, grown = estimator.n_estimators, 0
    parallel = hasattr(estimator, "n_jobs") and matrix.size >= 10 * PARALLEL_CELLS
    add = plant if planted and not parallel else type(estimator).fit
    per_tree = seconds / wanted
    while grown < wanted:
        if grown:
            yield None
        budget, started = STEP_SECONDS if grown else allowed(STEP_SECONDS), perf_counter()
        more = min(wanted - grown, max(2, int(budget / per_tree)))
        grown += more
        estimator.set_params(n_estimators=grown, warm_start=True, **{"n_jobs": -1} if parallel else {})
        with quietly():
            add(estimator, matrix, y)
        per_tree = min(per_tree * 2, (perf_counter() - started) / more)
    # Threads would add up a forest's predictions in a varying order.
    estimator.set_params(warm_start=False, **{"n_jobs": None} if parallel else {})
