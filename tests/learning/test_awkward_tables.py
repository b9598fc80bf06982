"""Tiny, constant, empty and enormous columns give finite results and no warnings, with every model."""

import numpy as np
import pandas as pd
import pytest

from explorer.learning.importance import importance
from explorer.learning.models import MODELS
from explorer.learning.resampling import learning_curve_steps, redraw_splits_steps
from explorer.learning.steps import last
from explorer.learning.validation import cross_validate
from explorer.tables.dataset import Dataset

UNEVEN = np.array([3, -1, 4, 1, -5, 9, 2, 6])
TABLES = {
    "constant": {"x": [1.0] * 8, "y": [3.0] * 8},
    "enormous": {"x": UNEVEN * 1e29, "y": UNEVEN[::-1] * 1e29},
    "dates": {"x": pd.date_range("2020", periods=8), "y": [True, False] * 4},
    "three rows": {"x": [1, 5, 2], "y": [1, 2, 4]},
    "rare categories": {"x": [*"ababab", None, "c"], "y": list("pqpqpqrr")},
    "empty": {"x": [np.nan] * 8, "y": UNEVEN},
}
SMALL = {"forest": {"n_estimators": 2}, "boosting": {"n_estimators": 2}, "knn": {"n_neighbors": 1}}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("name", TABLES)
def test_results_are_finite(name, model):
    data, params = Dataset.from_frame(pd.DataFrame(TABLES[name]), "y", features=["x"]), SMALL.get(model, {})
    results = [
        cross_validate(data, model, leave_one_out=True, **params).validation,
        last(learning_curve_steps(data, model, k=2, **params)).validation,
        last(redraw_splits_steps(data, model, 1, k=2, **params)).single,
        importance(data, model, k=2, **params).to_numpy(),
    ]
    assert all(np.isfinite(each).all() for each in results)
