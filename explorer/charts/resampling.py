"""How the error depends on which rows are drawn, and on how many."""

import numpy as np
import plotly.graph_objects as go

from explorer.charts.complexity import error_curve, error_title
from explorer.charts.marks import labels, points
from explorer.charts.theme import MARKER, TRAIN, VALIDATION, axis, figure
from explorer.learning.resampling import LearningCurve, Redraws
from explorer.text import _

BINS = 60


def redraw_chart(draws: Redraws, task: str, top: float) -> go.Figure:
    """A dot per draw, piled up where errors are alike. Playback adds one draw per frame."""
    traces = []
    for floor, errors, role, name in [
        (1, draws.single, "single", _("One split, drawn again and again")),
        (0, draws.k_fold, "k-fold", _("The mean of K folds, drawn as often")),
    ]:
        shown = np.minimum(errors, top)
        bins = np.floor(shown / top * BINS)
        below = np.tril(bins[:, None] == bins, -1).sum(axis=1)
        heights = floor + 0.08 + below * min(0.05, 0.72 / max(below.max(), 1))
        traces += [
            points(shown, heights, **MARKER["validation"], size=10, opacity=0.7, grow=True, role=role),
            labels(0, floor + 0.98, [name], at="bottom right", size=19),
        ]
    up = axis("", (0, 2), ticks={1: " "}, showline=False)
    note = _("Every draw reuses the same rows, so new rows would scatter more")
    return figure(
        _("Validation error of one model"), traces, axis(error_title(task), (0, 1.02 * top)), up, note
    )


def learning_chart(curve: LearningCurve, rows: int, top: float) -> go.Figure:
    """The axis spans all the `rows`, so it holds still as K lets each fold train on more of them."""
    sizes = np.array(curve.sizes)
    traces = [
        *error_curve(sizes, curve.train, "train"),
        *error_curve(sizes, curve.validation, "validation"),
        labels(
            sizes[-1],
            max(curve.train[-1].mean(), 0.06 * top),
            [_("Training")],
            TRAIN,
            at="bottom left",
            size=18,
        ),
        labels(
            sizes[-1], max(curve.mean[-1], 0.06 * top), [_("Validation")], VALIDATION, at="top left", size=18
        ),
    ]
    note = _("Mean of {k} folds; bands are ±1 standard deviation", k=curve.train.shape[1])
    across = axis(_("Training rows"), (0, rows))
    return figure(
        _("Error against the number of rows"), traces, across, axis(error_title(curve.task), (0, top)), note
    )
