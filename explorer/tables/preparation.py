"""Rows to a matrix: impute, encode, scale. Everything is learnt from the training rows alone."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd
from sklearn import config_context
from sklearn.preprocessing import MinMaxScaler, RobustScaler, StandardScaler

from explorer.errors import ExplorerError, require_choice
from explorer.tables.columns import Column, Floats
from explorer.tables.dataset import Dataset, feature_values
from explorer.text import N_, _

SCALINGS = {
    "none": (N_("None"), None),
    "minmax": (N_("Min-max"), MinMaxScaler),
    "standard": (N_("Standard"), StandardScaler),
    "robust": (N_("Robust"), RobustScaler),
}
MOST_ENCODED_COLUMNS = 2_000
MOST_CELLS = 120_000_000


@dataclass(frozen=True)
class Piece:
    """One column of the encoded matrix."""

    name: str
    source: int  # the feature that it comes from
    role: Literal["value", "is", "blank"]  # the number itself, or 1 for one category, or 1 for an empty cell
    code: float = 0.0  # the median that fills a value's empty cells, or the category's code


@dataclass(frozen=True, eq=False)
class Preparation:
    columns: tuple[Column, ...]
    pieces: tuple[Piece, ...]
    scaler: Any = None  # fitted, from scikit-learn
    dropped: tuple[tuple[int, int], ...] = ()  # each baseline: its feature, and its category's code

    @property
    def names(self) -> list[str]:
        return [piece.name for piece in self.pieces]

    @cached_property
    def sources(self) -> np.ndarray:
        return np.array([piece.source for piece in self.pieces], dtype=int)

    @cached_property
    def centre(self) -> Floats:
        """With `spread`: scaled = (encoded - centre) / spread."""
        return self._statistic("mean_", "data_min_", "center_", otherwise=0.0)

    @cached_property
    def spread(self) -> Floats:
        scale = self._statistic("scale_", otherwise=1.0)
        return 1 / scale if isinstance(self.scaler, MinMaxScaler) else scale

    def encode(self, values: Floats) -> Floats:
        """From `Dataset.values` to the unscaled matrix."""
        codes = np.array([piece.code for piece in self.pieces])
        roles = np.array([piece.role for piece in self.pieces], dtype=str)
        matrix = values.take(self.sources, axis=1)
        empty, flags, blanks = np.isnan(matrix), roles == "is", roles == "blank"
        np.copyto(matrix, codes, where=empty & ~flags)
        matrix[:, flags] = matrix[:, flags] == codes[flags]
        matrix[:, blanks] = empty[:, blanks]
        return matrix

    def scale(self, encoded: Floats) -> Floats:
        if self.scaler is None:
            return encoded
        if isinstance(self.scaler, MinMaxScaler):  # its own arithmetic, so that ties in distance fall alike
            return encoded * self.scaler.scale_ + self.scaler.min_
        return (encoded - self.centre) / self.spread

    def matrix(self, rows: pd.DataFrame | Dataset) -> Floats:
        return self.scale(self.encode(feature_values(self.columns, rows)))

    def _statistic(self, *names: str, otherwise: float) -> Floats:
        found = (getattr(self.scaler, name) for name in names if hasattr(self.scaler, name))
        return next(found, np.full(len(self.pieces), otherwise))


def prepare(
    train: Dataset, scaling: str = "standard", *, drop_baseline: bool = True
) -> tuple[Preparation, Floats]:
    """The fitted steps, and the training rows after them."""
    require_choice(_("Scaling"), scaling, SCALINGS)
    if not isinstance(train, Dataset):
        raise ExplorerError(_("Give a Dataset: make one with Dataset.from_frame or load."))
    pieces = [
        piece
        for at, column in enumerate(train.columns)
        for piece in _pieces(column, at, train.values[:, at], drop_baseline)
    ]
    _require_room(train, pieces)
    kept = {(piece.source, piece.code) for piece in pieces if piece.role == "is"}
    dropped = [
        (at, code)
        for at, column in enumerate(train.columns)
        if drop_baseline and column.kind == "category"
        for code in _seen(train.values[:, at])
        if (at, code) not in kept
    ]
    steps = Preparation(train.columns, tuple(pieces), dropped=tuple(dropped))
    encoded = steps.encode(train.values)
    if scaler := SCALINGS[scaling][1]:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            # Memory order decides a mean's last digit, and so how equal distances fall. This is a Pipeline's.
            one_hot = any(piece.role == "is" for piece in pieces)
            steps = replace(steps, scaler=scaler().fit(encoded if one_hot else np.asfortranarray(encoded)))
    return steps, steps.scale(encoded)


def _pieces(column: Column, at: int, codes: Floats, drop_baseline: bool) -> list[Piece]:
    present = codes[~np.isnan(codes)]
    has_blank = bool(column.categories) and len(present) < len(codes)
    blank = [Piece(f"{column.name}_nan", at, "blank")] if has_blank else []
    if column.kind != "category":
        return [Piece(column.name, at, "value", _median(present)), *blank]
    seen = _seen(codes)
    # A lone category stays, as a constant, so that every feature keeps a column.
    if drop_baseline and not column.keep_all and seen and len(seen) + has_blank > 1:
        seen.remove(next((code for code in seen if column.categories[code] == column.baseline), seen[-1]))
    flags = [Piece(f"{column.name}_{column.categories[code]}", at, "is", code) for code in seen]
    return [*flags, *blank] or [Piece(f"{column.name}_nan", at, "blank")]


def _median(values: Floats) -> float:
    """numpy's own is several times slower, and runs for each column of each fold."""
    ordered = np.sort(values)
    return float(ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2 if len(values) else 0.0


def _seen(codes: Floats) -> list[int]:
    return np.flatnonzero(np.bincount(codes[codes >= 0].astype(int))).tolist()


def _require_room(train: Dataset, pieces: list[Piece]) -> None:
    if len(pieces) > MOST_ENCODED_COLUMNS or len(pieces) * len(train) > MOST_CELLS:
        widest = max(train.columns, key=lambda column: len(column.categories))
        raise ExplorerError(
            _(
                "Encoding would make {columns:,} columns of {rows:,} rows; the limit is {most:,} columns and "
                "{cells:,} cells. Leave out a column with many categories, such as “{name}”.",
                columns=len(pieces),
                rows=len(train),
                most=MOST_ENCODED_COLUMNS,
                cells=MOST_CELLS,
                name=widest.name,
            )
        )
