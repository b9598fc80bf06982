"""One tree, a forest and boosting over the same rows, and their errors against the number of trees."""

import numpy as np
import plotly.graph_objects as go

from explorer.charts.complexity import error_title
from explorer.charts.fit import axes_for, cell_edges, grid_of, regions, rows_among
from explorer.charts.marks import labels, line, points, segments
from explorer.charts.theme import ACCENT, INK, LINE, MARKER, MUTED, Spec, axis, figure, sample, span, tint
from explorer.learning.ensembles import Ensembles, Growth
from explorer.learning.growing import answers
from explorer.learning.probing import Probe
from explorer.tables.columns import Floats
from explorer.text import _

FAINT_LINES, FAINT_BORDERS = 12, 4  # single trees drawn behind a forest
MOST_ROWS = 200


def tree_chart(grown: Ensembles, over: Probe, note: str = "") -> go.Figure:
    traces = _fit(grown, over, grown.tree.outputs[0])
    return figure(_("One tree"), traces, *axes_for(grown.shown, over), note, showlegend=False)


def forest_chart(grown: Ensembles, over: Probe, trees: int) -> go.Figure:
    members = grown.members[: min(trees, FAINT_BORDERS if len(over.features) == 2 else FAINT_LINES)]
    predicted = [_predicted(over, member) for member in members]
    if len(over.features) == 2:
        x0, y0, x1, y1 = np.hstack([_borders(over, each) for each in predicted])
        faint = segments(x0, y0, x1, y1, INK, width=1, role="members")
    else:
        across = np.tile(np.r_[grid_of(over)[0], np.nan], len(members))
        faint = line(
            across, np.hstack([np.r_[each, np.nan] for each in predicted]), INK, width=1, role="members"
        )
    traces = [
        faint | {"opacity": 0.3, "hoverinfo": "skip"},
        *_fit(grown, over, grown.forest.outputs[trees - 1]),
    ]
    note = _("Faint: {shown} of its trees", shown=len(members))
    return figure(_("Forest: an average"), traces, *axes_for(grown.shown, over), note, showlegend=False)


def boosting_chart(grown: Ensembles, over: Probe, trees: int, rate: float) -> go.Figure:
    """The running sum above; below, what is left over and, for a number, the next tree's fit to that."""
    data, rows = grown.shown, sample(len(grown.shown), MOST_ROWS)
    across = data.values[rows, data.features.index(over.features[0])]
    # Only a row's own class has a positive residual: the probability that it still lacks.
    first, left = grown.residuals[[0, trees]][:, rows].max(axis=2)
    x, y = axes_for(data, over)
    below = [
        segments(x["range"][0], 0, x["range"][1], 0, MUTED, width=1),
        points(across, left, **MARKER["train"], size=6, opacity=0.6, role="residuals"),
    ]
    if data.classes:
        residuals, says = axis(_("1 − P(own class)"), (-0.05, 1.15)), _("What the next tree fits")
    else:
        residuals, says = axis(_("Residual"), span(first, -first)), _("The next tree fits these")
        step = np.diff(grown.boosting.outputs[trees - 1 : trees + 1, :, 0], axis=0) / rate
        below += [line(grid_of(over)[0], each, INK, width=2.5, role="next tree") for each in step]
    below.append(labels(x["range"][0], residuals["range"][1], [says], at="bottom right", size=16))
    return figure(
        _("Boosting: a running sum"),
        [*_fit(grown, over, grown.boosting.outputs[trees - 1]), *(each | {"yaxis": "y2"} for each in below)],
        x | {"anchor": "y2"},
        y | {"domain": [0.5, 1]},
        _("A sample of {shown} rows", shown=len(rows)) if len(rows) < len(data) else "",
        yaxis2=residuals | {"domain": [0, 0.44]},
    )


def growth_chart(grown: Ensembles, trees: int) -> go.Figure:
    """The forest on the left and boosting on the right, each against the lone tree."""
    lone, most = grown.tree.validation[0], len(grown.forest.train)
    starts = [
        errors[0] for each in (grown.forest, grown.boosting) for errors in (each.train, each.validation)
    ]
    top = 1.25 * max(lone, *starts) or 1
    traces = []
    for name, title, on in (("forest", _("Random forest"), "x"), ("boosting", _("Gradient boosting"), "x2")):
        named = name == "forest"
        side = [
            segments(
                1,
                lone,
                most,
                lone,
                MUTED,
                name=_("One tree, validation") if named else None,
                role=f"{name} lone",
            ),
            segments(trees, 0, trees, 0.86 * top, tint(ACCENT, 0.8), role=f"{name} current"),
            *_errors(getattr(grown, name), name, trees, named),
            labels(most**0.5, top, [title], at="bottom center", size=17),
        ]
        traces += [each | {"xaxis": on} for each in side]
    across = axis(_("Trees"), (0.9, 1.1 * most), log=True, ticks={at: at for at in (1, 3, 10, 30, 100)})
    return figure(
        _("Error against trees"),
        traces,
        across | {"domain": [0, 0.48]},
        axis(error_title(grown.shown.task), (0, top)),
        _("Validated on a third of the training rows"),
        xaxis2=across | {"domain": [0.52, 1], "anchor": "y"},
    )


def _errors(growth: Growth, role: str, trees: int, named: bool) -> list[Spec]:
    traces = []
    for part, name in (("train", _("Training")), ("validation", _("Validation"))):
        errors = getattr(growth, part)
        counts = np.arange(1, len(errors) + 1)
        traces += [
            line(counts, errors, **LINE[part], name=name if named else None, role=f"{role} {part}"),
            points(trees, errors[trees - 1], **MARKER[part], size=12),
        ]
    return traces


def _predicted(over: Probe, outputs: Floats) -> np.ndarray:
    return answers(outputs, len(over.rows.classes)).reshape(over.shape)


def _fit(grown: Ensembles, over: Probe, outputs: Floats) -> list[Spec]:
    predicted = _predicted(over, outputs)
    rows = rows_among(grown.shown.take(sample(len(grown.shown), MOST_ROWS)), over)
    if len(over.features) == 2:
        return [*regions(over, predicted), *rows]
    return [*rows, line(grid_of(over)[0], predicted, ACCENT, role="fit")]


def _borders(over: Probe, predicted: np.ndarray) -> Floats:
    """The strokes between cells of different classes, as rows of x0, y0, x1 and y1."""
    across, up = map(cell_edges, grid_of(over))
    row, column = np.nonzero(np.diff(predicted, axis=1))
    upright = [across[column + 1], up[row], across[column + 1], up[row + 1]]
    row, column = np.nonzero(np.diff(predicted, axis=0))
    return np.hstack([upright, [across[column], up[row + 1], across[column + 1], up[row + 1]]])
