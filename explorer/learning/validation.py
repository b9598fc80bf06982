"""K-fold cross-validation of one setting."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.learning.engine import score_steps
from explorer.learning.fitting import fit_steps
from explorer.learning.folds import fold_of_rows, k_folds, one_out
from explorer.learning.metrics import error
from explorer.learning.steps import last, paced
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.display import Displayed
from explorer.text import _, number


@dataclass(frozen=True, eq=False, repr=False)
class FoldErrors:
    """The last axis of `validation` is the folds, with NaN for those not yet scored."""

    validation: Floats

    @property
    def mean(self) -> Any:
        return self.validation.mean(axis=-1)

    @property
    def std(self) -> Any:
        """The spread of the folds, as scikit-learn reports it."""
        with np.errstate(all="ignore"):
            return self.validation.std(axis=-1)

    @property
    def standard_error(self) -> Any:
        return self.std / np.sqrt(self.validation.shape[-1] - 1)

    @property
    def progress(self) -> float:
        return float(np.mean(~np.isnan(self.validation)))

    @property
    def done(self) -> bool:
        return self.progress == 1


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(FoldErrors, Displayed):
    train: Floats
    seconds: Floats  # to fit each fold
    fold_of_row: NDArray[np.intp]  # the fold in which each row validates
    task: str

    def _display(self) -> tuple[str, pd.DataFrame]:
        summary = _(
            "Validation error {mean} ± {std} (standard deviation)",
            mean=number(self.mean),
            std=number(self.std),
        )
        folds = pd.RangeIndex(1, len(self.train) + 1, name="fold")
        return summary, pd.DataFrame({"train": self.train, "validation": self.validation}, folds)


def cross_validate(data: Dataset, model: str, k: int = 5, seed: int = 0, **options: Any) -> CrossValidation:
    """Takes the options of `cross_validate_steps`, and the model's parameters."""
    return last(cross_validate_steps(data, model, k, seed, **options))


def cross_validate_steps(
    data: Dataset,
    model: str,
    k: int = 5,
    seed: int = 0,
    *,
    shuffle: bool = True,
    stratify: bool = True,
    leave_one_out: bool = False,
    scaling: str = "standard",
    **params: Any,
) -> Iterator[CrossValidation]:
    splits = one_out(data) if leave_one_out else k_folds(data, k, seed, shuffle, stratify)
    places = fold_of_rows(splits)
    for scores in score_steps(data, model, [params], splits, seed, scaling):
        yield CrossValidation(scores.validation[0], scores.train[0], scores.seconds[0], places, data.task)


def baseline_guess(data: Dataset, rows: NDArray[Any] | slice = slice(None)) -> Any:
    return np.bincount(data.y[rows]).argmax() if data.classes else data.y[rows].mean()


def baseline(data: Dataset, k: int = 5, seed: int = 0) -> CrossValidation:
    """Always predicting the training mean, or the commonest class, on the folds that the models use."""
    splits = k_folds(data, k, seed)
    errors = []
    for train, validation in splits:
        guess = baseline_guess(data, train)
        errors.append([error(data.y[rows], guess, data.task) for rows in (validation, train)])
    held_out, trained = np.transpose(errors)
    return CrossValidation(held_out, trained, np.zeros(k), fold_of_rows(splits), data.task)


def out_of_fold_steps(
    data: Dataset, model: str, k: int = 5, seed: int = 0, **options: Any
) -> Iterator[Floats]:
    """Each row's prediction by the model that did not train on it, as `cross_val_predict` gives; NaN until
    made."""
    splits, predicted = k_folds(data, k, seed), np.full(len(data), np.nan)

    def work() -> Iterator[None]:
        for train, held_out in splits:
            for fitted in fit_steps(data.take(train), model, seed=seed, **options):
                if fitted:
                    predicted[held_out] = fitted.predict_matrix(
                        fitted.preparation.matrix(data.take(held_out))
                    )
                yield None

    return paced(work(), predicted.copy)
