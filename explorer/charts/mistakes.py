"""Where predictions go wrong."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from explorer.charts.fit import sample_note
from explorer.charts.marks import boxes, labels, points, segments
from explorer.charts.theme import MARKER, VALIDATION, Spec, axis, figure, sample, shorten, span, tint
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.text import _

SHADES = 8
MOST_LABELLED = 12  # cells along a side


def shaded_cells(strength: Floats, texts: Sequence[str], size: float = 17) -> list[Spec]:
    """A heat map of marks.

    `strength` runs from 0 to 1 and is NaN for an empty cell; `texts` go row by row.
    """
    rows, columns = (each.ravel() for each in np.indices(strength.shape))
    shade = np.nan_to_num(np.ceil(strength.ravel() * (SHADES - 1)), nan=-1)
    traces = []
    for level in range(-1, SHADES):
        x, y = columns[shade == level], rows[shade == level]
        colour = tint(VALIDATION, 0.08 + 0.07 * level) if level >= 0 else "rgba(125,130,140,0.08)"
        traces.append(boxes(x - 0.48, x + 0.48, y - 0.48, y + 0.48, colour, role=f"shade {level}"))
    if max(strength.shape) <= MOST_LABELLED:
        traces.append(labels(columns, rows, texts, size=size, role="cells"))
    return traces


def cell_axis(title: str, names: Sequence[Any], downward: bool = False) -> Spec:
    ticks = {at: shorten(name, 18) for at, name in list(enumerate(names))[:: -(-len(names) // MOST_LABELLED)]}
    return axis(
        title, (-0.5, len(names) - 0.5)[:: -1 if downward else 1], ticks=ticks, showgrid=False, showline=False
    )


def confusion_chart(counts: NDArray[np.int64], classes: Sequence[Any]) -> go.Figure:
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    cells = shaded_cells(shares, [f"{count:,}" for count in counts.ravel()], 22 if len(classes) < 6 else 14)
    across, up = cell_axis(_("Predicted"), classes), cell_axis(_("Actual"), classes, downward=True)
    return figure(_("Confusion matrix"), cells, across, up, _("Right answers lie on the diagonal"))


def held_out_chart(data: Dataset, predicted: Floats) -> go.Figure:
    shown, limits = sample(len(data)), span(data.y)
    traces = [
        segments(*np.repeat(limits, 2), dash="dash"),
        points(data.y[shown], predicted[shown], **MARKER["validation"], opacity=0.6, role="rows"),
    ]
    across, up = axis(_("Actual {target}", target=data.target), limits), axis(_("Predicted"), limits)
    return figure(_("Predicted against actual"), traces, across, up, sample_note(len(data)))
