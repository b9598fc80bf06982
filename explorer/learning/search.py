"""Grid search: every combination of settings, judged on the same folds."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.model_selection import ParameterGrid

from explorer.errors import ExplorerError
from explorer.learning.cluster import on_cluster
from explorer.learning.curve import listed
from explorer.learning.engine import score_steps
from explorer.learning.fitting import Model, fit
from explorer.learning.folds import k_folds
from explorer.learning.models import ModelKind, model_kind
from explorer.learning.parameters import Params
from explorer.learning.steps import last
from explorer.learning.validation import FoldErrors
from explorer.learning.workload import Workload, fold_shape, possible_values, workload
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.display import Displayed
from explorer.text import _

type Grid = Mapping[str, Iterable[Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Search(FoldErrors, Displayed):
    """The arrays have a row per cell, in `GridSearchCV`'s order. Choices are among the cells fully scored."""

    seconds: Floats  # to fit
    cells: tuple[Params, ...]
    grid: dict[str, list[Any]]
    fold_sizes: NDArray[np.intp]
    data: Dataset
    model: str
    seed: int
    scaling: str

    @property
    def best_index(self) -> int | None:
        scores = -self.validation
        if self.data.classes:  # by accuracy, so that rounding breaks ties as it does in `GridSearchCV`
            scores = np.rint((1 - self.validation) * self.fold_sizes) / self.fold_sizes
        means = scores.mean(axis=1)
        return int(np.nanargmax(means)) if np.isfinite(means).any() else None

    @property
    def best_params(self) -> Params | None:
        return None if self.best_index is None else dict(self.cells[self.best_index])

    @property
    def best_error(self) -> float:
        return np.nan if self.best_index is None else float(self.mean[self.best_index])

    @property
    def near_ties(self) -> NDArray[np.bool_]:
        """The cells within one standard error of the best, itself included."""
        margin = 0 if self.best_index is None else self.standard_error[self.best_index]
        return self.mean <= self.best_error * (1 + 1e-12) + margin

    @property
    def table(self) -> pd.DataFrame:
        """A row per cell: its parameters, then the mean and spread of its validation error."""
        columns = {
            name: pd.Series([cell[name] for cell in self.cells], dtype=object if _mixed(values) else None)
            for name, values in self.grid.items()
        }
        return pd.DataFrame(columns | {"mean": self.mean, "std": self.std})

    def _display(self) -> tuple[str, pd.DataFrame]:
        return _("Best: {setting}", setting=self.best_params), self.table.sort_values("mean", kind="stable")

    @cached_property
    def best_model(self) -> Model:
        """The best setting, fitted to all the rows searched."""
        if self.best_params is None:
            raise ExplorerError(_("No setting has been scored on every fold yet."))
        return fit(self.data, self.model, seed=self.seed, scaling=self.scaling, **self.best_params)


def default_grid(data: Dataset, model: str, k: int = 5) -> dict[str, list[Any]]:
    """The model's usual grid, less the values that this table is too small or too wide for."""
    kind = model_kind(model)
    shape = fold_shape(data, kind, k)
    return {
        name: possible_values(kind, shape, name, values) if name == kind.axis.parameter else list(values)
        for name, values in kind.grid.items()
    }


def search_size(data: Dataset, model: str, grid: Grid | None = None, k: int = 5) -> Workload:
    """The fits and the time that a search needs, and its `refusal` if that is too much."""
    kind = model_kind(model)
    shape = fold_shape(data, kind, k)
    checked = _listed(data, model, grid, k)
    counted = Workload(prod(map(len, checked.values())), k)
    if counted.refusal:  # too many even to list
        return counted
    return workload(kind, shape, [kind.defaults | cell for cell in ParameterGrid(checked)], k)


def grid_search(
    data: Dataset,
    model: str,
    grid: Grid | None = None,
    k: int = 5,
    seed: int = 0,
    *,
    scaling: str = "standard",
) -> Search:
    return last(grid_search_steps(data, model, grid, k, seed, scaling=scaling))


def grid_search_steps(
    data: Dataset,
    model: str,
    grid: Grid | None = None,
    k: int = 5,
    seed: int = 0,
    *,
    scaling: str = "standard",
) -> Iterator[Search]:
    splits = k_folds(data, k, seed)
    search_size(data, model, grid := _listed(data, model, grid, k), k).require_feasible()
    blank = unscored(data, model, grid, k, seed, scaling)
    sizes = np.array([len(validation) for _train, validation in splits])
    for scores in on_cluster(score_steps(data, model, blank.cells, splits, seed, scaling, train=False)):
        yield replace(blank, validation=scores.validation, seconds=scores.seconds, fold_sizes=sizes)


def unscored(data: Dataset, model: str, grid: Grid, k: int, seed: int, scaling: str) -> Search:
    """A search of a feasible size, before any of its work."""
    checked = _listed(data, model, grid, k)
    cells = tuple(ParameterGrid(checked))
    unknown = np.full((len(cells), k), np.nan)
    return Search(unknown, unknown, cells, checked, np.ones(k, np.intp), data, model, seed, scaling)


def _listed(data: Dataset, model: str, grid: Grid | None, k: int) -> dict[str, list[Any]]:
    return _checked(model_kind(model), default_grid(data, model, k) if grid is None else grid)


def _checked(kind: ModelKind, grid: Grid) -> dict[str, list[Any]]:
    if not isinstance(grid, Mapping):
        raise ExplorerError(_("Give the grid as a dictionary from each parameter to its values."))
    return {
        name: [kind.checked({name: value})[name] for value in listed(name, values)]
        for name, values in grid.items()
    }


def _mixed(values: list[Any]) -> bool:
    """Then pandas would turn None into NaN, and whole numbers into decimals."""
    return len(set(map(type, values))) > 1
