"""Small synthetic tables that have the awkward parts: ties, blanks, categories and three classes."""

import numpy as np
import pandas as pd

from explorer.tables.dataset import Dataset

TASKS = ["regression", "classification"]


def table(task, mixed=True, rows=75, seed=1):
    """The raw features, the raw target and the Dataset. Mixed tables have three classes, numeric ones two."""
    random = np.random.default_rng(seed)
    features = pd.DataFrame({"a": random.normal(size=rows), "b": random.uniform(0, 500, rows).round()})
    signal = features.a + np.sin(features.b / 100) + random.normal(size=rows)
    if mixed:
        levels = random.integers(0, 3, rows)
        features.insert(1, "town", random.choice(["north", "south", "east"], rows))
        features["level"] = pd.Categorical.from_codes(levels, ["low", "mid", "high"], ordered=True)
        signal += levels / 2 + (features.town == "east")
        features = features.mask(random.random(features.shape) < 0.08)
    if task == "classification":
        signal = pd.qcut(signal, 2 + mixed, labels=["small", "big", "huge"][: 2 + mixed]).astype(str)
    return features, signal, Dataset.from_frame(features.assign(y=signal), "y")


def close(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-9, atol=1e-9)
