"""What a model has learnt: its curve along one feature, or its regions over two, among the rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from explorer.charts.marks import boxes, line, points
from explorer.charts.theme import (
    ACCENT,
    MARKER,
    SERIES,
    SYMBOLS,
    Spec,
    axis,
    figure,
    round_up,
    sample,
    shorten,
    span,
    tint,
)
from explorer.learning.fitting import Model
from explorer.learning.probing import Probe, probe, telling_features
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.text import _

type Room = Mapping[str, Sequence[float]]  # by column, further values that its axis must hold
MOST_LISTED = 6  # classes in a legend


def fit_chart(
    model: Model, over: Probe | None = None, title: str = "", room: Room = frozendict()
) -> go.Figure:
    """By default over the most telling feature, or the two most telling for classes."""
    data = model.data
    over = over or probe(
        data, sorted(telling_features(data, 2 if data.classes else 1), key=data.features.index)
    )
    predicted = over.predict(model)
    if len(over.features) == 2:
        traces = [*regions(over, predicted), *rows_among(data, over)]
    else:
        traces = [*rows_among(data, over), line(grid_of(over)[0], predicted, ACCENT, role="fit")]
    return figure(title or _("The fit"), traces, *axes_for(data, over, room), probe_note(data, over))


def grid_of(over: Probe) -> list[Floats]:
    """Where the probe lies along each of its features, with categories at their codes."""
    return [np.unique(_cells(over.rows, name)) for name in over.features]


def regions(over: Probe, predicted: NDArray[Any]) -> list[Spec]:
    """A tinted area for each class, from runs of equal cells."""
    across, up = (cell_edges(centres) for centres in grid_of(over))
    rows, starts = np.nonzero(np.diff(predicted, axis=1, prepend=-1))
    ends = np.where(np.roll(starts, -1) == 0, predicted.shape[1], np.roll(starts, -1))
    corners = np.array([across[starts], across[ends], up[rows], up[rows + 1]])
    traces = []
    for code in range(len(over.rows.classes)):
        left, right, bottom, top = corners[:, predicted[rows, starts] == code]
        traces.append(
            boxes(left, right, bottom, top, tint(class_style(code)["colour"], 0.2), role=f"region {code}")
        )
    return traces


def class_style(code: int) -> Spec:
    return {"colour": SERIES[code % len(SERIES)], "symbol": SYMBOLS[code % len(SYMBOLS)]}


def rows_among(data: Dataset, over: Probe) -> list[Spec]:
    shown = data.take(sample(len(data)))
    x, y, *_rest = [*(_cells(shown, name) for name in over.features), shown.y]
    if not data.classes:
        return [points(x, y, **MARKER["train"], size=6, opacity=0.5, role="rows")]
    return [
        points(
            x[shown.y == code],
            y[shown.y == code],
            **class_style(code),
            size=7,
            name=shorten(name, 14) if len(data.classes) <= MOST_LISTED else None,
            role=f"class {code}",
        )
        for code, name in enumerate(data.classes)
    ]


def axes_for(data: Dataset, over: Probe, room: Room = frozendict()) -> tuple[Spec, Spec]:
    across, *up = (feature_axis(data, name, room) for name in over.features)
    return across, up[0] if up else _labelled(data.target, data.y, data.classes, room)


def feature_axis(data: Dataset, name: str, room: Room = frozendict()) -> Spec:
    column, cells = data.columns[data.features.index(name)], _cells(data, name)
    if column.kind == "date":
        days = np.linspace(np.nanmin(cells), np.nanmax(cells), 3)
        return axis(name, span(cells), ticks=dict(zip(days, column.cells(days).date, strict=True)))
    return _labelled(name, cells, column.categories, room)


def probe_note(data: Dataset, over: Probe) -> str:
    notes = [_("Other features held typical")] if over.held else []
    return " · ".join(filter(None, [*notes, sample_note(len(data))]))


def sample_note(rows: int) -> str:
    shown = len(sample(rows))
    return _("{shown:,} of {rows:,} rows drawn", shown=shown, rows=rows) if shown < rows else ""


def _labelled(title: str, cells: NDArray[Any], names: tuple[Any, ...], room: Room) -> Spec:
    if not names:
        low, high = span(cells, room.get(title, ()), pad=0.01)
        gap = round_up(high - low) / 8  # so that more rows of the same kind seldom move it
        return axis(title, (np.floor(low / gap) * gap, np.ceil(high / gap) * gap))
    ticks = {at: shorten(name, 12) for at, name in list(enumerate(names))[:: len(names) // 8 + 1]}
    return axis(title, (-0.5, len(names) - 0.5), ticks=ticks)


def _cells(data: Dataset, name: str) -> Floats:
    return data.values[:, data.features.index(name)]


def cell_edges(centres: Floats) -> Floats:
    half = np.diff(centres).min() / 2 if len(centres) > 1 else 0.5
    return np.r_[centres[0] - half, (centres[1:] + centres[:-1]) / 2, centres[-1] + half]
