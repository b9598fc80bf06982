"""Training and validation error as a model grows more complex."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import ExplorerError
from explorer.learning.engine import score_steps
from explorer.learning.folds import k_folds
from explorer.learning.models import model_kind
from explorer.learning.parameters import Axis
from explorer.learning.steps import last
from explorer.learning.validation import FoldErrors
from explorer.learning.workload import MOST_FITS, fold_shape, possible_values
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.display import Displayed
from explorer.text import _


@dataclass(frozen=True, eq=False, repr=False)
class ComplexityCurve(FoldErrors, Displayed):
    """The arrays have a row per value and a column per fold. Choices are among the values fully scored."""

    train: Floats
    seconds: Floats  # to fit
    values: tuple[Any, ...]
    model: str
    axis: Axis
    task: str

    @property
    def best_index(self) -> int | None:
        return self._simplest_within(np.zeros(len(self.values)))

    @property
    def simplest_index(self) -> int | None:
        return self._simplest_within(self.standard_error)

    @property
    def best(self) -> Any:
        """The value with the lowest mean validation error; of equals, the simplest."""
        return None if self.best_index is None else self.values[self.best_index]

    @property
    def simplest(self) -> Any:
        """The simplest value within one standard error of the best."""
        return None if self.simplest_index is None else self.values[self.simplest_index]

    def _display(self) -> tuple[str, pd.DataFrame]:
        columns = {"train": self.train.mean(axis=1), "validation": self.mean, "std": self.std}
        summary = _("Best: {setting}", setting={self.axis.parameter: self.best})
        return summary, pd.DataFrame(columns, pd.Index(self.values, name=self.axis.parameter))

    def _simplest_within(self, margins: Floats) -> int | None:
        means = self.mean
        scored = sorted(
            np.flatnonzero(np.isfinite(means)), key=lambda at: self.axis.complexity(self.values[at])
        )
        if not scored:
            return None
        lowest = means[scored].min() * (1 + 1e-12)  # equal error rates can differ by rounding
        best = next(at for at in scored if means[at] <= lowest)
        return int(next(at for at in scored if at == best or means[at] <= lowest + margins[best]))


def axis_values(data: Dataset, model: str, k: int = 5) -> list[Any]:
    """The model's usual values, simplest first, less those that this table is too small or too wide for."""
    kind = model_kind(model)
    return possible_values(kind, fold_shape(data, kind, k), kind.axis.parameter, kind.axis.values)


def listed(name: str, values: Any) -> list[Any]:
    several = (
        isinstance(values, Iterable) and not isinstance(values, str) and getattr(values, "shape", None) != ()
    )
    found = list(islice(values, MOST_FITS + 1)) if several else []
    if not 1 <= len(found) <= MOST_FITS:
        raise ExplorerError(_("Give {name} as a list of 1 to {most:,} values.", name=name, most=MOST_FITS))
    return found


def complexity_curve(
    data: Dataset, model: str, values: Iterable[Any] | None = None, k: int = 5, seed: int = 0, **options: Any
) -> ComplexityCurve:
    """Takes the options of `complexity_curve_steps`, and parameters to hold fixed."""
    return last(complexity_curve_steps(data, model, values, k, seed, **options))


def complexity_curve_steps(
    data: Dataset,
    model: str,
    values: Iterable[Any] | None = None,
    k: int = 5,
    seed: int = 0,
    *,
    shuffle: bool = True,
    scaling: str = "standard",
    **params: Any,
) -> Iterator[ComplexityCurve]:
    kind, splits = model_kind(model), k_folds(data, k, seed, shuffle)
    name = kind.axis.parameter
    if name in params:
        raise ExplorerError(_("The curve varies {name}, so give it in values.", name=name))
    wanted = axis_values(data, model, k) if values is None else listed(name, values)
    checked = tuple(map(kind.parameters[name].checked, wanted))
    for scores in score_steps(
        data, model, [params | {name: value} for value in checked], splits, seed, scaling
    ):
        yield ComplexityCurve(
            scores.validation, scores.train, scores.seconds, checked, model, kind.axis, data.task
        )
