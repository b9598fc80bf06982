"""One prediction, taken apart into a starting value and the changes that lead from it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd

from explorer.learning.descent.results import Solution
from explorer.learning.fitting import Model
from explorer.learning.nodes import Rule, rule_at
from explorer.tables.columns import Floats
from explorer.tables.preparation import Preparation

type Predictor = Solution | Model


@dataclass(frozen=True, eq=False)
class Contributions:
    start: float  # the bias, or the mean at a tree's root
    changes: Floats
    terms: tuple[str, ...] = ()  # a linear model's
    weights: Floats | None = None
    turns: tuple[tuple[Rule, bool], ...] = ()  # a tree's questions, and this case's answers
    unit: Literal["target", "log-odds", "score", "share"] = "target"
    about: int = 0  # the class that the unit refers to

    @property
    def total(self) -> float:
        return self.start + float(self.changes.sum())


def preparation_of(model: Predictor) -> Preparation:
    return model.preparation if isinstance(model, Model) else model.problem.preparation


def contributions(model: Predictor, case: pd.DataFrame) -> Contributions | None:
    """For the first row. None for a model that is neither a weighted sum nor a single tree."""
    if isinstance(model, Solution):
        problem = model.problem
        table = model.usable_theta().reshape(-1, problem.outputs)
        values = problem.rows(case.head(1))[0, : len(table) - 1]
        return _sum(values, table[:-1].T, table[-1], problem.terms, np.arange(len(problem.classes)))
    estimator, names, row = model.estimator, model.preparation.names, model.preparation.matrix(case.head(1))
    if hasattr(estimator, "tree_"):
        return _path(model, row)
    if hasattr(estimator, "steps"):
        expansion, estimator = estimator[0], estimator[-1]
        row, names = expansion.transform(row), [_term(names, powers) for powers in expansion.powers_]
    if not hasattr(estimator, "coef_"):
        return None
    weights, classes = np.atleast_2d(estimator.coef_), getattr(estimator, "classes_", np.arange(0))
    return _sum(row[0], weights, np.broadcast_to(estimator.intercept_, len(weights)), names, classes)


def _term(names: list[str], powers: np.ndarray) -> str:
    factors = [names[at] + (f"^{powers[at]}" if powers[at] > 1 else "") for at in np.flatnonzero(powers)]
    return " × ".join(factors) or "1"


def _sum(
    values: Floats, weights: Floats, biases: Floats, terms: list[str], classes: np.ndarray
) -> Contributions:
    best = int((weights @ values + biases).argmax())
    parts = float(biases[best]), weights[best] * values, tuple(terms), weights[best]
    if not len(classes):
        return Contributions(*parts)
    if len(weights) == 1:
        return Contributions(*parts, unit="log-odds", about=int(classes[1]))
    return Contributions(*parts, unit="score", about=int(classes[best]))


def _path(model: Model, row: Floats) -> Contributions:
    tree = model.estimator.tree_
    path = tree.decision_path(row.astype(np.float32)).indices
    best = int(tree.value[path[-1], 0].argmax())
    values, turns = tree.value[path, 0, best], []
    for node, child in pairwise(path):
        rule = rule_at(model, tree.feature[node], float(tree.threshold[node]))
        turns.append((rule, bool(child == tree.children_left[node]) == (rule.test == "at most")))
    if not model.data.classes:
        return Contributions(float(values[0]), np.diff(values), turns=tuple(turns))
    about = int(model.estimator.classes_[best])
    return Contributions(float(values[0]), np.diff(values), turns=tuple(turns), unit="share", about=about)
