"""The tables that the benchmarks run on."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.panels.shelf import Shelf
from explorer.tables.builtin import BUILTINS

TABLES = os.environ.get("TABLES", ",".join(BUILTINS)).split(",")
SHAPES = [(36, 6), (2_000, 6), (20_000, 6), (200_000, 6), (2_000, 80)]


def mixed_table(rows, columns):
    """Synthetic: a third of the columns are categories, and some numbers are missing."""
    random = np.random.default_rng(rows + columns)
    numbers = random.lognormal(size=(rows, columns - columns // 3)).round(2)
    target = pd.Series(np.log1p(numbers[:, :3]) @ [5, 3, -2] + random.normal(size=rows), name="y")
    numbers[random.random(numbers.shape) < 0.02] = np.nan
    words = pd.DataFrame(random.choice(list("abcd"), (rows, columns // 3))).add_prefix("c")
    return pd.DataFrame(numbers).add_prefix("n").join(words), target


def table_files(folder):
    """A CSV of each shape, and the reference tables where there are any."""
    paths = [Path(folder) / f"{rows}x{columns}.csv" for rows, columns in SHAPES]
    for path, shape in zip(paths, SHAPES, strict=True):
        features, target = mixed_table(*shape)
        features.join(target).to_csv(path, index=False)
    if real := os.environ.get("ML_EXPLORER_REFERENCE_TABLES"):
        paths += Shelf([Path(real)]).served().values()
    return paths
