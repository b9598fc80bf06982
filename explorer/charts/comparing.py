"""Several descent runs in one picture, and the final cost at every learning rate."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import plotly.graph_objects as go

from explorer.charts.descent import contour_frame, cost_axis, cost_marks, on_step_axis, step_axis
from explorer.charts.marks import boxes, head, labels, line, points
from explorer.charts.theme import INK, MUTED, SERIES, TEST, Spec, axis, figure, tint
from explorer.learning.descent.byhand import rescaled
from explorer.learning.descent.comparing import RateSweep, elapsed, final_cost
from explorer.learning.descent.landscape import Landscape
from explorer.learning.descent.results import Run
from explorer.text import _


@dataclass(frozen=True)
class Entrant:
    """A run as it is drawn: one point for each of its records."""

    role: str
    name: str
    run: Run
    colour: str
    dash: str = "solid"
    symbol: str = "circle"
    width: float = 2.5

    def marks(self, x: np.ndarray, y: np.ndarray, name: str | None = None) -> list[Spec]:
        return [
            line(x, y, self.colour, dash=self.dash, width=self.width, grow=True, role=self.role, name=name),
            head(x, y, self.colour, symbol=self.symbol),
        ]


def costs_chart(entrants: Sequence[Entrant], last: int, by_rows: bool = False) -> go.Figure:
    first = entrants[0].run
    up = cost_axis(first.problem, first.costs[0])
    across = step_axis(last, _("Rows seen") if by_rows else "")
    across["range"][1] = float(np.log10(1.3 * last))
    traces = cost_marks(first.problem, up, last)[:1]  # its label would lie under the runs
    for each in entrants:
        costs = np.maximum(each.run.costs, 10 ** (up["range"][0] - 1))
        traces += each.marks(on_step_axis(elapsed(each.run, by_rows)), costs, each.name)
    return figure(_("Cost"), traces, across, up, _("Both axes are logarithmic"))


def paths_chart(entrants: Sequence[Entrant], land: Landscape) -> go.Figure:
    """A run under another scaling is drawn as the same models in the landscape's units."""
    start = entrants[0].run.path[0]
    x, y = land.project(start)
    marks = [points(x, y, INK, symbol="circle-open", size=12, role="start")]
    for each in entrants:
        marks += each.marks(*land.project(rescaled(each.run.path, each.run.problem, land.problem)).T)
    return contour_frame(land, start, marks)


def sweep_chart(sweep: RateSweep, run: Run) -> go.Figure:
    """Runs that diverge are drawn along the top."""
    up = cost_axis(run.problem, run.costs[0])
    (bottom, top), low, high = 10.0 ** np.array(up["range"]), sweep.rates[0], sweep.rates[-1]
    ceiling, good, traces = top * (bottom / top) ** 0.05, sweep.good, []
    zones = [
        ("slow", _("Too slow"), low, sweep.slow_below, MUTED),
        ("good", _("Good"), good.min(initial=high), good.max(initial=low), TEST),
        (
            "diverging",
            _("Diverges"),
            sweep.diverging.min(initial=high),
            sweep.diverging.max(initial=low),
            SERIES[6],
        ),
    ]
    settled, unstable = good.max(initial=sweep.slow_below), sweep.diverging.min(initial=high)
    if np.isfinite(sweep.costs[sweep.rates > settled]).sum() > 1 and unstable > 5 * settled:
        zones.append(("unsteady", _("Unsteady"), settled, unstable, SERIES[1]))
    for role, name, left, right, colour in zones:
        if left < right or (left == right and role != "slow"):
            # The last zone is narrow, so its name ends at the edge and stands lower than its neighbour's.
            at, side, drop = (
                (high, "left", 0.38) if role == "diverging" else (np.sqrt(left * right), "center", 0.17)
            )
            traces += [
                boxes(left, right, bottom, top, tint(colour, 0.16), role=role),
                labels(at, top * (bottom / top) ** drop, [name], at=f"middle {side}"),
            ]
    traces += [
        line(sweep.rates, np.clip(sweep.costs, bottom, ceiling), role="sweep"),
        points(
            run.learning_rate, np.clip(final_cost(run), bottom, ceiling), SERIES[0], size=15, role="current"
        ),
    ]
    powers = range(int(np.log10(low)) - 1, int(np.log10(high)) + 1, 1 + int(np.log10(high / low) / 7))
    across = axis(
        _("Learning rate"), (low, high), log=True, ticks={10.0**at: f"{10.0**at:g}" for at in powers}
    )
    return figure(_("Cost after {steps:,} steps, at every rate", steps=run.iterations), traces, across, up)
