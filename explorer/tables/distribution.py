"""How one column's values are spread."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from explorer.tables.columns import Floats

MOST_BINS = 16


@dataclass(frozen=True, eq=False)
class Distribution:
    name: str
    counts: np.ndarray
    empty: int
    edges: Floats | None = None  # of the bins, for numbers and dates
    categories: tuple[Any, ...] = ()  # the commonest first, unless they have an order
    dates: bool = False  # then the edges count days from 1970


def distribution(cells: pd.Series) -> Distribution:
    name, present = str(cells.name), cells.dropna()
    empty, dates = len(cells) - len(present), types.is_datetime64_any_dtype(cells)
    if present.empty or not (dates or types.is_numeric_dtype(cells)):
        counts = present.value_counts(sort=not getattr(cells.dtype, "ordered", False))
        return Distribution(name, counts.to_numpy(), empty, categories=tuple(counts.index))
    if dates:
        present = (pd.to_datetime(present, utc=True) - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
    values = present.to_numpy(float).clip(-1e300, 1e300)
    edges = bin_edges(values)
    return Distribution(name, np.histogram(values, edges)[0], empty, edges, dates=dates)


def bin_edges(values: Floats) -> Floats:
    """Whole numbers get whole bins, so that no bar is tall merely because it holds one value more."""
    low, high = values.min(), values.max()
    if max(-low, high) < 1e12 and (values == values.round()).all():
        width = np.ceil((high - low + 1) / MOST_BINS)
        return low - 0.5 + width * np.arange(np.ceil((high - low + 1) / width) + 1)
    if high - low <= 1e-9 * abs(high):
        return low + abs(low) * np.array([-0.05, 0.05])
    return np.linspace(low, high, MOST_BINS + 1)
