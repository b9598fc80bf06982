"""Cross-validation, fold by fold. Playback has a frame for each fold, and a last one for them all.

Folds are spread over an axis from 0 to 1, so that the axes hold still as K changes.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from explorer.charts.complexity import error_title
from explorer.charts.marks import boxes, labels, points, segments
from explorer.charts.theme import ACCENT, INK, MARKER, TRAIN, VALIDATION, Spec, axis, figure, sample, tint
from explorer.learning.validation import CrossValidation
from explorer.tables.columns import Floats
from explorer.text import _, number

MOST_ROWS_DRAWN = 240


def fold_diagram(folds: CrossValidation) -> go.Figure:
    rows, (middles, half) = len(folds.fold_of_row), _slots(len(folds.validation))
    fold = folds.fold_of_row[sample(rows, MOST_ROWS_DRAWN)]
    edges, heights = np.linspace(0.5, rows + 0.5, len(fold) + 1), 1 - middles
    start, end = edges[0], edges[-1]
    spot = np.r_[heights, np.nan][:, None]
    traces = [
        boxes(start - 0.05 * rows, end, spot - half, spot + half, tint(ACCENT, 0.35), role="current"),
        boxes(
            start,
            end,
            heights - 0.35 * half,
            heights + 0.35 * half,
            tint(TRAIN, 0.6),
            role="train",
            name=_("Trains"),
        ),
        boxes(
            edges[:-1],
            edges[1:],
            heights[fold] - 0.8 * half,
            heights[fold] + 0.8 * half,
            VALIDATION,
            role="validation",
            name=_("Validates"),
        ),
        _numbers(np.full(len(heights), start), heights, "middle left", 10),
    ]
    note = _("{shown:,} of {rows:,} rows drawn", shown=len(fold), rows=rows) if len(fold) < rows else ""
    across = axis(_("Training rows"), (start - 0.05 * rows, end), showgrid=False)
    return figure(
        _("Which rows train and which validate"), traces, across, axis(_("Fold"), (0, 1), ticks={}), note
    )


def fold_error_chart(folds: CrossValidation, top: float) -> go.Figure:
    """An error above `top` is drawn there, as a triangle."""
    middles, half = _slots(len(folds.validation))
    spot, size = np.r_[middles, np.nan][:, None], 12 if len(middles) <= 20 else 6
    traces = [
        boxes(spot - half, spot + half, 0, top, tint(ACCENT, 0.2), role="current"),
        segments(middles, folds.train, middles, np.minimum(folds.validation, top), width=1),
        points(middles, folds.train, **MARKER["train"], size=size, name=_("Training"), role="train"),
        *_errors(middles, folds.validation, top, size, name=_("Validation"), role="validation"),
        _numbers(middles, np.zeros(len(middles)), "bottom center", 12),
    ]
    across = axis(_("Fold"), (0, 1), ticks={0.5: " "}, showgrid=False)
    return figure(_("Each fold's error"), traces, across, axis(error_title(folds.task), (0, 1.04 * top)))


def means_chart(
    errors: Mapping[str, Floats], task: str, top: float, title: str, guess: float | None = None
) -> go.Figure:
    """Validation errors side by side: each fold's, and their mean.

    `guess` is the error of knowing nothing.
    """
    middles, half = _slots(len(errors))
    means, spreads = (np.array([measure(each) for each in errors.values()]) for measure in (np.mean, np.std))
    low, high, shown = means - spreads, means + spreads, np.minimum(means, top)
    off_the_axis, traces = np.maximum(shown, 0.06 * top), []
    if guess is not None:
        traces += [
            segments(0, guess, 1, guess, dash="dash", width=1.5, role="guess"),
            labels(0, guess, [_("Ignoring the features")], at="top right", size=14),
        ]
    for at, each in enumerate(errors.values()):
        spread_out = middles[at] - half * np.linspace(0.8, 0.25, len(each))
        traces += _errors(
            spread_out, each, top, 10 if len(each) <= 10 else 6, opacity=0.7, role=f"folds {at}"
        )
    traces += [
        segments(middles, low, middles, high, INK, role="bars"),
        segments(
            np.tile(middles, 2) - 0.02, np.r_[low, high], np.tile(middles, 2) + 0.02, np.r_[low, high], INK
        ),
        points(middles, shown, INK, size=13, role="means"),
        labels(middles + 0.02, off_the_axis, [number(mean, 3) for mean in means], at="middle right", size=18),
    ]
    across = axis("", (0, 1), ticks=dict(zip(middles, errors, strict=True)), showgrid=False)
    return figure(
        title, traces, across, axis(error_title(task), (0, 1.04 * top)), _("Mean ± 1 standard deviation")
    )


def _slots(count: int) -> tuple[Floats, float]:
    return (np.arange(count) + 0.5) / count, 0.5 / count


def _numbers(x: Floats, y: Floats, at: str, most: int) -> Spec:
    every = -(-len(x) // most)
    return labels(x[::every], y[::every], range(1, len(x) + 1, every), at=at)


def _errors(x: Floats, errors: Floats, top: float, size: float, **more: Any) -> list[Spec]:
    beyond = errors > top
    return [
        points(x, np.where(beyond, np.nan, errors), **MARKER["validation"], size=size, **more),
        points(x[beyond], np.full(beyond.sum(), top), VALIDATION, symbol="triangle-up-open", size=size),
    ]
