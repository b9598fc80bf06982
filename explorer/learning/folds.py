"""Which rows train and which validate."""

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import KFold, StratifiedKFold

from explorer.errors import ExplorerError, require_seed, require_whole
from explorer.learning.sweeps import Rows
from explorer.tables.dataset import Dataset
from explorer.text import _

type Split = tuple[Rows, Rows]
MOST_FOLDS = 20  # that a slider offers
MOST_LEFT_OUT = 500  # rows for leave-one-out, and so the most folds of any kind


def require_dataset(data: object) -> None:
    if not isinstance(data, Dataset):
        raise ExplorerError(_("Give a Dataset: make one with Dataset.from_frame or load."))


def largest_k(data: Dataset, most: int = MOST_FOLDS) -> tuple[int, str]:
    """The most folds that work, and why when the rows allow fewer than `most`. Below 2, none work."""
    require_dataset(data)
    name, rows = data.smallest_class()
    if rows >= most:
        return most, ""
    if data.classes:
        return rows, _(
            "Every fold needs a row of each class, and “{name}” has {rows}, so K can be at most {rows}.",
            name=name,
            rows=rows,
        )
    return rows, _("Every fold needs a row, and the table has {rows}, so K can be at most {rows}.", rows=rows)


def k_folds(data: Dataset, k: int, seed: int, shuffle: bool = True, stratify: bool = True) -> list[Split]:
    require_dataset(data)
    require_seed(seed)
    require_whole("K", k, 2, MOST_LEFT_OUT)
    stratified = stratify and bool(data.classes)
    if k > (data.smallest_class()[1] if stratified else len(data)):
        raise ExplorerError(largest_k(data, k)[1])
    splitter = StratifiedKFold if stratified else KFold
    folds = splitter(int(k), shuffle=bool(shuffle), random_state=seed if shuffle else None)
    return list(folds.split(np.empty((len(data), 0)), data.y))


def one_out(data: Dataset) -> list[Split]:
    require_dataset(data)
    if not 2 <= len(data) <= MOST_LEFT_OUT:
        raise ExplorerError(
            _("Leave-one-out takes 2 to {most} rows, not {rows:,}.", most=MOST_LEFT_OUT, rows=len(data))
        )
    return k_folds(data, len(data), 0, shuffle=False, stratify=False)


def fold_of_rows(splits: list[Split]) -> NDArray[np.intp]:
    places = np.empty(sum(map(len, splits[0])), dtype=np.intp)
    for place, (_train, validation) in enumerate(splits):
        places[validation] = place
    return places


def fewest_training_rows(data: Dataset, k: int) -> int:
    require_dataset(data)
    require_whole("K", k, 2, MOST_LEFT_OUT)
    return max(1, len(data) * (k - 1) // k)


def has_one_class(data: Dataset, rows: Rows | slice) -> bool:
    return bool(data.classes) and not np.ptp(data.y[rows])


def require_two_classes(data: Dataset, rows: Rows | slice) -> None:
    if has_one_class(data, rows):
        raise ExplorerError(
            _("The training rows hold only one class. Shuffle the rows, or add rows of the other classes.")
        )
