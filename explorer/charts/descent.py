"""The pictures of a descent run. They have the same frames, so they play together."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from explorer.charts.marks import apart, head, labels, line, points, segments
from explorer.charts.theme import (
    ACCENT,
    INK,
    LINE,
    MUTED,
    SERIES,
    TRAIN,
    Spec,
    axis,
    figure,
    shorten,
    span,
    tint,
)
from explorer.learning.descent.landscape import SAMPLED_ROWS, Landscape, by_influence, landscape, usual_pair
from explorer.learning.descent.problem import Problem
from explorer.learning.descent.results import Run
from explorer.tables.columns import Floats
from explorer.text import _

STEP_ZERO = 0.5  # where step 0 stands on a logarithmic axis
LAST_STEP = 100_000
MOST_PARAMETERS = 5


def counter(run: Run) -> list[str]:
    return [f"{step:,}" for step in run.steps[run.frames].tolist()]


def on_step_axis(steps: ArrayLike) -> Floats:
    return np.maximum(steps, STEP_ZERO)


def step_axis(last: int = LAST_STEP, title: str = "") -> Spec:
    """Logarithmic and always as long, so that runs at any rate and of any length share it."""
    ticks = {STEP_ZERO: "0"} | {
        10**power: ("1", "10", "100")[power % 3] + ("", "k", "M")[power // 3] for power in range(9)
    }
    return axis(title or _("Step"), (0.9 * STEP_ZERO, 1.3 * max(last, LAST_STEP)), log=True, ticks=ticks)


def cost_title(problem: Problem) -> str:
    return _("Log loss") if problem.classes else _("Mean squared error")


def cost_axis(problem: Problem, first: float) -> Spec:
    """Logarithmic, so that it shows both the last few per cent and an explosion."""
    top = (first or 1) * (3 if problem.classes else 30)
    lowest = top / 1000 if problem.lowest_cost is None else problem.lowest_cost
    bottom = max(0.6 * lowest, top / 1e7)
    digits = (1, 3) if top / bottom < 1000 else (1,)
    powers = range(int(np.log10(bottom)) - 1, int(np.log10(top)) + 1, 1 + (top / bottom > 1e5))
    ticks = {
        tick: f"{tick:,g}" for power in powers for digit in digits if (tick := float(f"{digit}e{power}"))
    }
    return axis(cost_title(problem), (bottom, top), log=True, ticks=ticks)


def cost_marks(problem: Problem, up: Spec, last: float = LAST_STEP) -> list[Spec]:
    """The lowest possible cost, where there is one."""
    if problem.lowest_cost is None or problem.lowest_cost < 10 ** up["range"][0]:
        return []
    return [
        segments(STEP_ZERO, problem.lowest_cost, last, problem.lowest_cost, dash="dash", role="lowest"),
        labels(last, problem.lowest_cost, [_("Lowest possible")], at="top left"),
    ]


def cost_chart(run: Run) -> go.Figure:
    up = cost_axis(run.problem, run.costs[0])
    steps, costs = (
        on_step_axis(run.steps[run.frames]),
        np.maximum(run.costs[run.frames], 10 ** (up["range"][0] - 1)),
    )
    traces = [*cost_marks(run.problem, up), line(steps, costs, **LINE["train"], grow=True, role="cost")]
    traces.append(head(steps, costs, TRAIN))
    note = _("Both axes are logarithmic")
    return figure(_("Cost"), traces, step_axis(run.iterations), up, note, meta={"counter": counter(run)})


def contour_chart(run: Run, land: Landscape | None = None) -> go.Figure:
    land = land or landscape(run.problem, usual_pair(run.problem))
    return contour_frame(land, run.path[0], path_marks(run, land), meta={"counter": counter(run)})


def path_marks(
    run: Run,
    land: Landscape,
    colour: str = ACCENT,
    role: str = "path",
    dash: str = "solid",
    frames: ArrayLike | None = None,
) -> list[Spec]:
    x, y = land.project(run.path[run.frames if frames is None else np.asarray(frames)]).T
    return [
        points(x[0], y[0], colour, symbol="circle-open", size=12, role=f"{role} start"),
        line(x, y, colour, grow=True, role=role, dash=dash),
        head(x, y, colour),
    ]


def contour_frame(
    land: Landscape, start: Floats, marks: list[Spec], title: str = "", **layout: object
) -> go.Figure:
    """The contours, in a window that holds `start`, with `marks` over them."""
    ring = {"type": "scatter", "mode": "lines", "fill": "toself", "hoverinfo": "skip", "showlegend": False}
    style = {"fillcolor": tint(TRAIN, 0.055), "line": {"color": tint(TRAIN, 0.55), "width": 1.2}}
    rings = [
        ring | style | {"x": each[:, 0].copy(), "y": each[:, 1].copy()}
        for each in land.rings[::-1].astype(np.float32)
    ]
    across, up = (
        axis(shorten(name), (middle - half, middle + half), showgrid=False)
        for name, middle, half in zip(plane_names(land), land.centre, land.reach(start), strict=True)
    )
    best = (
        [points(land.centre[0], land.centre[1], INK, symbol="star", size=14, role="optimum")]
        if land.problem.optimum is not None
        else []
    )
    up |= {"scaleanchor": "x"}  # equal units, so that a round bowl looks round and a ravine thin
    return figure(
        title or _("Path over the cost contours"),
        [*rings, *best, *marks],
        across,
        up,
        _slice_note(land),
        **layout,
    )


def plane_names(land: Landscape) -> list[str]:
    if land.pair:
        return [land.problem.name(at) for at in land.pair]
    return [_("Flattest direction"), _("Steepest direction")]


def parameter_chart(run: Run) -> go.Figure:
    problem, steps, goal = run.problem, on_step_axis(run.steps[run.frames]), run.destination
    shown = [*by_influence(problem)[: MOST_PARAMETERS - 1], usual_pair(problem)[0]]
    ends = (2 * problem.anchor if goal is None else goal)[shown]
    low, high = span(ends, run.path[0, shown], 0, pad=0.2)
    gap = 0.1 * (high - low)
    heights = apart(
        (run.path[-1, shown] if goal is None else ends) + gap / 2, gap, low + gap / 2, high - gap / 2
    )
    traces = (
        []
        if goal is None
        else [segments(STEP_ZERO, ends, LAST_STEP, ends, MUTED, width=1, dash="dash", role="goals")]
    )
    for colour, at, height in zip(SERIES, shown, heights, strict=False):
        values = run.path[run.frames, at]
        name = shorten(problem.name(at).replace(" → ", "→"), 24)  # tight, to clear the end of a usual run
        traces += [
            line(steps, values, colour, width=2.5, grow=True, role=f"parameter {at}"),
            head(steps, values, colour, size=9),
            labels(LAST_STEP, height, [name], colour, at="middle left", size=14),
        ]
    notes = (
        [] if goal is None else [_("Dashed: the optimum") if problem.classes else _("Dashed: least squares")]
    )
    if len(shown) < problem.size:
        notes.append(_("{shown} of {count} shown", shown=len(shown), count=problem.size))
    up = axis(_("Value"), (low, high), showgrid=False)
    return figure(
        _("Parameters"),
        traces,
        step_axis(run.iterations),
        up,
        " · ".join(notes),
        meta={"counter": counter(run)},
    )


def _slice_note(land: Landscape) -> str:
    notes = []
    if land.problem.size > 2:
        exact = land.pair is None and not land.problem.classes
        notes.append(_("Exact contours") if exact else _("Projected on a central slice"))
    if land.sampled:
        notes.append(_("From {rows} rows", rows=SAMPLED_ROWS))
    return " · ".join(notes)
