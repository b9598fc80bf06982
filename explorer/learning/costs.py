"""Rough seconds for one fit on one core: enough to put cheap work first and to refuse hours of it."""

from dataclasses import dataclass
from math import comb, log2, sqrt

from explorer.learning.parameters import Params
from explorer.tables.dataset import Dataset


@dataclass(frozen=True)
class Shape:
    rows: int
    width: int  # encoded columns
    classes: int

    @classmethod
    def of(cls, data: Dataset, rows: int, drop_baseline: bool) -> Shape:
        widths = [
            max(1, len(column.categories) - drop_baseline) if column.kind == "category" else 1
            for column in data.columns
        ]
        return cls(rows, sum(widths), len(data.classes))

    def terms(self, degree: int) -> int:
        return comb(self.width + degree, degree)

    @property
    def outputs(self) -> int:
        return self.classes if self.classes > 2 else 1


def linear(shape: Shape, params: Params) -> float:
    terms = shape.terms(params.get("degree", 1))
    if shape.classes:
        return 5e-3 + 2e-7 * shape.rows * terms * sqrt(shape.outputs)
    return 1e-3 + shape.rows * terms * (2e-8 + 4e-10 * min(shape.rows, terms))


def lasso(shape: Shape, params: Params) -> float:
    """A weaker penalty takes more passes over the rows."""
    passes = 10 + 100 / sqrt(params.get("alpha", 1) + 0.01) * min(1, sqrt(1_000 / shape.rows))
    return 1e-3 + passes * shape.rows * shape.width * (3e-8 * shape.outputs if shape.classes else 2e-9)


def tree(shape: Shape, params: Params) -> float:
    depth = min(params.get("max_depth") or 1_000, 1.3 * log2(shape.rows + 1))
    return 5e-5 + 3e-8 * shape.rows * shape.width * depth


def forest(shape: Shape, params: Params) -> float:
    share = 0.65 / sqrt(shape.width) if shape.classes and "max_features" not in params else 0.65
    return params.get("n_estimators", 100) * (5e-5 + share * tree(shape, params))


def boosting(shape: Shape, params: Params) -> float:
    return params.get("n_estimators", 100) * shape.outputs * (5e-5 + tree(shape, {"max_depth": 3} | params))


def neighbours(shape: Shape, params: Params) -> float:
    searched = min(shape.rows, 20 * 2 ** min(shape.width, 20))  # a k-d tree helps only in few dimensions
    return 2e-3 + shape.rows * (2e-7 * params.get("n_neighbors", 5) + searched * (2e-9 + 5e-11 * shape.width))
