"""How each encoded column is spread, before and after a scaling."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.preparation import Preparation, prepare

BINS = 20


@dataclass(frozen=True, eq=False)
class Spreads:
    preparation: Preparation
    summary: pd.DataFrame  # of the training rows: a row per encoded column
    counts: Floats  # (columns, BINS), from each column's minimum to its maximum
    test_ends: Floats  # (columns, 2): the lowest and highest test row


def spreads(train: Dataset, test: Dataset, scaling: str) -> Spreads:
    preparation, scaled = prepare(train, scaling)
    tested = preparation.matrix(test)
    low, lower, median, upper, high = np.percentile(scaled, [0, 25, 50, 75, 100], axis=0)
    summary = pd.DataFrame(
        {"min": low, "max": high, "mean": scaled.mean(axis=0), "std": scaled.std(axis=0)}
        | {"median": median, "iqr": upper - lower}
    )
    width = np.where(high > low, high - low, 1)
    summary = summary.mask(summary.abs().lt(1e-12 * width, axis=0), 0)  # a mean of 1e-17 is 0
    # The nudge keeps a value on the edge of a bin in the same bin under every scaling.
    places = np.minimum((scaled - low) / width * BINS + 1e-7, BINS - 1).astype(np.int8)
    counts = np.array([np.bincount(column, minlength=BINS) for column in places.T], dtype=float)
    return Spreads(preparation, summary, counts, np.column_stack([tested.min(axis=0), tested.max(axis=0)]))
