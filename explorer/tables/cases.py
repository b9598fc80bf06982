"""New cases for a fitted model: a typical one, many from a file, and what is unusual about them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import ExplorerError
from explorer.tables.columns import Column, commonest, folded, positions
from explorer.tables.dataset import Dataset, feature_values
from explorer.tables.reading import Reading, ReadOptions, read
from explorer.text import _


@dataclass(frozen=True, eq=False)
class Oddity:
    """The cells of one feature that the training rows give a model no footing for."""

    column: Column
    kind: str  # "unseen", "outside" or "empty"
    rows: np.ndarray
    limits: tuple[Any, ...] = ()  # the training range


def typical_case(train: Dataset) -> dict[str, Any]:
    """Each feature's upper quartile, or its commonest category. An average case would add nothing."""
    case: dict[str, Any] = {}
    for column, codes in zip(train.columns, train.values.T, strict=True):
        present = np.sort(codes[~np.isnan(codes)])
        usual = column.kind == "category" or not len(present)
        code = commonest(codes) if usual else present[3 * len(present) // 4]
        case[column.name] = None if np.isnan(code) else plain_cell(column, code)
    return case


def plain_cell(column: Column, code: float) -> Any:
    """As JSON can carry it: a date is ISO text."""
    if column.categories:
        return column.categories[int(code)]
    cell = column.cells(np.array([code])).tolist()[0]
    return cell.isoformat().removesuffix("T00:00:00") if column.kind == "date" else cell


def oddities(train: Dataset, rows: pd.DataFrame) -> list[Oddity]:
    found = []
    values = feature_values(train.columns, rows)
    for column, known, new in zip(train.columns, train.values.T, values.T, strict=True):
        present, empty = known[~np.isnan(known)], np.isnan(new)
        if column.categories or not len(present):
            found.append(Oddity(column, "unseen", np.flatnonzero(~empty & ~np.isin(new, present))))
        else:
            low, high = present.min(), present.max()
            limits = plain_cell(column, low), plain_cell(column, high)
            found.append(Oddity(column, "outside", np.flatnonzero((new < low) | (new > high)), limits))
        if len(present) == len(known) or not column.categories:  # or else empty is a category that it knows
            found.append(Oddity(column, "empty", np.flatnonzero(empty)))
    return [oddity for oddity in found if len(oddity.rows)]


def read_cases(content: bytes, columns: tuple[Column, ...], options: ReadOptions) -> Reading:
    """Columns are found by name. With no header there must be one for each feature, in order."""
    names = [column.name for column in columns]
    try:
        first = read(content, options=options)
    except ExplorerError:
        if len(content.strip().splitlines()) > 1:
            raise
        first = read(content, options=replace(options, header=0))  # a lone row is a case, not a header
    if not first.header:
        with suppress(ExplorerError):  # names that look like numbers
            headed = read(content, options=replace(options, header=1))
            first = headed if set(names) <= set(headed.frame) else first
    headers = {folded(str(header)): header for header in first.frame}
    matched = [name if name in first.frame else headers.get(folded(name)) for name in names]
    absent = [name for name, header in zip(names, matched, strict=True) if header is None]
    # A first row of categories alone can pass for a header.
    bare = not first.header or all(
        positions(pd.Series([name]), column.categories)[0] >= 0
        for name, column in zip(first.frame, columns, strict=False)
    )
    if absent and not (bare and first.frame.shape[1] == len(names)):
        problem = (
            _("With no header, each row needs {wanted} cells, not {count}: {columns}.")
            if bare
            else _("The header has no column for: {columns}.")
        )
        raise ExplorerError(
            problem.format(wanted=len(names), count=first.frame.shape[1], columns=", ".join(absent))
        )
    found = [f"V{place + 1}" for place in range(len(names))] if absent else list(map(str, matched))
    kinds = tuple(
        (name, "category") for name, column in zip(found, columns, strict=True) if column.categories
    )
    reading = read(content, options=replace(options, header=0 if absent else first.header, kinds=kinds))
    return replace(reading, frame=reading.frame.rename(columns=dict(zip(found, names, strict=True))))
