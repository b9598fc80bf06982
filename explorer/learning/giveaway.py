"""Features that are the target in disguise."""

import numpy as np
from scipy.stats import rankdata

from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset

FEWEST_ROWS, MOST_ROWS, MOST_SUMMED = 20, 2_000, 100
UNEXPLAINED = 0.01  # a feature that leaves less than this share of the target's variation is suspect


def giveaways(train: Dataset) -> list[tuple[str, ...]]:
    """Each is a feature that settles the target alone, or several whose weighted sum is the target."""
    rows = train.take(np.random.default_rng(0).permutation(len(train))[:MOST_ROWS])
    if len(rows) < FEWEST_ROWS or len(rows.columns) < 2 or np.ptp(rows.y) == 0:
        return []
    target = rows.y if rows.classes else rankdata(rows.y)
    alone: list[tuple[str, ...]] = [
        (column.name,)
        for column, values in zip(rows.columns, rows.values.T, strict=True)
        if _unexplained(values, target, bool(column.categories), bool(rows.classes)) < UNEXPLAINED
    ]
    return alone or ([] if rows.classes else _summed(rows))


def _unexplained(values: Floats, target: Floats, categories: bool, classes: bool) -> float:
    """How much the target differs between neighbours along the feature, against between any two rows."""
    order = np.argsort(values, kind="stable")
    steps = np.diff(target[order])
    if categories:
        steps = steps[np.diff(np.nan_to_num(values[order], nan=-1)) == 0]
    if len(steps) < len(values) / 2:
        return 1.0
    if not classes:  # neighbouring ranks differ by one at best
        return float((np.mean(steps**2) - (not categories)) / (2 * target.var()))
    shares = np.unique(target, return_counts=True)[1] / len(target)
    borders = 0 if categories else len(shares) - 1
    by_chance = len(steps) * (1 - shares @ shares)
    return float((np.count_nonzero(steps) - borders) / by_chance) if by_chance > 3 * len(shares) else 1.0


def _summed(rows: Dataset) -> list[tuple[str, ...]]:
    usable = [
        at
        for at, column in enumerate(rows.columns)
        if not column.categories and np.ptp(rows.values[:, at]) > 0
    ]
    if not 2 <= len(usable) <= min(MOST_SUMMED, len(rows) / 3):
        return []
    table = np.column_stack([rows.values[:, usable], rows.y])
    table = (table - table.mean(axis=0)) / np.ptp(table, axis=0)
    weights = np.linalg.lstsq(table[:, :-1], table[:, -1], rcond=None)[0]
    if np.abs(table[:, :-1] @ weights - table[:, -1]).max() > 1e-9:
        return []
    return [
        tuple(rows.features[at] for at, weight in zip(usable, weights, strict=True) if abs(weight) > 1e-6)
    ]
