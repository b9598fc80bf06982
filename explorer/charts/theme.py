"""The one look of every chart: colours, axes and the frame around them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from html import escape
from itertools import accumulate
from typing import Any
from unicodedata import east_asian_width

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

type Spec = dict[str, Any]  # a Plotly trace or axis, as plain data

# Told apart under every common colour blindness, and legible on light and dark pages.
TRAIN, VALIDATION, TEST = "#1f7fd1", "#d55e00", "#00966d"
ACCENT = "#b5479b"  # the thing that moves: the path, the current depth, the fit
INK = "#31333f"  # the stage swaps this for the page's text colour
MUTED = "#7d828c"
SERIES = ("#b5479b", "#b58400", "#2a9db5", "#7d66d9", "#6b9420", "#a3654b", "#d94f6b", "#7d828c")

# Each part of the rows differs in line and marker as well as in colour.
LINE: dict[str, Spec] = {
    "train": {"colour": TRAIN, "dash": "solid"},
    "validation": {"colour": VALIDATION, "dash": "dash"},
    "test": {"colour": TEST, "dash": "dot"},
}
MARKER: dict[str, Spec] = {
    "train": {"colour": TRAIN, "symbol": "circle"},
    "validation": {"colour": VALIDATION, "symbol": "square"},
    "test": {"colour": TEST, "symbol": "diamond"},
}
SYMBOLS = ("circle", "square", "triangle-up", "diamond", "x", "star", "triangle-down")
DASHES = ("solid", "dash", "dot", "dashdot")

FONT_SIZE = 15
MOST_POINTS = 400  # a scatter draws a labelled sample beyond this


@dataclass(frozen=True)
class Draft:
    """A figure as plain data, for the stage: making a `go.Figure` would be most of the cost of a state."""

    data: list[Spec]
    layout: Spec


drafting: ContextVar[bool] = ContextVar("drafting", default=False)  # while set, `figure` gives Drafts


def plain(text: object) -> str:
    """Text that Plotly shows as it is. A newline breaks the line."""
    return escape(str(text), quote=False).replace("\n", "<br>")


def shorten(text: object, most: int = 24) -> str:
    """To the width of `most` letters. A Chinese character is as wide as two."""
    whole = str(text)
    ends = list(accumulate((1 + (east_asian_width(letter) in "WF") for letter in whole), initial=0))
    if ends[-1] <= most:
        return whole
    tail = min(6, most // 3)
    return f"{whole[: bisect_right(ends, most - tail - 1) - 1]}…{whole[bisect_left(ends, ends[-1] - tail) :]}"


def tint(colour: str, opacity: float) -> str:
    return f"rgba({int(colour[1:3], 16)},{int(colour[3:5], 16)},{int(colour[5:7], 16)},{opacity})"


def sample(rows: int, most: int = MOST_POINTS) -> np.ndarray:
    """The same evenly spread rows every time."""
    return np.linspace(0, rows - 1, min(rows, most)).astype(int)


def span(*values: ArrayLike, pad: float = 0.06) -> tuple[float, float]:
    """A range that holds every finite value, with a margin."""
    flat = np.concatenate([np.ravel(np.asarray(each, dtype=float)) for each in values])
    finite = flat[np.isfinite(flat)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 1.0)
    margin = (high - low) * pad if high - low > 1e-12 * abs(high) else abs(high) * 0.1 or 1.0
    return low - margin, high + margin


def round_up(value: float) -> float:
    """To a round number, so that an axis moves seldom as the data change."""
    power = 10 ** np.floor(np.log10(value))
    return float(next(step * power for step in (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10) if step * power >= value))


def axis(
    title: object,
    limits: Sequence[float],
    *,
    log: bool = False,
    ticks: Mapping[Any, object] | None = None,
    **more: Any,
) -> Spec:
    """An axis with fixed limits, in data units. `ticks` maps positions to their labels."""
    spec: Spec = {
        "title": {"text": plain(shorten(title, 48)), "standoff": 6},
        "type": "log" if log else "linear",
        "range": [float(np.log10(end) if log else end) for end in limits],
        "fixedrange": True,
        "automargin": True,
        "ticklabeloverflow": "allow",  # otherwise Plotly measures each label: a third of a redraw
        "zeroline": False,
        "showline": True,
        "linecolor": MUTED,
        "gridcolor": tint(MUTED, 0.18),
        "exponentformat": "e",
        "minexponent": 5,
        "separatethousands": not 1500 < limits[0] < limits[1] < 2200,  # probably years
    }
    if ticks is not None:
        spec |= {
            "tickvals": [float(at) for at in ticks],
            "ticktext": [plain(text) for text in ticks.values()],
        }
    return spec | more


def figure(
    title: str, traces: Iterable[Spec], x: Spec | None, y: Spec | None, note: str = "", **layout: Any
) -> go.Figure:
    """`note` is a small line under the title. Traces given a `name` are listed in a legend."""
    frame = {
        "template": {},  # Plotly's own templates cost more than all the rest
        "title": {"text": plain(title), "subtitle": {"text": plain(note)}},
        "font": {"size": FONT_SIZE, "color": INK},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 64, "r": 23, "t": 80, "b": 55},  # where labels need more, Plotly draws twice
        "showlegend": True,
        "legend": {"orientation": "h", "x": 1, "xanchor": "right", "y": 1, "yanchor": "bottom"},
        "hovermode": "closest",
    }
    y = y and y | {"automargin": "left"}  # half a tick label always fits above
    axes = {name: spec for name, spec in (("xaxis", x), ("yaxis", y)) if spec}
    if drafting.get():
        return Draft(list(traces), frame | axes | layout)
    # Validation is five sixths of a figure's cost; the chart tests do it instead.
    return go.Figure(list(traces), frame | axes | layout, _validate=False)
