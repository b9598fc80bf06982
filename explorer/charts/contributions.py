"""How one prediction comes about."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from explorer.charts.marks import boxes, labels, line, points, segments
from explorer.charts.theme import ACCENT, MUTED, SERIES, axis, figure, shorten, span, tint
from explorer.tables.columns import Floats
from explorer.text import _, number

LABEL_ROOM = 0.75  # beside the bars, as a share of their range


def signed(value: float) -> str:
    return f"{'−' if value < 0 else '+'}{number(abs(value))}"


def waterfall_chart(
    start: tuple[str, float],
    steps: Sequence[tuple[str, float]],
    unit: str,
    limits: tuple[float, float],
    slots: int,
) -> go.Figure:
    """`limits` and `slots`, the most steps that there can be, hold the axes still while the case moves."""
    changes = np.array([change for _name, change in steps])
    totals = start[1] + np.r_[0, np.cumsum(changes)]
    rows, end = -1.0 - np.arange(len(steps)), -1.0 - len(steps)
    low, high = span(limits)
    left, right = low - LABEL_ROOM * (high - low), high + 0.3 * (high - low)
    every = np.r_[0, rows, end]
    traces = [segments(totals, every[:-1], totals, every[1:], MUTED, width=1.5)]
    for role, mine, colour in (("up", changes >= 0, SERIES[2]), ("down", changes < 0, SERIES[1])):
        before, after, row = totals[:-1][mine], totals[1:][mine], rows[mine]
        traces.append(boxes(before, after, row - 0.32, row + 0.32, tint(colour, 0.85), role=role))
    names = [start[0], *(shorten(name, 38) for name, _change in steps)]
    tips = np.r_[totals[0], np.maximum(totals[:-1], totals[1:])]
    traces += [
        points(totals[0], 0, size=12, role="start"),
        points(totals[-1], end, ACCENT, symbol="diamond", size=18, role="total"),
        labels(np.full(len(names), left), every[:-1], names, at="middle right", role="names"),
        labels(tips, every[:-1], [f" {number(totals[0])}", *map(signed, changes)], at="middle right"),
        labels(
            [left, totals[-1]],
            [end, end],
            [_("Result"), f"  {number(totals[-1])}"],
            ACCENT,
            at="middle right",
            size=18,
        ),
    ]
    step = 10 ** np.floor(np.log10((high - low) / 4))
    step *= next(times for times in (1, 2, 5, 10) if step * times >= (high - low) / 4)
    ticks = {at: number(at) for at in step * np.arange(np.ceil(low / step), high / step)}
    return figure(
        _("Step by step to the prediction"),
        traces,
        axis(unit, (left, right), ticks=ticks),
        axis("", (-slots - 1.6, 0.6), visible=False),
        margin={"l": 4, "r": 4, "t": 80, "b": 47},
    )


def what_if_chart(
    feature: str,
    values: Sequence[object],
    places: Floats,
    outcomes: Floats,
    case: tuple[float, float],
    unit: str,
) -> go.Figure:
    """The prediction as one feature moves. `values` names the places, for a feature of categories."""
    ticks = {at: shorten(value, 12) for at, value in zip(places, values, strict=False)}
    curve = (points if ticks else line)(places, outcomes, MUTED, role="curve")
    return figure(
        _("If only this feature changes"),
        [curve, points(*case, ACCENT, symbol="diamond", size=18, name=_("This case"), role="case")],
        axis(feature, span(places, case[0]), ticks=ticks or None),
        axis(unit, span(outcomes, case[1], pad=0.15)),
    )
