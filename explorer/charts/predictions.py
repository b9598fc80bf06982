"""What a descent run predicts, at each frame of its playback."""

import numpy as np
import plotly.graph_objects as go
from scipy.special import expit, softmax

from explorer.charts.descent import counter
from explorer.charts.fit import feature_axis, rows_among
from explorer.charts.marks import labels, line, points, segments
from explorer.charts.theme import ACCENT, MARKER, Spec, axis, figure, sample, shorten, span
from explorer.learning.descent.results import Run
from explorer.learning.probing import probe
from explorer.tables.dataset import Dataset
from explorer.text import _

MOST_ROWS = {"train": 180, "test": 60, "validation": 80}  # each is drawn afresh in every frame
type Drawing = tuple[str, list[Spec], Spec, Spec]


def prediction_chart(
    run: Run, train: Dataset, test: Dataset | None = None, held: str = "test", by_row: bool = False
) -> go.Figure:
    """The fitted line for one feature, the boundary for two classes on two, or else predicted against actual.

    `held` is the part that `test` plays. `by_row` asks for the last picture whatever the features.
    """
    whole = {"train": train} | ({held: test} if test else {})
    parts = {part: rows.take(sample(len(rows), MOST_ROWS[part])) for part, rows in whole.items()}
    numbers = (
        [column.kind == "number" for column in train.columns]
        if not by_row and np.isfinite(train.values[:500]).any(axis=0).all()
        else []
    )
    if not train.classes:
        draw = _fitted_line if numbers == [True] else _against_actual
    else:
        flat = len(train.classes) == 2 and numbers == [True, True] and run.problem.expansion is None
        draw = _boundary if flat else _confidence
    title, traces, across, up = draw(run, train, parts)
    shown, rows = (sum(map(len, each.values())) for each in (parts, whole))
    note = _("{shown:,} of {rows:,} rows drawn", shown=shown, rows=rows) if shown < rows else ""
    return figure(title, traces, across, up, note, meta={"counter": counter(run)})


def _rows(part: str, x: np.ndarray, y: np.ndarray) -> Spec:
    name = {"train": _("Training"), "validation": _("Validation"), "test": _("Test")}[part]
    return points(
        x, y, **MARKER[part], size=7, opacity=0.55 if part == "train" else 0.9, name=name, role=part
    )


def _against_actual(run: Run, train: Dataset, parts: dict[str, Dataset]) -> Drawing:
    problem, thetas, limits = run.problem, run.path[run.frames], span(train.y)
    traces = [segments(*np.repeat(limits, 2), dash="dash", role="perfect")]
    traces += [
        _rows(part, rows.y, problem.predict(thetas, problem.rows(rows))) for part, rows in parts.items()
    ]
    # Down to zero, where predictions start, unless that would squash the rest.
    up = (
        span(train.y, 0) if run.iterations and max(map(abs, limits)) < 4 * (limits[1] - limits[0]) else limits
    )
    across = axis(_("Actual {target}", target=train.target), limits)
    return _("Predicted against actual"), traces, across, axis(_("Predicted"), up)


def _fitted_line(run: Run, train: Dataset, parts: dict[str, Dataset]) -> Drawing:
    problem, over = run.problem, probe(train, train.features, 2 if run.problem.expansion is None else 100)
    fitted = problem.predict(run.path[run.frames], problem.rows(over.rows))
    traces = [_rows(part, rows.values[:, 0], rows.y) for part, rows in parts.items()]
    traces.append(line(over.axes[0], fitted, ACCENT, width=4, role="fit"))
    return (
        _("The fitted line"),
        traces,
        feature_axis(train, train.features[0]),
        axis(shorten(train.target), span(train.y)),
    )


def _boundary(run: Run, train: Dataset, parts: dict[str, Dataset]) -> Drawing:
    """Where the score is zero: a long line, square to the weights, passing near the rows' middle."""
    steps, middle = run.problem.preparation, run.problem.design[:500, :2].mean(axis=0)
    weights, bias = run.path[run.frames, :2], run.path[run.frames, 2:]
    with np.errstate(all="ignore"):
        length = np.hypot(*weights.T)[:, None]
        foot = middle - weights / length * (weights @ middle[:, None] + bias) / length
        along = weights[:, ::-1] * [-1, 1] / length * 3 * np.ptp(run.problem.design[:500, :2], axis=0).max()
    x, y = (np.stack([foot - along, foot + along], axis=1) * steps.spread + steps.centre).transpose(2, 0, 1)
    traces = [
        *rows_among(parts["train"], probe(train, train.features, 2)),
        line(x, y, width=4, role="boundary"),
    ]
    for part in set(parts) - {"train"}:
        del parts[part]
    across, up = (feature_axis(train, name) for name in train.features)
    return _("The boundary between the classes"), traces, across, up


def _confidence(run: Run, train: Dataset, parts: dict[str, Dataset]) -> Drawing:
    problem, traces = run.problem, []
    for part, rows in parts.items():
        scores = problem.scores(run.path[run.frames], problem.rows(rows))
        if problem.outputs == 1:
            right = expit(scores[..., 0] * (2 * rows.y - 1))
        else:
            right = softmax(scores, axis=-1)[:, np.arange(len(rows)), rows.y]
        traces.append(_rows(part, rows.y + np.linspace(-0.35, 0.35, len(rows)), right))
    last = len(train.classes) - 0.5
    ticks = {
        at: shorten(name, 12) for at, name in list(enumerate(train.classes))[:: len(train.classes) // 7 + 1]
    }
    traces += [
        segments(-0.5, 0.5, last, 0.5, dash="dash", width=1),
        labels(last, 0.5, ["50%"], at="bottom left"),
    ]
    across = axis(_("Actual {target}", target=train.target), (-0.5, last), ticks=ticks, showgrid=False)
    return _("Probability given to the right class"), traces, across, axis(_("Probability"), (-0.04, 1.04))
