"""The admissions example: the scores as distances see them, and what each model decides."""

from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from explorer.charts.marks import boxes, labels, line, points, segments
from explorer.charts.theme import ACCENT, INK, SERIES, Spec, axis, figure, span, tint
from explorer.learning.applicants import EXAMS, NEWCOMER, OUTLIER_ROW, Admissions
from explorer.tables.columns import Floats
from explorer.text import _

REFUSED, ADMITTED = SERIES[1], SERIES[2]
TOEIC_RANGE, TOEFL_RANGE = (380, 1010), (35, 132)


def neighbours_chart(result: Admissions, title: str) -> go.Figure:
    """The circle that holds the neighbours is an ellipse in the exams' own units."""
    turn = np.linspace(0, 2 * np.pi, 181)[:, None]
    ring = NEWCOMER + result.radius * result.preparation.spread * np.hstack([np.cos(turn), np.sin(turn)])
    near = result.data.values[result.nearest]
    marks = [
        line(ring[:, 0], ring[:, 1], ACCENT, width=2, dash="dot", role="reach"),
        segments(NEWCOMER[0, 0], NEWCOMER[0, 1], near[:, 0], near[:, 1], ACCENT, role="neighbours"),
    ]
    return _decisions(result, result.neighbours_decide, marks, title)


def tree_chart(result: Admissions, title: str) -> go.Figure:
    return _decisions(result, result.tree_decides, [], title)


def scaled_chart(result: Admissions, title: str) -> go.Figure:
    """Both axes have the same unit, as they have in a distance."""
    low, high = span(result.scaled[:, 0])  # TOEIC's scaling does not depend on the outlier
    if result.preparation.scaler is None:
        low = 0
    marks = _people(
        result, result.scaled, result.preparation.scale(NEWCOMER), high - 0.04 * (high - low), 7, "right"
    )
    across = axis(EXAMS[0], (low, high))
    return figure(title, marks, across, axis(EXAMS[1], (low, high), scaleanchor="x"), showlegend=False)


def _decisions(
    result: Admissions, decide: Callable[[Floats], NDArray[np.bool_]], marks: list[Spec], title: str
) -> go.Figure:
    # Scores are whole or in fives, so no cell's centre lies on one of the tree's thresholds.
    x, y = (
        np.arange(TOEIC_RANGE[0], TOEIC_RANGE[1] + 1, 10.0),
        np.arange(TOEFL_RANGE[0], TOEFL_RANGE[1] + 2, 2.0),
    )
    centres = np.stack(np.meshgrid(x[:-1] + 4.9, y[:-1] + 0.9), axis=-1)
    admitted = decide(centres.reshape(-1, 2)).reshape(centres.shape[:2])
    changes = np.diff(admitted.astype(int), prepend=0, append=0)
    (rows, starts), ends = np.nonzero(changes == 1), np.nonzero(changes == -1)[1]
    region = boxes(x[starts], x[ends], y[rows], y[rows + 1], tint(ADMITTED, 0.2), role="region")
    people = _people(result, result.data.values, NEWCOMER, TOEFL_RANGE[1] - 5, 10, "left")
    across, up = axis(EXAMS[0], TOEIC_RANGE, showgrid=False), axis(EXAMS[1], TOEFL_RANGE, showgrid=False)
    return figure(title, [region, *marks, *people], across, up, _("Shaded: would be admitted"))


def _people(
    result: Admissions, scores: Floats, newcomer: Floats, top: float, size: float, side: str
) -> list[Spec]:
    """An outlier beyond `top` is drawn there, with an arrow. Its label lies to that `side`."""
    x, y, admitted = scores[:, 0], np.minimum(scores[:, 1], top), result.data.y == 1
    outlier = _("Outlier {score:g}", score=result.data.values[OUTLIER_ROW, 1])
    outlier += " ↑" if scores[OUTLIER_ROW, 1] > top else ""
    return [
        points(x[admitted], y[admitted], ADMITTED, size=size, name=_("Admitted"), role="admitted"),
        points(x[~admitted], y[~admitted], REFUSED, symbol="x", size=size, name=_("Refused"), role="refused"),
        points(
            newcomer[:, 0],
            newcomer[:, 1],
            INK,
            symbol="star",
            size=1.8 * size,
            name=_("Newcomer"),
            role="newcomer",
        ),
        labels(
            x[OUTLIER_ROW],
            y[OUTLIER_ROW],
            [f"\N{NO-BREAK SPACE}{outlier}\N{NO-BREAK SPACE}"],
            at=f"middle {side}",
            role="outlier",
        ),
    ]
