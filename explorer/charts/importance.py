"""One measure of importance, as a bar for each of the table's own columns."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from explorer.charts.marks import boxes, labels, segments
from explorer.charts.theme import ACCENT, INK, MUTED, axis, figure, shorten, span, tint
from explorer.text import number


def importance_chart(
    values: pd.Series,
    title: str,
    unit: str,
    colour: str,
    *,
    spread: pd.Series | None = None,
    added: Collection[str] = (),
    note: str = "",
) -> go.Figure:
    """`values` is by feature, from the top down. Features in `added` are not the table's, and gain a plus."""
    size, up = np.nan_to_num(values.to_numpy(float)), -np.arange(len(values), dtype=float)
    reach = np.zeros(len(size)) if spread is None else np.nan_to_num(spread.to_numpy(float))
    extra = values.index.isin(added)
    limits = span(0, size - reach, size + reach, pad=0.03)
    # Names lie above their bars, so that three charts side by side keep their width for the bars.
    names = [
        f"{'+ ' * is_added}{shorten(name, 22)}: {number(value, 3)}"
        for name, value, is_added in zip(values.index, values, extra.tolist(), strict=True)
    ]
    traces = [
        segments(0, up - 0.42, 0, up + 0.02, MUTED),
        boxes(0, size[~extra], up[~extra] - 0.36, up[~extra] - 0.04, tint(colour, 0.75), role="bars"),
        boxes(0, size[extra], up[extra] - 0.36, up[extra] - 0.04, ACCENT, role="added"),
        labels(np.full(len(up), limits[0]), up - 0.04, names, at="top right", size=16, role="names"),
    ]
    if spread is not None:
        traces.append(segments(size - reach, up - 0.2, size + reach, up - 0.2, INK, role="spread"))
    rows = axis("", (0.45 - max(len(up), 4), 0.55), visible=False)
    margin = {"l": 8, "r": 14, "t": 80, "b": 51}
    return figure(title, traces, axis(unit, limits, nticks=5), rows, note, margin=margin)
