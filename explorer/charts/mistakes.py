"""Where predictions go wrong."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from explorer.charts.cells import MOST_LABELLED, cell_axis, shaded_cells
from explorer.charts.fit import sample_note
from explorer.charts.marks import labels, points, segments
from explorer.charts.theme import MARKER, axis, figure, sample, span
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.text import _


def confusion_chart(counts: NDArray[np.int64], classes: Sequence[Any]) -> go.Figure:
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    cells = shaded_cells(shares)
    if len(classes) <= MOST_LABELLED:
        rows, columns = np.indices(counts.shape).reshape(2, -1)
        texts = [f"{count:,}" for count in counts.ravel()]
        cells.append(labels(columns, rows, texts, size=22 if len(classes) < 6 else 14, role="cells"))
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
