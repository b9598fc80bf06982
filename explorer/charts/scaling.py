"""One scaling's lane in the race, and its distributions."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from explorer.charts.descent import contour_frame, path_marks
from explorer.charts.marks import boxes, points
from explorer.charts.theme import MARKER, MUTED, TRAIN, axis, figure, shorten, span, tint
from explorer.learning.descent.landscape import Landscape
from explorer.learning.descent.results import Run
from explorer.learning.spreads import BINS, Spreads
from explorer.text import _, number


def lane_chart(run: Run, land: Landscape, steps: NDArray[np.int64], title: str) -> go.Figure:
    """`steps` are those that every lane shows. A diverging run stays where it left the chart."""
    frames = np.minimum(np.searchsorted(run.steps, steps), run.frames[-1])
    # Without an optimum the path runs on past the centre, and needs more room.
    far = run.path[0] if run.problem.optimum is not None else 5 * run.problem.anchor
    chart = contour_frame(land, far, path_marks(run, land, frames=frames), title)
    limit = _("Safe up to {limit}") if run.problem.classes else _("Stable limit {limit}")
    notes = [limit.format(limit=number(run.stable_rate, 3)), chart.layout["title"]["subtitle"]["text"]]
    chart.layout["title"]["subtitle"]["text"] = " · ".join(filter(None, notes))
    chart.layout["meta"] = {"counter": [f"{step:,}" for step in steps.tolist()]}
    return chart


def spread_chart(spreads: Spreads, shown: Sequence[int], title: str) -> go.Figure:
    """A histogram of each column shown, on one axis. The note is about the first."""
    rows, floors = spreads.summary.iloc[list(shown)], -np.arange(len(shown))
    across = span(rows[["min", "max"]], spreads.test_ends[list(shown)], pad=0.04)
    thinnest = (across[1] - across[0]) / 250  # so that a column dwarfed by the others still shows
    traces = []
    for at, floor in zip(shown, floors, strict=True):
        edges, counts = np.linspace(rows["min"][at], rows["max"][at], BINS + 1), spreads.counts[at]
        right, top = np.maximum(edges[1:], edges[:-1] + thinnest), floor + 0.8 * counts / counts.max()
        colour = tint(TRAIN, 0.9 if floor == 0 else 0.5)
        traces.append(boxes(edges[:-1], right, floor, top, colour, role=f"column {at}"))
    ends = spreads.test_ends[list(shown)].ravel()
    traces.append(points(ends, floors.repeat(2), **MARKER["test"], size=10, role="test"))
    names = {
        floor + 0.3: shorten(spreads.preparation.names[at], 18)
        for at, floor in zip(shown, floors, strict=True)
    }
    note = _(
        "{name}: {min} to {max}, mean {mean}, deviation {std}",
        name=next(iter(names.values())),
        **{key: number(value, 3) for key, value in rows.iloc[0].items()},
    )
    return figure(
        title,
        traces,
        axis(_("Training rows (◆ lowest and highest test row)"), across, zeroline=True, zerolinecolor=MUTED),
        axis("", (floors[-1] - 0.2, 0.9), ticks=names, showgrid=False),
        note,
    )
