"""Preparation and a model as a scikit-learn Pipeline, and its candidates as a parameter grid."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import ParameterGrid
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder

from explorer.export.rows import categories
from explorer.export.script import Script, block, bracketed
from explorer.learning.folds import Split
from explorer.tables.columns import Column, Floats
from explorer.tables.dataset import Dataset
from explorer.tables.preparation import SCALINGS
from explorer.text import _

_ONE_HOT: dict[str, Any] = {"handle_unknown": "ignore", "sparse_output": False}


def encoder(
    script: Script, train: Dataset, splits: Sequence[Split], drop_baseline: bool, singly: bool = False
) -> None:
    """Defines `encode`, to be fitted to `train` and to its folds. `singly` gives each column a step."""
    data = script.data
    fits: list[Any] = [slice(None), *(rows for rows, _held_out in splits)]
    steps, unsteady = [], {}
    for at, column in enumerate(data.columns):
        blanks = bool(np.isnan(data.values[:, at]).any())
        if column.kind == "ordered":
            step = script.literal(_ordinal(column, blanks))
        elif column.kind != "category":
            gaps = np.isnan(data.values[:, [not each.categories for each in data.columns]]).any()
            step = script.literal(_median() if gaps else "passthrough")
        elif not drop_baseline or column.keep_all:
            step = script.call(OneHotEncoder, **_ONE_HOT)
        elif (code := _steady_baseline(column, [train.values[rows, at] for rows in fits])) is not None:
            step = script.call(OneHotEncoder, drop=[categories(column)[code]], **_ONE_HOT)
        else:
            step, unsteady[column.name] = (
                "DropBaseline(handle_unknown='ignore', sparse_output=False)",
                column.baseline,
            )
        alone = singly or column.kind == "ordered" or (column.kind == "category" and drop_baseline)
        steps.append((step, at if alone else None, column.name))
    if unsteady:
        _define_drop_baseline(script, unsteady)
    parts = [
        bracketed("(", [step, script.literal([name for *_key, name in group])], ")")
        for (step, _alone), group in groupby(steps, lambda each: each[:2])
    ]
    script.add(
        _("Turn every column into numbers, in the table's order."),
        f"encode = {script.call(make_column_transformer, *parts)}",
    )


def pipeline(script: Script, scaling: str, estimator: Any = None) -> str:
    """Source for the steps in a row: `encode`, any scaler and any estimator."""
    scaler = SCALINGS[scaling][1]
    steps = {"scale": scaler and scaler(), "model": estimator}
    named = [f"({name!r}, {script.literal(step)})" for name, step in steps.items() if step is not None]
    return bracketed(f"{script.use(Pipeline)}([", ["('encode', encode)", *named], "])")


def parameter_grid(estimators: Sequence[Any]) -> dict[str, list[Any]]:
    """The grid whose cells are these estimators, in order: by their parameters if possible, or else whole."""
    cells = [
        {f"model__{name}": value for name, value in each.get_params().items() if _is_setting(name, value)}
        for each in estimators
    ]
    if all(cell.keys() == cells[0].keys() for cell in cells):
        distinct = {
            name: list({repr(cell[name]): cell[name] for cell in cells}.values()) for name in cells[0]
        }
        grid = {name: values for name, values in distinct.items() if len(values) > 1}
        if grid and list(ParameterGrid(grid)) == [{name: cell[name] for name in grid} for cell in cells]:
            return grid
    return {"model": list(estimators)}


def _is_setting(name: str, value: Any) -> bool:
    return name != "steps" and not isinstance(value, BaseEstimator)


def _median(**options: bool) -> SimpleImputer:
    return SimpleImputer(strategy="median", keep_empty_features=True, **options)


def _ordinal(column: Column, blanks: bool) -> Any:
    codes = OrdinalEncoder(categories=[categories(column)])
    if not blanks:
        return codes
    codes.set_params(handle_unknown="use_encoded_value", unknown_value=np.nan)
    return make_pipeline(codes, _median(add_indicator=True))


def _steady_baseline(column: Column, fits: Sequence[Floats]) -> int | None:
    """The category that every fit drops, if they agree."""
    dropped = set()
    for codes in fits:
        levels = np.unique(codes)  # an empty cell is one of them
        seen = levels[~np.isnan(levels)].astype(int).tolist()
        wanted = [code for code in seen if column.categories[code] == column.baseline]
        dropped.add((wanted or seen)[-1] if len(levels) > 1 else None)
    return dropped.pop() if len(dropped) == 1 else None


def _define_drop_baseline(script: Script, baselines: dict[str, Any]) -> None:
    template = """
        baselines = {baselines}

        class DropBaseline({base}):
            def fit(self, X, y=None):
                cells = X.iloc[:, 0]
                if cells.nunique(dropna=False) > 1:
                    seen, wanted = sorted(set(cells.dropna())), baselines[cells.name]
                    self.drop = [wanted if wanted in seen else seen[-1]]
                return super().fit(X)
    """
    script.add(
        _("A fold can lack a rare category, so each fit picks the baseline: by default the last."),
        block(template, baselines=script.literal(baselines), base=script.use(OneHotEncoder)),
    )
