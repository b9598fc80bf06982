"""The traced case: its values in the link, and the control that moves one of them."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.charts.data import cell_text
from explorer.errors import ExplorerError
from explorer.panels.controls import Control, even_ticks
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.settings.data import CASE
from explorer.tables.cases import plain_cell, typical_case
from explorer.tables.dataset import feature_values

MOST_TICKS, MOST_CATEGORIES = 40, 100
BEYOND = 0.15  # the slider runs past the training range, to show what each model does there


def current_case(view: View) -> dict[str, Any]:
    """Values for features that are not in use stay in the link, and are passed over."""
    usual = shared(typical_case, view.train)
    given = {name: value for name, value in (view[CASE] or {}).items() if name in usual}
    if given:
        try:
            feature_values([column for column in view.train.columns if column.name in given], as_rows(given))
        except ExplorerError:
            view.reject(CASE)
            return usual
    return usual | given


def as_rows(*cases: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(list(cases), dtype=object)


def changed_case(view: View, name: str, value: Any) -> dict[str, Any]:
    return dict(sorted(((view[CASE] or {}) | {name: value}).items()))


def stops(view: View, focus: int) -> list[Any]:
    """The values that the control offers for one feature."""
    column, codes = view.train.columns[focus], view.train.values[:, focus]
    if column.categories:
        return list(column.categories[:MOST_CATEGORIES])
    known = codes[~np.isnan(codes)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    margin = BEYOND * (high - low if high - low > 1e-9 * abs(high) else abs(high) or 1)
    first, last = max(low - margin, 0) if low >= 0 else low - margin, high + margin
    counted = (known == known.round()).all()
    ticks = np.array(even_ticks(first, last, MOST_TICKS))
    return [plain_cell(column, code) for code in np.unique(ticks.round() if counted else ticks) + 0.0]


def case_control(view: View, focus: int) -> Control:
    column, values = view.train.columns[focus], stops(view, focus)
    value = current_case(view)[column.name]
    code = column.codes(pd.Series([value], dtype=object))[0]
    if column.categories and not 0 <= code < len(values):
        values = [*values, value]
        code = len(values) - 1
    control = Control(
        "choice",
        CASE.key,
        column.name,
        [CASE.text(changed_case(view, column.name, each)) for each in values],
        [cell_text(each) for each in values],
    )
    if column.categories:
        return replace(control, at=int(code))
    distances = np.abs(column.codes(pd.Series(values)) - code)
    return replace(control, kind="slider", at=int(np.nan_to_num(distances).argmin()), text=cell_text(value))
