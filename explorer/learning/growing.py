"""scikit-learn's trees, forests and boosting, one tree at a time.

On a teaching table, an estimator spends far longer checking its input than growing a tree. These call its
tree builder directly, with the same random numbers and the same arithmetic, so the trees are identical.
This is the only module that reaches into scikit-learn's private parts; its tests compare every path.
"""

from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.tree._criterion import MSE, Gini
from sklearn.tree._splitter import BestSplitter
from sklearn.tree._tree import DepthFirstTreeBuilder, Tree

from explorer.tables.columns import Floats

type Matrix = NDArray[Any]  # float32, as trees need
NO_LIMIT = np.iinfo(np.int32).max
# The parameters that this module honours.
GROWN = frozenset(
    {"max_depth", "min_samples_leaf", "min_samples_split", "max_features", "n_estimators", "learning_rate"}
)


def grow(
    estimator: Any,
    matrix: Matrix,
    y: NDArray[Any],
    classes: int,
    depth: int | None,
    random: np.random.RandomState,
    weights: Floats | None = None,
) -> Tree:
    """One tree under the estimator's limits. `classes` is 0 for regression."""
    rows, width = matrix.shape
    outputs = np.array([classes or 1], dtype=np.intp)
    leaf = estimator.min_samples_leaf
    criterion = Gini(1, outputs) if classes else MSE(1, rows)
    splitter = BestSplitter(
        criterion, _features_tried(estimator.max_features, width), leaf, 0.0, random, None
    )
    tree = Tree(width, outputs, 1, np.full(width, -1, dtype=np.intp))  # no column holds categories
    builder = DepthFirstTreeBuilder(
        splitter, max(estimator.min_samples_split, 2 * leaf), leaf, 0.0, depth or NO_LIMIT, 0.0
    )
    builder.build(tree, matrix, np.ascontiguousarray(y, dtype=float).reshape(-1, 1), weights, None)
    return tree


def _features_tried(setting: Any, width: int) -> int:
    if isinstance(setting, str):
        return max(1, int(np.sqrt(width) if setting == "sqrt" else np.log2(width)))
    return max(1, int(setting * width)) if isinstance(setting, float) else setting or width


def answers(outputs: Floats, classes: int) -> NDArray[Any]:
    """From a column per class, or the one column of a regression, to predictions."""
    return outputs.argmax(axis=-1) if classes else outputs[..., 0]


@dataclass
class Bagging:
    """A forest's trees in order. Call `resample`, then `tree` for as many depths as are wanted."""

    estimator: Any
    matrix: Matrix
    y: NDArray[Any]
    classes: int

    def __post_init__(self) -> None:
        self._seeds = np.random.RandomState(self.estimator.random_state)
        self._random = np.random.RandomState(0)  # reseeding one is much quicker than making one

    def resample(self) -> None:
        self.seed, rows = self._seeds.randint(NO_LIMIT), len(self.y)
        self._random.seed(self.seed)
        self._weights = np.bincount(self._random.randint(0, rows, rows), minlength=rows).astype(float)

    def tree(self, depth: int | None) -> Tree:
        self._random.seed(self.seed)
        return grow(self.estimator, self.matrix, self.y, self.classes, depth, self._random, self._weights)


def plant(forest: Any, matrix: Matrix, y: NDArray[Any]) -> None:
    """A forest's own `fit` with a warm start. Its first tree is the pattern for the rest."""
    wanted = forest.n_estimators
    if not hasattr(forest, "estimators_"):
        forest.set_params(n_estimators=1).fit(matrix, y).set_params(n_estimators=wanted)
    classes = getattr(forest, "classes_", ())
    bagging = Bagging(forest, matrix, np.searchsorted(classes, y) if len(classes) else y, len(classes))
    for place in range(wanted):
        bagging.resample()
        if place == len(forest.estimators_):
            forest.estimators_.append(member := copy(forest.estimators_[0]))
            member.random_state, member.tree_ = bagging.seed, bagging.tree(forest.max_depth)


class Boosting:
    """Gradient boosting's running sums over several matrices. It learns from the first."""

    def __init__(self, estimator: Any, matrices: list[Matrix], y: NDArray[Any]) -> None:
        start = clone(estimator).set_params(n_estimators=1, max_depth=1).fit(matrices[0], y)
        self.estimator, self.matrices, self._loss = estimator, matrices, start._loss
        self.classes = getattr(start, "classes_", np.array([]))
        self.y = (np.searchsorted(self.classes, y) if len(self.classes) else y).astype(float)
        self.sums = [start._raw_predict_init(matrix) for matrix in matrices]
        self._random = np.random.RandomState(estimator.random_state)

    def add(self) -> None:
        """One more round: a tree, or with several classes a tree for each."""
        residuals = -self._loss.gradient(self.y, self.sums[0]).reshape(len(self.y), -1)
        for output, residual in enumerate(residuals.T):
            tree = grow(self.estimator, self.matrices[0], residual, 0, self.estimator.max_depth, self._random)
            leaves = [tree.apply(matrix) for matrix in self.matrices]
            values = tree.value[:, 0, 0]
            if len(self.classes):
                values = self._newton_steps(leaves[0], residual, output, len(values))
            for total, leaf in zip(self.sums, leaves, strict=True):
                total[:, output] += self.estimator.learning_rate * values[leaf]

    def predict(self, which: int) -> NDArray[Any]:
        total = self.sums[which]
        if len(self.classes) == 2:
            return self.classes[(total[:, 0] >= 0).astype(int)]
        return self.classes[total.argmax(axis=1)] if len(self.classes) else total[:, 0]

    def outputs(self, which: int) -> Floats:
        """The running sum, or a probability for each of `classes`."""
        return self._loss.predict_proba(self.sums[which]) if len(self.classes) else self.sums[which]

    def _newton_steps(self, leaves: NDArray[Any], residual: Floats, output: int, nodes: int) -> Floats:
        count = len(self.classes)
        probability = (self.y if count == 2 else self.y == output) - residual
        slope = np.bincount(leaves, residual, nodes) * (1 if count == 2 else (count - 1) / count)
        bend = np.bincount(leaves, probability * (1 - probability), nodes)
        return np.divide(slope, bend, out=np.zeros(nodes), where=np.abs(bend) > 1e-150)
