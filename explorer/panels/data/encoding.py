"""Words become numbers: a code for an ordered column, and a column for each other category."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from explorer.charts.data import cell_text
from explorer.charts.sheet import Sheet
from explorer.charts.theme import shorten
from explorer.panels.controls import Control
from explorer.panels.data.rows import (
    Window,
    feature_choice,
    feature_in_focus,
    first_rows,
    preparation,
    rows_sheet,
)
from explorer.panels.panel import Panel, State
from explorer.panels.view import View
from explorer.settings.general import BASELINES
from explorer.tables.preparation import Preparation
from explorer.text import N_, _

MOST_LISTED, MOST_BASELINES = 6, 50


def controls(view: View) -> list[Control]:
    focus = _focus(view)
    column = view.data.columns[focus]
    if column.kind != "category" or len(column.categories) > MOST_BASELINES:
        return [feature_choice(view, focus)]
    options = [*column.categories, None]
    baseline = Control(
        "choice",
        BASELINES.key,
        _(BASELINES.label),
        [BASELINES.text((view[BASELINES] or {}) | {column.name: option}) for option in options],
        [*map(cell_text, column.categories), _("Keep every category")],
        options.index(_baseline(preparation(view.train, "none"), focus)),
    )
    return [feature_choice(view, focus), baseline]


def draw(view: View) -> Iterator[State]:
    steps, focus, rows = preparation(view.train, "none"), _focus(view), first_rows(view.train)
    own = np.flatnonzero(steps.sources == focus)
    before = Window.around(focus, len(steps.columns), 3)
    after = Window.around(int(own[0]), len(steps.pieces), 6)
    encoded = pd.DataFrame(steps.encode(rows.values), rows.index, steps.names)
    yield State(
        _caption(steps, focus),
        [
            rows_sheet(_("Training rows, raw"), rows.frame.iloc[:, before.places], before.note),
            _key(steps, focus),
            rows_sheet(_("The same rows, encoded"), encoded.iloc[:, after.places], after.note),
        ],
        "aaabb/ccccc",
        readouts={_("Features"): str(len(steps.columns)), _("Encoded columns"): str(len(steps.pieces))},
        facts={
            "feature": steps.columns[focus].name,
            "kind": steps.columns[focus].kind,
            "feature_columns": len(own),
            "baseline": "" if (baseline := _baseline(steps, focus)) is None else str(baseline),
            "features": len(steps.columns),
            "encoded_columns": len(steps.pieces),
        },
    )


def _focus(view: View) -> int:
    return feature_in_focus(view, "category", "ordered")


def _baseline(steps: Preparation, focus: int) -> Any:
    """The category that was dropped, if one was."""
    column = steps.columns[focus]
    return next((column.categories[code] for at, code in steps.dropped if at == focus), None)


def _caption(steps: Preparation, focus: int) -> str:
    column, baseline = steps.columns[focus], _baseline(steps, focus)
    if column.kind == "ordered":
        text = _(
            "“{column}” has an order, so it becomes one column from 0 to {last}. That assumes equal gaps."
        )
    elif column.kind == "date":
        text = _("“{column}” becomes the number of days since 1970.")
    elif column.kind == "number":
        text = _("“{column}” is a number already. An empty cell takes the median of the training rows.")
    elif baseline is None:
        text = _("“{column}” has no order, so each of its categories gets a column of 0s and 1s (one-hot).")
    else:
        text = _(
            "“{column}” has no order, so it becomes columns of 0s and 1s (one-hot). All 0s means "
            "“{baseline}”, the baseline."
        )
    return text.format(column=column.name, last=len(column.categories) - 1, baseline=baseline)


def _key(steps: Preparation, focus: int) -> Sheet:
    """What each value of one feature turns into."""
    column, own = steps.columns[focus], np.flatnonzero(steps.sources == focus)
    codes = [*range(len(column.categories))][:MOST_LISTED]
    if not codes or steps.pieces[own[-1]].role == "blank":
        codes = [*codes[: MOST_LISTED - 1], -1]
    values = np.zeros((len(codes), len(steps.columns)))
    values[:, focus] = [np.nan if code < 0 else code for code in codes]
    shown, baseline = own[:3], _baseline(steps, focus)
    rows = [
        [_("Empty") if code < 0 else cell_text(column.categories[code]), *map(cell_text, cells)]
        for code, cells in zip(codes, steps.encode(values)[:, shown], strict=True)
    ]
    header = [shorten(steps.names[at].removeprefix(column.name) or _("Code"), 10) for at in shown]
    cut = len(shown) < len(own) or len(column.categories) > sum(code >= 0 for code in codes)
    return Sheet(
        _("How each value is written"),
        [shorten(column.name, 16), *header],
        rows,
        _("The first few") if cut else "",
        [at for at, code in enumerate(codes) if code >= 0 and column.categories[code] == baseline],
    )


ENCODE = Panel("encode", N_("Encode"), controls, draw)
