"""The scaler learns two numbers per column from the training rows, and applies them to every row."""

from collections.abc import Iterator
from dataclasses import replace
from math import floor, log10

import numpy as np
import pandas as pd

from explorer.charts.data import scaling_chart
from explorer.charts.sheet import Sheet
from explorer.charts.theme import shorten
from explorer.panels.controls import Control, choice
from explorer.panels.data.rows import (
    Window,
    feature_choice,
    feature_in_focus,
    first_rows,
    preparation,
    rows_sheet,
    split_controls,
)
from explorer.panels.panel import Panel, State
from explorer.panels.view import View
from explorer.settings.general import SCALING
from explorer.text import N_, _, number

STATISTICS = {
    "none": (N_("Subtracted"), N_("Divided by")),
    "minmax": (N_("Minimum"), N_("Range")),
    "standard": (N_("Mean"), N_("Standard deviation")),
    "robust": (N_("Median"), N_("Interquartile range")),
}


def controls(view: View) -> list[Control]:
    focus = feature_in_focus(view, "number")
    return [choice(SCALING, view[SCALING]), feature_choice(view, focus), *split_controls(view)]


def _centre(centre: float, spread: float) -> str:
    """With enough digits to redo the sum by hand, even for years that spread over a few months."""
    if abs(centre) < 10 * spread:
        return number(centre)
    return f"{round(centre, 3 - floor(log10(spread))):,.15g}"


def draw(view: View) -> Iterator[State]:
    steps, rows = preparation(view.train, view[SCALING]), first_rows(view.train)
    at = int(np.flatnonzero(steps.sources == feature_in_focus(view, "number"))[0])
    name, centre, spread = steps.names[at], steps.centre[at], steps.spread[at]
    alone = replace(steps, pieces=steps.pieces[at : at + 1])
    train, test = (alone.encode(part.values)[:, 0] for part in (view.train, view.test))
    listed, beside = (Window.around(at, len(steps.pieces), most) for most in (5, 3))
    scaled = pd.DataFrame(steps.matrix(rows).round(3), rows.index, steps.names)
    statistics = Sheet(
        _("Learnt from the training rows"),
        ["", *map(_, STATISTICS[view[SCALING]])],
        [
            [shorten(steps.names[i], 18), _centre(steps.centre[i], steps.spread[i]), number(steps.spread[i])]
            for i in listed.places
        ],
        listed.note,
        [listed.places.index(at)],
    )
    if view[SCALING] == "none":
        caption = _("With no scaling, “{column}” reaches the model in its own units.")
    else:
        caption = _(
            "From “{column}” subtract {centre}, then divide by {spread}. Both come from the {rows:,} "
            "training rows, and the test rows reuse them."
        )
    yield State(
        caption.format(column=name, centre=_centre(centre, spread), spread=number(spread), rows=len(train)),
        [
            statistics,
            rows_sheet(_("Training rows, scaled"), scaled.iloc[:, beside.places], beside.note),
            scaling_chart(name, train, test, centre, spread),
        ],
        "ab/cc",
        facts={"column": name, "centre": centre, "spread": spread, "train_rows": len(train)}
        | {
            f"{part}_scaled_{figure.__name__}": figure((values - centre) / spread)
            for part, values in (("train", train), ("test", test))
            for figure in (np.mean, np.std, np.min, np.max)
        },
    )


def tables(view: View) -> dict[str, pd.DataFrame]:
    steps = preparation(view.train, view[SCALING])
    centre, spread = map(_, STATISTICS[view[SCALING]])
    columns = {_("Encoded column"): steps.names, centre: steps.centre, spread: steps.spread}
    return {_("Learnt from the training rows"): pd.DataFrame(columns)}


SCALE = Panel("scale", N_("Scale"), controls, draw, tables)
