"""Error, and time to fit, against a model's complexity. More complex is always to the right."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.charts.marks import apart, band, boxes, labels, line, points, segments
from explorer.charts.theme import (
    ACCENT,
    INK,
    LINE,
    MARKER,
    MUTED,
    TRAIN,
    VALIDATION,
    Spec,
    axis,
    figure,
    round_up,
    tint,
)
from explorer.learning.curve import ComplexityCurve
from explorer.text import _, number


def error_title(task: str) -> str:
    return _("Error rate") if task == "classification" else _("Mean squared error")


def error_curve(x: np.ndarray, errors: np.ndarray, part: str) -> list[Spec]:
    """The mean over the folds, in a band of one standard deviation."""
    mean, spread = errors.mean(axis=1), errors.std(axis=1)
    return [
        band(x, mean - spread, mean + spread, tint(LINE[part]["colour"], 0.15), role=f"{part} spread"),
        line(x, mean, **LINE[part], role=part),
        points(x, mean, **MARKER[part], size=7),
    ]


def complexity_chart(
    curve: ComplexityCurve, current: Any = None, scale: ComplexityCurve | None = None, compact: bool = False
) -> go.Figure:
    """`current` is a value to point at. `scale` is a curve whose range the error axis takes.
    `compact` leaves out the labels that a small chart has no room for."""
    order, places = _order(curve), np.arange(len(curve.values))
    top = _ceiling(scale if scale and scale.done else curve)
    traces = _sides(curve, top) if curve.done and not compact else []
    parts = {"train": curve.train[order], "validation": curve.validation[order]}
    for part, errors in parts.items():
        traces += error_curve(places, errors, part)
    if curve.done:
        ends = apart(
            [errors[-1].mean() + 0.03 * top for errors in parts.values()], 0.07 * top, 0.02 * top, 0.82 * top
        )
        traces += [
            labels(places[-1], ends[0], [_("Training")], TRAIN, at="top left", size=17),
            labels(places[-1], ends[1], [_("Validation")], VALIDATION, at="top left", size=17),
            *_choices(curve, top)[: 1 if compact else 2],
        ]
    if current is not None:
        at = _place(curve, current)
        traces += [
            segments(at, 0, at, 0.92 * top, ACCENT, width=3, role="current"),
            points([at, at], [errors[at].mean() for errors in parts.values()], ACCENT, size=14),
        ]
    note = "" if compact else _("Mean of {k} folds; bands are ±1 standard deviation", k=curve.train.shape[1])
    up = axis(error_title(curve.task), (0, top))
    return figure(_("Error against complexity"), traces, _axis(curve), up, note, showlegend=not compact)


def fit_time_chart(curve: ComplexityCurve, current: Any = None) -> go.Figure:
    times, places = 1000 * np.median(curve.seconds[_order(curve)], axis=1), np.arange(len(curve.values))
    traces = [boxes(places - 0.35, places + 0.35, 0, times, tint(MUTED, 0.6), role="time")]
    if current is not None:
        at = _place(curve, current)
        traces.append(boxes(at - 0.35, at + 0.35, 0, times[at], ACCENT, role="current"))
    longest = np.nanmax([*times, 0.01])
    top = next(step for power in range(-1, 9) for step in (10.0**power, 3 * 10.0**power) if step >= longest)
    return figure(_("Time to fit"), traces, _axis(curve, 5), axis(_("Milliseconds"), (0, top), nticks=4))


def _order(curve: ComplexityCurve) -> list[int]:
    return sorted(range(len(curve.values)), key=lambda at: curve.axis.complexity(curve.values[at]))


def _place(curve: ComplexityCurve, value: Any) -> int:
    return _order(curve).index(curve.values.index(value))


def _axis(curve: ComplexityCurve, most_ticks: int = 12) -> Spec:
    values = [curve.values[at] for at in _order(curve)]
    every = -(-len(values) // most_ticks)
    ticks = {
        at: "∞" if value is None else number(value) for at, value in enumerate(values) if at % every == 0
    }
    return axis(_(curve.axis.label), (-0.5, len(values) - 0.5), ticks=ticks, showgrid=False)


def _ceiling(curve: ComplexityCurve) -> float:
    """High enough for the whole curve, unless a wild end would flatten the rest."""
    known = (curve.mean + curve.std)[np.isfinite(curve.mean)]
    return round_up(min(1.1 * known.max(), 3 * max(known[0], known.min())) or 1) if len(known) else 1.0


def _sides(curve: ComplexityCurve, top: float) -> list[Spec]:
    """Shaded where the error is more than one standard error above the best."""
    best = int(curve.best_index or 0)
    good = np.flatnonzero(curve.mean[_order(curve)] <= curve.mean[best] + curve.standard_error[best])
    left, right, end = good[0] - 0.5, good[-1] + 0.5, len(curve.values) - 0.5
    traces = []
    if left > 0:
        traces += [
            boxes(-0.5, left, 0, top, tint(MUTED, 0.12), role="underfit"),
            labels(-0.5, top, [_("← Underfitting")], at="bottom right", size=17),
        ]
    if right < end:
        traces += [
            boxes(right, end, 0, top, tint(MUTED, 0.12), role="overfit"),
            labels(end, top, [_("Overfitting →")], at="bottom left", size=17),
        ]
    return traces


def _choices(curve: ComplexityCurve, top: float) -> list[Spec]:
    def marked(value: Any, symbol: str, name: str, role: str) -> Spec:
        height = curve.mean[curve.values.index(value)]
        return points(
            _place(curve, value), min(height, top), INK, symbol=symbol, size=17, name=name, role=role
        )

    return [
        marked(curve.best, "star", _("Best"), "best"),
        marked(curve.simplest, "diamond-open", _("Simplest within one standard error"), "simplest"),
    ]
