"""How the best linear model changes as features are added."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from explorer.charts.marks import labels, line, points
from explorer.charts.theme import ACCENT, INK, TRAIN, Spec, axis, figure, shorten, span
from explorer.learning.descent.adding import Addition
from explorer.text import _, number


def added_cost_chart(added: Sequence[Addition], used: int, count: int, measure: str) -> go.Figure:
    costs = [each.cost for each in added]
    up = axis(measure, (0, 1.3 * max(costs) or 1))
    return _by_count(_("Training cost"), costs, used, count, up, TRAIN)


def first_weight_chart(added: Sequence[Addition], used: int, count: int) -> go.Figure:
    weights = [each.weight for each in added]
    up = axis(_("Weight per unit"), span(weights, 0, pad=0.25))
    return _by_count(
        _("Weight of {name}", name=shorten(added[0].parameter, 36)), weights, used, count, up, INK
    )


def _by_count(title: str, values: list[float], used: int, count: int, up: Spec, colour: str) -> go.Figure:
    counts, now = np.arange(1, len(values) + 1), values[used - 1 : used] or [np.nan]
    traces = [
        line(counts, values, colour, role="values"),
        points(counts, values, colour, role="each"),
        points(used, now, ACCENT, size=16, role="current"),
        labels(used, now[0] + 0.04 * np.ptp(up["range"]), [number(now[0])], ACCENT, at="top center", size=17),
    ]
    ticks = {at: at for at in range(1, count + 1, 1 + count // 12)}
    return figure(title, traces, axis(_("Features used"), (0.5, count + 0.5), ticks=ticks), up)
