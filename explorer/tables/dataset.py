"""A table with a chosen target: what every model learns from."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types
from sklearn.model_selection import train_test_split

from explorer.errors import ExplorerError, require_choice, require_seed
from explorer.tables.columns import Column, Floats, distinct, numbers, positions
from explorer.tables.screening import likely_target, unusable
from explorer.text import _

type Task = Literal["regression", "classification"]
MOST_CLASSES = 50


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    columns: tuple[Column, ...]
    target: str
    classes: tuple[Any, ...]  # empty for regression
    values: Floats  # a row per case, a column per feature: see `Column.codes`
    y: NDArray[Any]  # the target, or each row's place in `classes`
    index: pd.Index  # the rows' labels in the original table
    left_out: Mapping[str, str] = field(default_factory=dict)  # column -> untranslated reason
    rows_without_target: int = 0

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        target: str | None = None,
        *,
        features: Sequence[str] | None = None,
        task: str | None = None,
        ordered: Mapping[str, Sequence[Any]] | None = None,
        baselines: Mapping[str, Any] | None = None,
    ) -> Dataset:
        """`ordered` gives a column's categories from lowest to highest, or none for no order.
        `baselines` names the category of a column that linear models drop, or None to keep them all."""
        frame = _tidy(frame)
        ordered, baselines = ordered or {}, baselines or {}
        target = likely_target(frame) if target is None else str(target)
        require_choice(_("The target"), target, frame.columns)
        for name in [*ordered, *baselines]:
            require_choice(_("A column"), name, frame.columns)
        candidates = frame.drop(columns=target)
        left_out = {name: why for name, why in unusable(candidates).items() if not len(ordered.get(name, ()))}
        names = _chosen(candidates.columns, features, left_out)
        labelled = frame[frame[target].notna()]
        if len(labelled) < 2:
            raise ExplorerError(_("“{column}” needs a value in at least two rows.", column=target))
        classes = _classes(labelled[target], task)
        columns = tuple(
            Column.describe(
                labelled[name], ordered.get(name), baselines.get(name), baselines.get(name, 0) is None
            )
            for name in names
        )
        return cls(
            columns,
            target,
            classes,
            feature_values(columns, labelled),
            positions(labelled[target], classes).astype(int) if classes else numbers(labelled[target]),
            labelled.index,
            {name: why for name, why in left_out.items() if name not in names},
            len(frame) - len(labelled),
        )

    @property
    def features(self) -> list[str]:
        return [column.name for column in self.columns]

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    @property
    def frame(self) -> pd.DataFrame:
        """The features and the target, in their original units and words."""
        cells = {column.name: column.cells(self.values[:, at]) for at, column in enumerate(self.columns)}
        return pd.DataFrame(cells | {self.target: self.labels(self.y)}, index=self.index)

    @cached_property
    def fingerprint(self) -> str:
        """The same for datasets with the same content: a key for caches."""
        digest = blake2b(repr((self.columns, self.target, self.classes)).encode(), digest_size=16)
        for array in (self.values, self.y, pd.util.hash_pandas_object(self.index).to_numpy()):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    def labels(self, y: NDArray[Any]) -> NDArray[Any]:
        """Class codes as the user's own labels. Regression targets pass through."""
        return pd.Index(self.classes).to_numpy()[y] if self.classes else y

    def predictions(self, predicted: NDArray[Any]) -> pd.DataFrame:
        """These rows' actual and predicted values. For classes the residual is 1 where they differ."""
        actual = self.labels(self.y)
        residual = (actual != predicted).astype(int) if self.classes else actual - predicted
        return pd.DataFrame(
            {"actual": actual, "predicted": predicted, "residual": residual}, index=self.index
        )

    def take(self, rows: NDArray[Any] | slice) -> Dataset:
        places = np.arange(len(self))[rows]  # numpy's take is six times quicker than its subscript
        return replace(self, values=self.values.take(places, 0), y=self.y[rows], index=self.index[rows])

    def select(self, features: Collection[str]) -> Dataset:
        """The same rows with only these features."""
        kept = [self.features.index(name) for name in _chosen(self.features, list(features), {})]
        return replace(self, columns=tuple(self.columns[at] for at in kept), values=self.values[:, kept])

    def split(self, test_size: float = 0.2, seed: int = 0) -> tuple[Dataset, Dataset]:
        """Training rows and test rows, as `train_test_split` draws them; stratified for classes."""
        require_seed(seed)
        if not isinstance(test_size, Real) or not 0 < float(test_size) < 1:
            raise ExplorerError(_("The test size must lie between 0 and 1, not {value}.", value=test_size))
        name, smallest = self.smallest_class()
        if self.classes and smallest < 2:
            raise ExplorerError(
                _(
                    "Class “{name}” of “{column}” has one row, so it cannot be in both the training and the "
                    "test rows. Add rows, merge it into another class or choose another target.",
                    name=name,
                    column=self.target,
                )
            )
        tested, needed = int(np.ceil(test_size * len(self))), len(np.unique(self.y)) if self.classes else 1
        if min(tested, len(self) - tested) < needed:
            raise ExplorerError(
                _(
                    "A test size of {size} leaves {train} training and {test} test rows, and each part needs "
                    "at least {needed}. Change the test size or add rows.",
                    size=test_size,
                    train=len(self) - tested,
                    test=tested,
                    needed=needed,
                )
            )
        train, test = train_test_split(
            np.arange(len(self)),
            test_size=test_size,
            random_state=seed,
            stratify=self.y if self.classes else None,
        )
        return self.take(train), self.take(test)

    def smallest_class(self) -> tuple[Any, int]:
        """The rarest class present and its number of rows; for regression, no class and every row."""
        if not self.classes:
            return None, len(self)
        codes, counts = np.unique(self.y, return_counts=True)
        return self.classes[codes[counts.argmin()]], int(counts.min())

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        return f"Dataset({len(self)} rows, {self.task} of {self.target!r} from {self.features})"


