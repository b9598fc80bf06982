"""Lines, points, labels and areas: ordinary scatter traces that the stage can redraw within a frame.

Coordinates given with a leading axis of frames, shape (frames, n), are played by the stage; anywhere
else the figure shows the last frame. NaN breaks a line.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.charts.theme import FONT_SIZE, INK, MUTED, Spec, plain


def line(
    x: ArrayLike, y: ArrayLike, colour: str = INK, *, dash: str = "solid", width: float = 3, **more: Any
) -> Spec:
    return _mark(x, y, mode="lines", line={"color": colour, "dash": dash, "width": width}, **more)


def points(
    x: ArrayLike, y: ArrayLike, colour: str = INK, *, symbol: str = "circle", size: float = 8, **more: Any
) -> Spec:
    """`symbol` is one of the theme's, or the same with "-open"."""
    return _mark(x, y, mode="markers", marker={"color": colour, "symbol": symbol, "size": size}, **more)


def head(x: ArrayLike, y: ArrayLike, colour: str = INK, *, size: float = 13, **more: Any) -> Spec:
    """The dot at the tip of a growing line."""
    return points(np.asarray(x)[:, None], np.asarray(y)[:, None], colour, size=size, **more)


def labels(
    x: ArrayLike,
    y: ArrayLike,
    texts: Sequence[object],
    colour: str = INK,
    *,
    at: str = "middle center",
    size: float = FONT_SIZE,
    **more: Any,
) -> Spec:
    """`at` is where the text lies from its point, such as "top left" or "middle right"."""
    font = {"color": colour, "size": size}
    text = [plain(each) for each in texts]
    return _mark(x, y, mode="text", text=text, textposition=at, textfont=font, hoverinfo="skip", **more)


def area(x: ArrayLike, y: ArrayLike, colour: str, **more: Any) -> Spec:
    """A filled polygon, or several with NaN between them."""
    return _mark(x, y, mode="none", fill="toself", fillcolor=colour, hoverinfo="skip", **more)


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, **more: Any) -> Spec:
    x, low, high = np.asarray(x), np.asarray(low), np.asarray(high)
    known = np.isfinite(low + high)
    return area(np.r_[x[known], x[known][::-1]], np.r_[low[known], high[known][::-1]], colour, **more)


def boxes(
    left: ArrayLike, right: ArrayLike, bottom: ArrayLike, top: ArrayLike, colour: str, **more: Any
) -> Spec:
    """Filled rectangles: bars, cells, regions."""
    left, right, bottom, top = np.broadcast_arrays(left, right, bottom, top)
    return area(_strokes(left, right, right, left), _strokes(bottom, bottom, top, top), colour, **more)


def segments(
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    colour: str = MUTED,
    *,
    width: float = 2,
    **more: Any,
) -> Spec:
    """Separate straight strokes: rules, residuals, error bars."""
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    return line(_strokes(x0, x1), _strokes(y0, y1), colour, width=width, hoverinfo="skip", **more)


def apart(heights: ArrayLike, gap: float, low: float, high: float) -> np.ndarray:
    """Heights for labels, moved as needed to lie `gap` apart between `low` and `high`."""
    wanted = np.clip(np.nan_to_num(np.asarray(heights, dtype=float), nan=low), low, high)
    order, offsets = np.argsort(wanted), np.arange(len(wanted)) * gap
    packed = wanted[order] - offsets
    # Midway between pushing them all up and pushing them all down.
    middle = (np.maximum.accumulate(packed) + np.minimum.accumulate(packed[::-1])[::-1]) / 2
    placed = np.minimum(np.maximum(middle, low), high - offsets[-1:]) + offsets
    return placed[np.argsort(order)]


def _strokes(*corners: np.ndarray) -> np.ndarray:
    joined = np.stack([*map(np.atleast_1d, corners), np.full(np.shape(corners[0]) or 1, np.nan)], axis=-1)
    return joined.reshape(*joined.shape[:-2], -1)


def _mark(
    x: ArrayLike, y: ArrayLike, name: str | None = None, role: str = "", grow: bool = False, **style: Any
) -> Spec:
    """`name` puts the mark in the legend. `role` says what it is to tests and other programs.
    With `grow`, the mark has a point per frame, and playback draws it up to the current one."""
    coordinates = {
        "x": np.atleast_1d(np.asarray(x, dtype=float)),
        "y": np.atleast_1d(np.asarray(y, dtype=float)),
    }
    frames = {key: values for key, values in coordinates.items() if values.ndim == 2}
    return {
        "type": "scatter",
        **coordinates,
        **{key: values[-1] for key, values in frames.items()},
        "name": plain(name or ""),
        "showlegend": name is not None,
        "meta": {"role": role, "frames": frames, "grow": grow},
        **style,
    }
