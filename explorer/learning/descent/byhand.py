"""A line on one feature in its own units: small enough to fit by hand."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from explorer.learning.descent.landscape import Landscape, landscape
from explorer.learning.descent.problem import Problem, build_problem
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Line:
    """Its parameters are (w, b). Descent works on `scaled`, as raw units can take millions of steps."""

    rows: Dataset
    raw: Problem
    scaled: Problem

    @cached_property
    def land(self) -> Landscape:
        return landscape(self.raw, (1, 0))

    @cached_property
    def flat(self) -> Floats:
        """A level line through the lower rows: plainly wrong, and still in the picture."""
        return np.array([0, -1 if self.rows.classes else self.rows.y.mean() - self.rows.y.std()])

    @cached_property
    def window(self) -> Floats:
        """The lowest and highest w, then b, that are worth trying."""
        x, unit = self.raw.design[:, 0], 1 if self.rows.classes else self.rows.y.std() or 1
        weight = 1.4 * max(abs(self.raw.anchor[0]), unit / x.std())
        half = np.array([weight, weight * abs(x.mean()) + 2 * unit])
        return np.column_stack([self.raw.anchor - half, self.raw.anchor + half])

    def fitted(self, thetas: Floats, x: Floats) -> Floats:
        """Numbers, or the second class's probability: a row for each (w, b)."""
        scores = thetas[:, :1] * x + thetas[:, 1:]
        return expit(scores) if self.rows.classes else scores


def line_on(train: Dataset, feature: str) -> Line:
    rows = train.select([feature])
    return Line(rows, build_problem(rows, "none"), build_problem(rows))


def line_features(train: Dataset) -> list[str]:
    """Those that vary and make one column of numbers, from the most correlated with the target."""
    strength = {}
    for column, cells in zip(train.columns, train.values.T, strict=True):
        known = ~np.isnan(cells)
        usable = column.kind == "number" or (column.kind == "ordered" and known.all())
        if usable and known.any() and np.ptp(cells[known]) > 1e-12 * np.abs(cells[known]).max():
            with np.errstate(all="ignore"):
                correlation = np.nan_to_num(np.corrcoef(cells[known], train.y[known])[0, 1])
            strength[column.name] = abs(correlation) * known.mean()
    return sorted(strength, key=lambda name: -strength[name])


def rescaled(thetas: Floats, source: Problem, target: Problem) -> Floats:
    """The same models, a row each, for the same columns under another scaling."""
    old, new = source.preparation, target.preparation
    table = thetas.reshape(len(thetas), -1, source.outputs)
    weights = table[:, :-1] / old.spread[:, None]
    bias = table[:, -1] + (new.centre - old.centre) @ weights
    return np.concatenate([weights * new.spread[:, None], bias[:, None]], axis=1).reshape(thetas.shape)
