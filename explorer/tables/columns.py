"""One feature column: its kind, and its cells as numbers."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api import types

from explorer.errors import ExplorerError, require_choice
from explorer.text import _

type Floats = NDArray[np.float64]
UNSEEN = -1  # the code of a category that the table does not have
LARGEST_NUMBER = 1e30  # trees work in float32, and costs square every value


@dataclass(frozen=True)
class Column:
    name: str
    kind: Literal["number", "date", "ordered", "category"]
    categories: tuple[Any, ...] = ()
    baseline: Any = None  # the category that linear models drop; by default the last
    keep_all: bool = False  # drop no category

    @classmethod
    def describe(cls, cells: pd.Series, order: Sequence[Any] | None, baseline: Any, keep_all: bool) -> Column:
        name = str(cells.name)
        if order is None and isinstance(cells.dtype, pd.CategoricalDtype) and cells.dtype.ordered:
            order = list(cells.dtype.categories)
        if order is not None and len(order):
            if isinstance(order, str) or len(set(order)) != len(order):
                raise ExplorerError(_("The order of “{column}” must list each category once.", column=name))
            return cls(name, "ordered", tuple(order))
        if types.is_datetime64_any_dtype(cells):
            return cls(name, "date")
        if types.is_numeric_dtype(cells):
            return cls(name, "number")
        categories = distinct(cells)
        if baseline is not None:
            require_choice(_("The baseline of “{column}”", column=name), baseline, categories)
        return cls(name, "category", categories, baseline, keep_all)

    def codes(self, cells: pd.Series) -> Floats:
        """Numbers as they are, dates as days, categories by position; NaN where a cell is empty."""
        if self.kind == "number":
            return numbers(cells)
        if self.kind == "date":
            dates = pd.to_datetime(cells, errors="coerce", utc=True, format="ISO8601")
            _refuse(cells, dates.isna(), _("“{value}” in “{column}” is not a date."))
            return ((dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)).to_numpy(float)
        codes = positions(cells, self.categories)
        if self.kind == "ordered":
            _refuse(cells, codes == UNSEEN, _("“{value}” is missing from the order given for “{column}”."))
        return codes

    def cells(self, codes: Floats) -> Any:
        """The inverse of `codes`."""
        if self.kind == "number":
            return codes
        if self.kind == "date":
            return pd.to_datetime(codes, unit="D").round("ms")
        known = np.nan_to_num(codes, nan=-1).astype(int)
        return pd.Categorical.from_codes(known, list(self.categories), ordered=self.kind == "ordered")


def commonest(codes: Floats) -> float:
    """A category's code; NaN where most cells are empty, since that is then the usual case."""
    values, counts = np.unique(codes, return_counts=True)
    return float(values[counts.argmax()])


def distinct(cells: pd.Series) -> tuple[Any, ...]:
    """The values present, sorted as scikit-learn sorts categories and classes."""
    values = cells.dropna().unique().tolist()
    return tuple(sorted(values, key=lambda value: (isinstance(value, str), value)))


def numbers(cells: pd.Series) -> Floats:
    values = pd.to_numeric(cells, errors="coerce").to_numpy(float, na_value=np.nan)
    _refuse(cells, np.isnan(values), _("“{value}” in “{column}” is not a number."))
    _refuse(cells, np.abs(values) > LARGEST_NUMBER, _("{value} in “{column}” is too large to learn from."))
    return values


def positions(cells: pd.Series, categories: Sequence[Any]) -> Floats:
    """Each cell's place among the categories, forgiving stray spaces and letter case."""
    exact = {category: place for place, category in enumerate(categories)}
    loose = {_spelling(category): place for category, place in exact.items()}
    which, values = pd.factorize(cells)
    places = [exact.get(value, loose.get(_spelling(value), UNSEEN)) for value in values]
    return np.array([*places, np.nan])[which]  # an empty cell is -1, the NaN at the end


def folded(text: str) -> str:
    """The same for any letter case, and for the full-width letters that a Chinese keyboard types."""
    return unicodedata.normalize("NFKC", text).casefold()


def _spelling(value: Any) -> str:
    return re.sub(r"(?<=\d)\.0$", "", " ".join(folded(str(value)).split()))


def _refuse(cells: pd.Series, wrong: Any, message: str) -> None:
    if wrong.any() and len(culprits := cells[np.asarray(wrong) & cells.notna().to_numpy()]):
        problem, row = message.format(value=culprits.iloc[0], column=cells.name), culprits.index[0]
        numbered = len(cells) > 1 and types.is_integer(row)
        raise ExplorerError(
            _("Row {row:,}: {problem}", row=row + 1, problem=problem) if numbered else problem
        )
