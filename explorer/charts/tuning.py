"""A grid search: its cells, one cell's folds, and the tuned models side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray

from explorer.charts.cells import cell_axis, shaded_cells
from explorer.charts.complexity import error_title
from explorer.charts.marks import boxes, labels, line, points, segments
from explorer.charts.theme import ACCENT, INK, MARKER, TEST, VALIDATION, axis, figure, tint
from explorer.learning.models import MODELS
from explorer.learning.search import Search
from explorer.tables.columns import Floats
from explorer.text import _, number

MOST_NUMBERED = (8, 10)  # columns and rows in which a figure still fits


@dataclass(frozen=True, eq=False)
class Layout:
    """A grid laid flat: its longest parameter runs across, and every combination of the others runs up."""

    across: str
    up: str
    columns: list[str]
    rows: list[str]
    cells: NDArray[np.intp]  # by row and column, the place in `Search.cells`

    def place(self, cell: int) -> tuple[int, int]:
        row, column = np.argwhere(self.cells == cell)[0]
        return int(column), int(row)


def value_text(value: Any) -> str:
    return repr(value) if isinstance(value, float) else str(value)


def layout_of(search: Search) -> Layout:
    grid, known = search.grid, MODELS[search.model].parameters
    if not grid:
        return Layout("", "", [_("Nothing to tune")], [""], np.zeros((1, 1), np.intp))
    names = sorted(grid)
    longest = max(names, key=lambda name: len(grid[name]))
    others = [name for name in names if name != longest]
    cells = np.arange(len(search.cells)).reshape([len(grid[name]) for name in names])
    return Layout(
        _(known[longest].label),
        ", ".join(_(known[name].label) for name in others),
        [value_text(value) for value in grid[longest]],
        [", ".join(map(value_text, values)) for values in product(*(grid[name] for name in others))],
        np.moveaxis(cells, names.index(longest), -1).reshape(-1, len(grid[longest])),
    )


def grid_chart(search: Search, opened: int | None = None, click: Sequence[str] = ()) -> go.Figure:
    """`opened` is a cell to outline. `click` names the settings that take a click's column and row."""
    flat = layout_of(search)
    errors = search.mean[flat.cells]
    up, across = np.indices(errors.shape)
    scored = np.isfinite(errors)
    low = errors[scored].min() if scored.any() else 0.0
    high = min(errors[scored].max(), 3 * low or np.inf) if scored.any() else 1.0  # a wild cell hides nothing
    best = flat.cells == search.best_index
    tied = search.near_ties[flat.cells] & ~best
    numbered = len(flat.columns) <= MOST_NUMBERED[0] and len(flat.rows) <= MOST_NUMBERED[1]
    lift, size = (0.24, 14) if numbered else (0, 8)
    traces = [
        *shaded_cells(1 - (errors - low) / (high - low or 1)),
        points(across[best], up[best] + lift, symbol="star", size=size + 4, name=_("Best"), role="best"),
        points(
            across[tied],
            up[tied] + lift,
            symbol="diamond-open",
            size=size - 2,
            name=_("Near-tie: within one standard error"),
            role="ties",
        ),
    ]
    if numbered:
        texts = [number(error) for error in errors[scored]]
        traces.append(labels(across[scored], up[scored] - 0.08, texts, size=17, role="figures"))
    if opened is not None:
        column, row = flat.place(opened)
        corners = 0.48 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
        traces.append(line(column + corners[0], row + corners[1], INK, width=4, role="opened"))
    return figure(
        _(MODELS[search.model].title),
        traces,
        cell_axis(flat.across, flat.columns),
        cell_axis(flat.up, flat.rows),
        _("Mean validation error; stronger colour is lower"),
        meta={"click": list(click)} if click else {},
    )


def fold_pairs_chart(
    title: str, task: str, shown: tuple[str, Floats], beside: tuple[str, Floats], note: str = ""
) -> go.Figure:
    """Two named sets of errors on the same folds: bars for `shown`, and a marker for `beside`."""
    (name, errors), (other_name, other) = shown, beside
    folds, scored = np.arange(1, len(errors) + 1), np.isfinite(errors)
    top = 1.15 * np.nanmax([*errors, *other, 0]) or 1
    x = folds[scored]
    traces = [
        boxes(x - 0.3, x + 0.3, 0, errors[scored], tint(VALIDATION, 0.35)),
        points(folds, errors, **MARKER["validation"], size=11, name=name, role="folds"),
        points(folds, other, INK, symbol="circle-open", size=13, name=other_name, role="beside"),
    ]
    across = axis(_("Fold"), (0.5, len(folds) + 0.5), dtick=1 + len(folds) // 11, showgrid=False)
    return figure(title, traces, across, axis(error_title(task), (0, top)), note)


def leaderboard_chart(
    folds: Mapping[str, Floats], task: str, tests: Sequence[float] | None = None
) -> go.Figure:
    """`folds` has each entrant's errors, in the order of their ranks."""
    errors, up = np.array(list(folds.values())), -np.arange(len(folds), dtype=float)
    mean, spread = errors.mean(axis=1), errors.std(axis=1)
    end = 1.15 * max([*(mean + spread), *(tests or ())]) or 1
    traces = [
        boxes(0, end, -0.5, 0.5, tint(ACCENT, 0.15 if len(folds) > 1 else 0)),
        segments(mean - spread, up, mean + spread, up, VALIDATION, width=3, role="spread"),
        points(mean, up, **MARKER["validation"], size=13, name=_("Cross-validation"), role="validation"),
    ]
    if tests is not None:
        traces.append(
            points(tests, up - 0.25, TEST, symbol="diamond", size=13, name=_("Test error"), role="test")
        )
    names = axis("", (0.5 - len(folds), 0.5), ticks=dict(zip(up, folds, strict=True)), showgrid=False)
    note = _("Lower is better; bars are ±1 standard deviation of the folds")
    return figure(_("Each model at its best setting"), traces, axis(error_title(task), (0, end)), names, note)
