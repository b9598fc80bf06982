"""Training and validation cost along one descent."""

import numpy as np
import plotly.graph_objects as go

from explorer.charts.descent import cost_title, on_step_axis, step_axis
from explorer.charts.marks import apart, head, labels, line, points, segments
from explorer.charts.predictions import prediction_chart
from explorer.charts.theme import INK, LINE, MARKER, axis, figure
from explorer.learning.descent.stopping import Halves, Watched
from explorer.text import _


def validation_chart(watched: Watched, rows: Halves) -> go.Figure:
    """A few wild predictions can make most of the cost, so the note counts those that end out of sight."""
    chart = prediction_chart(watched.run, rows.fitted, rows.validation, "validation")
    low, high = chart.layout["yaxis"]["range"]
    held = [np.asarray(trace["y"]) for trace in chart.data if trace["meta"]["role"] == "validation"]
    if lost := sum(int(((y < low) | (y > high)).sum()) for y in held):
        notes = [
            chart.layout["title"]["subtitle"]["text"],
            _("Off the chart by the end: {count}", count=lost),
        ]
        chart.layout["title"]["subtitle"]["text"] = " · ".join(filter(None, notes))
    return chart


def stopping_chart(watched: Watched, floor: float, note: str = "") -> go.Figure:
    """Costs below `floor` leave the chart. The axes depend on neither the degree nor the penalty."""
    run, best = watched.run, watched.best
    top = 1.6 * watched.train[0] * (4 if run.problem.classes else 1) or 1
    bottom = min(max(floor, top / 1e5), top / 10)
    steps, low, high = on_step_axis(run.steps), np.log10(bottom), np.log10(top)
    curves = {"train": (_("Training"), watched.train), "validation": (_("Validation"), watched.validation)}
    gap = 0.08 * (high - low)
    ends = np.log10(np.clip([watched.train[-1], watched.validation[-1]], bottom, top))
    heights = apart(
        ends + np.array([-gap, gap] if ends[0] <= ends[1] else [gap, -gap]) / 2, gap, low + gap, high - gap
    )
    traces = [segments(steps[best], bottom, steps[best], top, width=1.5, dash="dot")]
    for (part, (name, costs)), height in zip(curves.items(), heights, strict=True):
        shown = np.maximum(costs, bottom / 10)
        traces += [
            line(steps, shown, **LINE[part], width=3.5, grow=True, role=part),
            head(steps, shown, **MARKER[part]),
            labels(run.iterations, 10**height, [name], LINE[part]["colour"], at="middle left", size=17),
        ]
    side = "left" if steps[best] > 300 else "right"
    words = _("Best stop: step {step:,}", step=run.steps[best])
    traces += [
        points(
            steps[best],
            max(watched.validation[best], 1.03 * bottom),
            INK,
            symbol="star",
            size=16,
            role="best",
        ),
        labels(steps[best], top, [words], at=f"bottom {side}", size=17),
    ]
    digits = (1, 3) if high - low < 3 else (1,)
    ticks = [float(f"{digit}e{power}") for power in range(int(low) - 1, int(high) + 1) for digit in digits]
    up = axis(cost_title(run.problem), (bottom, top), log=True, ticks={tick: f"{tick:,g}" for tick in ticks})
    across = step_axis()
    across["range"][1] = float(np.log10(1.3 * run.iterations))
    return figure(_("Cost"), traces, across, up, note)
