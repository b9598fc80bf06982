"""How wrong predictions are."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def error(actual: ArrayLike, predicted: ArrayLike, task: str) -> float:
    """Mean squared error, or for classes the share of wrong answers."""
    if task == "classification":
        return float(np.mean(np.asarray(actual) != np.asarray(predicted)))
    with np.errstate(over="ignore"):
        return float(np.mean((np.asarray(actual, dtype=float) - np.asarray(predicted, dtype=float)) ** 2))


def regression_metrics(actual: ArrayLike, predicted: ArrayLike) -> dict[str, float]:
    """R² is NaN where it does not exist: when every actual value is the same."""
    actual = np.asarray(actual, dtype=float)
    mse = error(actual, predicted, "regression")
    variance = float(actual.var()) if np.ptp(actual) else 0.0
    with np.errstate(over="ignore"):
        mae = float(np.mean(np.abs(actual - np.asarray(predicted))))
    return {"MSE": mse, "RMSE": mse**0.5, "MAE": mae, "R²": 1 - mse / variance if variance else np.nan}


def confusion_matrix(actual: NDArray[Any], predicted: NDArray[Any], classes: int) -> NDArray[np.int64]:
    """Counts from class codes: a row per actual class, a column per predicted class."""
    return np.bincount(actual * classes + predicted, minlength=classes**2).reshape(classes, classes)
