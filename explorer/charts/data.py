"""A table on its way to a model: its columns, its split and its scaling."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from explorer.charts.marks import boxes, labels, line, points, segments
from explorer.charts.theme import (
    ACCENT,
    INK,
    LINE,
    MARKER,
    MUTED,
    Spec,
    axis,
    figure,
    sample,
    shorten,
    span,
    tint,
)
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.distribution import Distribution, bin_edges
from explorer.text import _, number

MOST_BARS, MOST_ROWS_DRAWN = 5, 300


def cell_text(cell: Any, most: int = 18) -> str:
    if pd.isna(cell):
        return "—"
    if isinstance(cell, pd.Timestamp):
        return f"{cell:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    return f"{cell + 0.0:.10g}" if isinstance(cell, float) else shorten(cell, most)


def distributions_chart(columns: Sequence[Distribution], target: str | None, note: str = "") -> go.Figure:
    """Small charts, three abreast."""
    across = 2 if len(columns) == 4 else min(3, len(columns))
    down = -(-len(columns) // across)
    traces, axes = [], {}
    for at, column in enumerate(columns):
        row, place = divmod(at, across)
        suffix = str(at + 1) if at else ""
        colour = tint(ACCENT if column.name == target else MUTED, 0.5)
        marks, x, y = (_bars if column.edges is None else _histogram)(column, colour)
        title = shorten(column.name, 22)
        if column.empty:
            title = _("{column} ({count:,} empty)", column=shorten(column.name, 18), count=column.empty)
        marks.append(labels(x["range"][0], y["range"][1], [title], at="bottom right", size=16))
        traces += [mark | {"xaxis": f"x{suffix}", "yaxis": f"y{suffix}"} for mark in marks]
        axes[f"xaxis{suffix}"] = x | {
            "domain": [place / across, (place + 0.88) / across],
            "anchor": f"y{suffix}",
        }
        axes[f"yaxis{suffix}"] = y | {
            "domain": [1 - (row + (0.84 if row < down - 1 else 1)) / down, 1 - row / down],
            "anchor": f"x{suffix}",
            "visible": False,
        }
    margin = {"l": 16, "r": 23, "t": 80, "b": 55}
    return figure(_("Rows with each value"), traces, None, None, note, margin=margin, **axes)


def _histogram(column: Distribution, colour: str) -> tuple[list[Spec], Spec, Spec]:
    edges = np.asarray(column.edges)
    gap, limits = 0.05 * np.diff(edges), span(edges, pad=0.02)
    bars = boxes(edges[:-1] + gap, edges[1:] - gap, 0, column.counts, colour, role=column.name)
    ticks = None
    if column.dates:
        days = np.interp([0.2, 0.8], [0, 1], limits)
        ticks = {day: str(np.datetime64(int(day), "D")) for day in days}
    x = axis("", limits, ticks=ticks, showgrid=False, nticks=6, tickangle=0)
    return [bars], x, axis("", (0, 1.25 * column.counts.max()))


def _bars(column: Distribution, colour: str) -> tuple[list[Spec], Spec, Spec]:
    names, counts = [cell_text(name, 22) for name in column.categories], column.counts
    if len(names) > MOST_BARS:
        kept = MOST_BARS - 1
        names = [*names[:kept], _("{count:,} other values", count=len(names) - kept)]
        counts = np.r_[counts[:kept], counts[kept:].sum()]
    places, longest = -1.0 - np.arange(len(names)), max([1, *counts])
    marks = [
        boxes(0, counts, places - 0.44, places + 0.44, colour, role=column.name),
        labels(0 * places, places, names, at="middle right", size=14),
        labels(0 * places + 1.25 * longest, places, [f"{n:,}" for n in counts], at="middle left", size=14),
    ]
    return marks, axis("", (0, 1.25 * longest), visible=False), axis("", (-MOST_BARS - 0.5, 0.7))


def split_chart(tested: np.ndarray) -> go.Figure:
    """`tested` says of each row, in the table's order, whether it is a test row."""
    shown = tested[:MOST_ROWS_DRAWN]
    across = 10 if len(shown) <= 100 else 20
    rows, places = np.divmod(np.arange(len(shown)), across)
    traces = [
        points(places[mine], -rows[mine], **MARKER[part], size=size, name=name, role=part)
        for part, mine, name, size in (("train", ~shown, _("Training"), 8), ("test", shown, _("Test"), 14))
    ]
    ticks = {-row: row * across + 1 for row in range(0, rows[-1] + 1, 1 + rows[-1] // 6)}
    note = _("The first {shown:,} of {rows:,} rows", shown=len(shown), rows=len(tested))
    return figure(
        _("Where each row goes"),
        traces,
        axis("", (-0.7, across - 0.3), visible=False),
        axis(_("Row"), (-rows[-1] - 0.7, 0.7), ticks=ticks, showgrid=False),
        note if len(shown) < len(tested) else "",
        margin={"l": 56, "r": 14, "t": 80, "b": 8},
    )


def target_shares_chart(data: Dataset, train: Dataset, test: Dataset) -> go.Figure:
    edges = np.arange(len(data.classes) + 1) - 0.5 if data.classes else bin_edges(data.y)
    traces = []
    for part, rows, name in (("train", train, _("Training")), ("test", test, _("Test"))):
        shares = 100 * np.histogram(rows.y, edges)[0] / len(rows)
        outline = np.repeat(edges, 2), np.r_[0, np.repeat(shares, 2), 0]
        traces.append(line(*outline, **LINE[part], name=name, role=part))
    top = min(105, 200 * np.histogram(data.y, edges)[0].max() / len(data))
    every = 1 + len(data.classes) // 8
    ticks = {at: cell_text(name, 14) for at, name in enumerate(data.classes) if at % every == 0}
    return figure(
        _("The target in each part"),
        traces,
        axis(data.target, span(edges, pad=0.02), ticks=ticks or None, showgrid=False),
        axis(_("Per cent of rows"), (0, top)),
    )


def scaling_chart(name: str, train: Floats, test: Floats, centre: float, spread: float) -> go.Figure:
    """One encoded column's values, between a ruler in its own units and a ruler in scaled units."""
    low, high = span(train, test)
    traces = []
    for part, values, height, title in (("train", train, 2.4, _("Training")), ("test", test, 1.4, _("Test"))):
        shown = np.sort(values)[sample(len(values), MOST_ROWS_DRAWN)]
        jitter = 0.6 * (np.arange(len(shown)) * 0.618 % 1 - 0.5)
        traces.append(points(shown, height + jitter, **MARKER[part], size=7, name=title, role=part))
    step = 10 ** np.ceil(np.log10((high - low) / spread / 10))
    step /= next(parts for parts in (5, 2, 1) if (high - low) / spread / step * parts <= 10.01)
    ticks = step * np.arange(np.ceil((low - centre) / spread / step), (high - centre) / spread / step)
    places = centre + spread * ticks
    traces += [
        segments(low, 3.2, high, 3.2, ACCENT),
        segments(places, 3.05, places, 3.2, ACCENT, role="ruler"),
        labels(places, 0 * places + 3.2, [number(tick) for tick in ticks], ACCENT, at="top center", size=16),
        labels(low, 4.4, [_("Scaled")], ACCENT, at="bottom right", size=16),
        segments(centre, 0.9, centre, 3.2, INK, dash="dot", role="centre"),
    ]
    sampled = max(len(train), len(test)) > MOST_ROWS_DRAWN
    return figure(
        _("The same rows on two rulers"),
        traces,
        axis(name, (low, high), showgrid=False, ticklen=6),
        axis("", (0.9, 4.4), visible=False),
        _("At most {count} evenly ranked rows of each part are drawn", count=MOST_ROWS_DRAWN)
        if sampled
        else "",
        margin={"l": 14, "r": 14, "t": 80, "b": 61},
    )