def feature_values(columns: Sequence[Column], rows: pd.DataFrame | Dataset) -> Floats:
    """Any rows in the coding of `columns`."""
    if isinstance(rows, Dataset):
        if rows.columns == tuple(columns):
            return rows.values
        rows = rows.frame
    if not isinstance(rows, pd.DataFrame):
        raise ExplorerError(_("Give the rows as a pandas DataFrame."))
    rows = rows.rename(columns=str)
    if absent := [column.name for column in columns if list(rows.columns).count(column.name) != 1]:
        raise ExplorerError(_("The rows need one column for each of: {columns}.", columns=", ".join(absent)))
    return np.column_stack([column.codes(rows[column.name]) for column in columns])


def _tidy(frame: pd.DataFrame) -> pd.DataFrame:
    if not isinstance(frame, pd.DataFrame):
        raise ExplorerError(_("Give the rows as a pandas DataFrame."))
    frame = frame.rename(columns=str).infer_objects()
    if frame.columns.has_duplicates:
        raise ExplorerError(
            _("Two columns are named “{column}”.", column=frame.columns[frame.columns.duplicated()][0])
        )
    if frame.shape[1] < 2:
        raise ExplorerError(_("A table needs at least two columns: a target and a feature."))
    return frame


def _chosen(
    candidates: Collection[str], features: Sequence[str] | None, left_out: Mapping[str, str]
) -> list[str]:
    if features is None:
        names = [name for name in candidates if name not in left_out]
    else:
        wanted = [features] if isinstance(features, str) else list(map(str, features))
        for name in wanted:
            require_choice(_("A feature"), name, candidates)
        names = [name for name in candidates if name in wanted]
    if not names:
        reasons = "".join(f" {name}: {_(why)}." for name, why in left_out.items())
        raise ExplorerError(_("No feature is left to learn from. Choose at least one.") + reasons)
    return names


def _classes(target: pd.Series, task: str | None) -> tuple[Any, ...]:
    if task is not None:
        require_choice(_("The task"), task, ["regression", "classification"])
    if types.is_datetime64_any_dtype(target):
        raise ExplorerError(_("“{column}” holds dates, which cannot be the target.", column=target.name))
    count = target.nunique()
    if task == "regression" or (task is None and types.is_numeric_dtype(target) and count != 2):
        return ()
    if not 2 <= count <= MOST_CLASSES:
        raise ExplorerError(
            _(
                "Classification needs 2 to {most} classes, and “{column}” has {count:,}. Choose another "
                "target or task.",
                most=MOST_CLASSES,
                column=target.name,
                count=count,
            )
        )
    return distinct(target)
