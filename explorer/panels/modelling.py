"""The model, its complexity and the folds, as every page that validates reads them from a view."""

from dataclasses import dataclass
from math import ceil
from typing import Any

import plotly.graph_objects as go

from explorer.charts.fit import Room, fit_chart
from explorer.errors import ExplorerError
from explorer.learning.curve import axis_values
from explorer.learning.fitting import Model, fit_steps
from explorer.learning.folds import largest_k
from explorer.learning.models import MODELS
from explorer.learning.parameters import Axis
from explorer.learning.probing import Probe, probe, telling_features
from explorer.learning.steps import last
from explorer.panels.controls import Control, choice, slider, whole_log_ticks
from explorer.panels.sharing import progress, shared
from explorer.panels.view import View
from explorer.settings.general import NOISE, ROWS, SCALING, SEED, TABLE_SEED
from explorer.settings.validation import ALONG, COMPLEXITY, FOLDS, MODEL
from explorer.tables.builtin import builtin_frame
from explorer.text import _, number

MOST_SLID_ROWS = 3000


@dataclass(frozen=True)
class Chosen:
    model: str
    values: list[Any]  # along its axis, simplest first
    value: Any

    @property
    def axis(self) -> Axis:
        return MODELS[self.model].axis

    @property
    def params(self) -> dict[str, Any]:
        return {self.axis.parameter: self.value}

    def named(self, value: Any = None) -> str:
        """Such as "Tree depth 3"."""
        return f"{_(self.axis.label)} {number(self.value if value is None else value)}"


def fold_count(view: View) -> int:
    most, reason = largest_k(view.train)
    if most < 2:
        raise ExplorerError(reason)
    if view[FOLDS] > most:
        view.reject(FOLDS)
    return min(view[FOLDS], most)


def chosen(view: View, model: str | None = None) -> Chosen:
    model = model or view[MODEL]
    axis, values = MODELS[model].axis, shared(axis_values, view.train, model, fold_count(view))
    usual = min(values, key=lambda value: abs(value - axis.default))
    value = view.pick(COMPLEXITY[axis.parameter], values, usual)
    return Chosen(model, values, values[values.index(value)])  # as an int, where the axis has ints


def options(view: View) -> dict[str, Any]:
    return {"seed": view[SEED], "scaling": view[SCALING]}


def fitted(view: View, picked: Chosen) -> Model:
    model = last(progress(fit_steps, view.train, picked.model, **options(view), **picked.params))
    assert model is not None
    return model


def probed(view: View) -> Probe:
    """Along one feature for a number; over two for classes, where there are two."""
    ranked = shared(telling_features, view.train, len(view.train.features))
    count = 2 if view.train.classes else 1
    first = view.pick(ALONG, ranked, min(ranked[:count], key=view.train.features.index))
    return shared(probe, view.train, [first, *(name for name in ranked if name != first)][:count])


def folds_slider(view: View) -> Control:
    most, reason = largest_k(view.train)
    return slider(FOLDS, fold_count(view), range(2, most + 1), hint=reason)


def complexity_slider(picked: Chosen) -> Control:
    return slider(COMPLEXITY[picked.axis.parameter], picked.value, picked.values)


def model_choice(view: View) -> Control:
    return choice(MODEL, view[MODEL], also=dict.fromkeys(COMPLEXITY.values()))


def feature_choice(view: View) -> list[Control]:
    names = view.train.features
    return [choice(ALONG, probed(view).features[0], {name: name for name in names})] if len(names) > 1 else []


def model_controls(view: View) -> list[Control]:
    return [complexity_slider(chosen(view)), folds_slider(view), model_choice(view)]


def table_sliders(view: View) -> list[Control]:
    """A synthetic table can be given more rows, or more noise."""
    if not view.synthetic:
        return []
    return [
        slider(ROWS, view[ROWS], whole_log_ticks(50, MOST_SLID_ROWS)),
        slider(NOISE, view[NOISE], [quarter / 4 for quarter in range(13)]),
    ]


def fit_picture(view: View, picked: Chosen) -> go.Figure:
    """Its axes hold still as Rows moves, and between whole steps of Noise, so that the points spread."""
    room = (
        shared(_extremes, view.table, max(1, ceil(view[NOISE])), view[TABLE_SEED]) if view.synthetic else {}
    )
    return fit_chart(fitted(view, picked), probed(view), picked.named(), room)


def _extremes(table: str, noise: float, seed: int) -> Room:
    numbers = builtin_frame(table, MOST_SLID_ROWS, noise, seed).select_dtypes("number")
    return {name: (cells.min(), cells.max()) for name, cells in numbers.items()}


def working(share: float) -> str:
    return _("Cross-validating: {share:.0%} done.", share=share)
