"""A line fitted by hand, and its place on the contours. `thetas` has a (w, b) for each frame."""

import numpy as np
import plotly.graph_objects as go

from explorer.charts.descent import contour_frame
from explorer.charts.fit import feature_axis
from explorer.charts.marks import head, line, points, segments
from explorer.charts.theme import ACCENT, MARKER, axis, figure, sample, shorten, span
from explorer.learning.descent.byhand import Line
from explorer.tables.columns import Floats
from explorer.text import _

MOST_ROWS = 160


def residual_chart(model: Line, thetas: Floats) -> go.Figure:
    rows, shown = model.rows, sample(len(model.rows), MOST_ROWS)
    x, y = model.raw.design[shown, 0], rows.y[shown]
    across = feature_axis(rows, rows.features[0])
    grid = np.linspace(across["range"][0], across["range"][1], 60 if rows.classes else 2)
    traces = [
        segments(x, y, x, model.fitted(thetas, x), width=1.2, opacity=0.7, role="residuals"),
        points(x, y, **MARKER["train"], size=7, opacity=0.8, role="rows"),
        line(grid, model.fitted(thetas, grid), ACCENT, width=4, role="fit"),
    ]
    up = (
        axis(_("Probability of {name}", name=shorten(rows.classes[1])), (-0.05, 1.05))
        if rows.classes
        else axis(shorten(rows.target), span(rows.y, pad=0.15))
    )
    note = _("{shown:,} of {rows:,} rows drawn", shown=len(x), rows=len(rows)) if len(x) < len(rows) else ""
    return figure(_("The fit and its residuals"), traces, across, up, note)


def hand_contour_chart(model: Line, thetas: Floats, **layout: object) -> go.Figure:
    w, b = thetas.T
    marks = [
        points(b[0], w[0], ACCENT, symbol="circle-open", size=14, role="start"),
        line(b, w, ACCENT, grow=True, role="path"),
        head(b, w, ACCENT, size=16, role="here"),
    ]
    # w and b have different units, so each gets its slider's range.
    across = axis(_("Bias b"), span(model.window[1], pad=0.03), showgrid=False)
    up = axis(_("Weight w"), span(model.window[0], pad=0.03), showgrid=False)
    return contour_frame(model.land, thetas[0], marks, _("Cost contours"), xaxis=across, yaxis=up, **layout)
