"""The cost as a surface, projected to flat marks so that it turns as quickly as a slider moves."""

import numpy as np
import plotly.graph_objects as go

from explorer.charts.descent import cost_title, plane_names
from explorer.charts.marks import area, head, labels, line, points, segments
from explorer.charts.theme import ACCENT, INK, MUTED, TRAIN, axis, figure, shorten, tint
from explorer.learning.descent.landscape import Surface
from explorer.learning.descent.results import Run
from explorer.tables.columns import Floats
from explorer.text import _

TILT, HEIGHT = 0.42, 1.7  # on the page, of a floor's depth and of the highest cost


def surface_chart(run: Run, surface: Surface, turn: float) -> go.Figure:
    land, top = surface.land, surface.costs.max() or 1
    spin = np.exp(1j * np.radians(turn))

    def seen(places: Floats, costs: Floats | float = 0.0) -> tuple[Floats, Floats]:
        floor = ((places - land.centre) / surface.half) @ [1, 1j] * spin
        return floor.real, TILT * floor.imag + HEIGHT * costs / top

    def wires(grid: Floats) -> Floats:
        return np.pad(np.vstack([grid[::2], grid.T[::2]]), [(0, 0), (0, 1)], constant_values=np.nan).ravel()

    def on_floor(*places: tuple[float, float]) -> Floats:
        return land.centre + surface.half * np.array(places)

    path = land.project(run.path[run.frames])
    x, y = seen(path, land.costs(path))
    corners = on_floor((-1, -1), (1, -1), (1, 1), (-1, 1))
    wire_x, wire_y = map(wires, seen(surface.places, surface.costs))
    traces = [
        area(*seen(corners), tint(MUTED, 0.13), role="floor"),
        segments(*seen(corners), *seen(corners, surface.costs[[0, 0, -1, -1], [0, -1, -1, 0]]), width=1),
        line(*seen(path), MUTED, width=2, dash="dot", grow=True, role="shadow"),
        line(wire_x, wire_y, TRAIN, width=1.2, opacity=0.6, role="surface"),
        points(x[0], y[0], ACCENT, symbol="circle-open", size=12, role="start"),
        line(x, y, ACCENT, width=4, grow=True, role="path"),
        head(x, y, ACCENT),
    ]
    # Each name stands by the nearer of the two edges that run along its axis.
    edges = on_floor((0, -1.2 if spin.real >= 0 else 1.2), (-1.2 if spin.imag >= 0 else 1.2, 0))
    traces.append(
        labels(*seen(edges), [shorten(name, 20) for name in plane_names(land)], INK, at="bottom center")
    )
    across, up = axis("", (-1.6, 1.6), visible=False), axis("", (-0.75, HEIGHT + 0.65), visible=False)
    note = _("Height: {cost}", cost=cost_title(land.problem))
    margin = {"l": 4, "r": 4, "t": 80, "b": 4}
    traces = [trace | {"hoverinfo": "skip"} for trace in traces]  # places on the page mean nothing
    return figure(_("The same slice as a surface"), traces, across, up, note, margin=margin)
