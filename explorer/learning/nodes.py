"""A fitted tree as plain nodes, in the user's own names and units."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from explorer.errors import ExplorerError
from explorer.learning.fitting import Model
from explorer.text import _


@dataclass(frozen=True)
class Rule:
    feature: str
    test: Literal["at most", "is", "is empty"]
    value: Any = None  # a number, a date or a category

    def __str__(self) -> str:
        if self.test == "is empty":
            return _("{feature} is empty", feature=self.feature)
        if self.test == "is":
            return f"{self.feature} = {self.value}"
        if isinstance(self.value, pd.Timestamp):
            return f"{self.feature} ≤ {self.value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
        # Six digits hide float32's noise, and keep a threshold such as 2019.5 between its rows.
        shown = f"{float(f'{self.value:.6g}'):,.12g}" if isinstance(self.value, float) else self.value
        return f"{self.feature} ≤ {shown}"


@dataclass(frozen=True)
class Node:
    depth: int
    rows: int
    prediction: Any  # a number or a class label
    shares: tuple[float, ...]  # of each class; empty for regression
    impurity: float
    leaves: int  # at or below this node
    rule: Rule | None = None  # None for a leaf
    yes: Node | None = None  # a node with a rule and no children is folded
    no: Node | None = None


def tree_nodes(model: Model, levels: int = 6) -> Node:
    """The root. Nodes at depth `levels` are folded: they count their leaves but hold no children."""
    if not hasattr(model.estimator, "tree_"):
        raise ExplorerError(_("Only a single decision tree can be drawn as one."))
    tree, data = model.estimator.tree_, model.data
    left, right, values = tree.children_left, tree.children_right, tree.value[:, 0]
    leaves = np.ones(tree.node_count, dtype=int)
    for at in np.flatnonzero(left >= 0)[::-1]:  # children are numbered after their parent
        leaves[at] = leaves[left[at]] + leaves[right[at]]
    if data.classes:
        values = values @ np.eye(len(data.classes))[model.estimator.classes_]

    def node(at: int, depth: int) -> Node:
        rule = None if left[at] < 0 else rule_at(model, tree.feature[at], float(tree.threshold[at]))
        children: list[Node] = []
        if rule and depth < levels:
            sides = (left[at], right[at]) if rule.test == "at most" else (right[at], left[at])
            children = [node(side, depth + 1) for side in sides]
        return Node(
            depth,
            int(tree.n_node_samples[at]),
            data.classes[values[at].argmax()] if data.classes else float(values[at, 0]),
            tuple(values[at].tolist()) if data.classes else (),
            max(0.0, float(tree.impurity[at])),
            int(leaves[at]),
            rule,
            *children,
        )

    return node(0, 0)


def rule_at(model: Model, encoded: int, threshold: float) -> Rule:
    piece = model.preparation.pieces[encoded]
    column = model.data.columns[piece.source]
    if piece.role == "blank":
        return Rule(column.name, "is empty")
    if piece.role == "is":
        return Rule(column.name, "is", column.categories[int(piece.code)])
    if column.kind == "ordered":
        return Rule(column.name, "at most", column.categories[int(threshold)])
    return Rule(column.name, "at most", column.cells(np.array([threshold])).tolist()[0])
