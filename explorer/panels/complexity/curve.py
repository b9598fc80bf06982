"""Under- and overfitting: both errors against complexity, beside the fit itself."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.charts.complexity import complexity_chart, fit_time_chart
from explorer.errors import ExplorerError
from explorer.learning.curve import ComplexityCurve, complexity_curve_steps
from explorer.learning.steps import last
from explorer.panels import modelling
from explorer.panels.controls import Control
from explorer.panels.modelling import Chosen
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import QUICK_SECONDS, progress, so_far
from explorer.panels.view import View
from explorer.panels.warnings import warnings
from explorer.settings.validation import FOLDS
from explorer.text import N_, _, number


def controls(view: View) -> list[Control]:
    return [*modelling.model_controls(view), *modelling.feature_choice(view), *modelling.table_sliders(view)]


def draw(view: View) -> Iterator[State]:
    for state, curve in states(view, modelling.chosen(view)):
        pictures = [*state.pictures, fit_time_chart(curve, modelling.chosen(view).value)]
        yield replace(state, pictures=pictures, grid="aaabb/aaabb/aaabb/aaacc/aaacc")


def states(view: View, picked: Chosen, compact: bool = False) -> Iterator[tuple[State, ComplexityCurve]]:
    """The error curves and the fit, as the curves fill in."""
    at, shape = picked.values.index(picked.value), None
    for curve in _curves(progress, view, picked, modelling.fold_count(view)):
        shape = shape or modelling.fit_picture(view, picked)
        usual = _at_usual_k(view, picked, curve)
        train, validation = curve.train[at].mean(), curve.mean[at]
        here = {"value": picked.value, "train": train, "validation": validation, "rows": len(view.train)}
        state = State(
            _verdict(curve, picked) if curve.done else modelling.working(curve.progress),
            [complexity_chart(curve, picked.value, usual, compact), shape],
            readouts={_("Training error"): number(train), _("Validation error"): number(validation)},
            facts=_facts(curve) | here if curve.done else {},
            notes=warnings(view),
            progress=None if curve.done else curve.progress,
        )
        yield state, curve


def tables(view: View) -> dict[str, pd.DataFrame]:
    curve = last(_curves(progress, view, modelling.chosen(view), modelling.fold_count(view)))
    columns = {
        _(curve.axis.label): curve.values,
        _("Training error"): curve.train.mean(axis=1),
        _("Validation error"): curve.mean,
        _("Standard deviation"): curve.std,
    }
    return {_("Mean error over the folds"): pd.DataFrame(columns)}


def _curves(get: Any, view: View, picked: Chosen, k: int) -> Any:
    return get(complexity_curve_steps, view.train, picked.model, picked.values, k, **modelling.options(view))


def _at_usual_k(view: View, picked: Chosen, curve: ComplexityCurve) -> ComplexityCurve | None:
    """Its range holds the axis still while K moves. A slow one is not made for that alone."""
    if curve.done and curve.seconds.mean(axis=1).sum() * FOLDS.default < QUICK_SECONDS:
        with suppress(ExplorerError):  # too few rows for that K
            return last(_curves(progress, view, picked, FOLDS.default))
    return _curves(so_far, view, picked, FOLDS.default)


def _verdict(curve: ComplexityCurve, picked: Chosen) -> str:
    at, best = picked.values.index(picked.value), int(curve.best_index or 0)
    if at == best:
        sentence = _("{setting} is best: training error {train}, validation error {validation}.")
    elif curve.mean[at] <= curve.mean[best] + curve.standard_error[best]:
        sentence = _(
            "{setting} is within one standard error of the best ({best}): training error {train}, "
            "validation error {validation}."
        )
    elif at < best:
        sentence = _(
            "{setting} underfits: training error {train}, validation error {validation}. {best} is best."
        )
    else:
        sentence = _(
            "{setting} overfits: training error {train}, validation error {validation}. {best} is best."
        )
    return sentence.format(
        setting=picked.named(),
        best=picked.named(curve.best),
        train=number(curve.train[at].mean(), 3),
        validation=number(curve.mean[at], 3),
    )


def _facts(curve: ComplexityCurve) -> dict[str, float | str]:
    return {
        "best": curve.best,
        "simplest": curve.simplest,
        "best_validation": float(np.min(curve.mean)),
        "first_validation": curve.mean[0],
        "last_validation": curve.mean[-1],
        "last_train": curve.train[-1].mean(),
    }


CURVE = Panel("curve", N_("Under- and overfitting"), controls, draw, tables)
