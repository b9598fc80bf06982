"""Under- and overfitting: both errors against complexity, beside the fit itself."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from explorer.charts.complexity import complexity_chart, fit_time_chart
from explorer.charts.fit import fit_chart
from explorer.learning.curve import ComplexityCurve, complexity_curve_steps
from explorer.learning.steps import last
from explorer.panels import modelling
from explorer.panels.controls import Control
from explorer.panels.modelling import Chosen
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import progress, so_far
from explorer.panels.view import View
from explorer.settings.validation import FOLDS
from explorer.text import N_, _, number


def controls(view: View) -> list[Control]:
    return [
        modelling.complexity_slider(modelling.chosen(view)),
        modelling.folds_slider(view),
        modelling.model_choice(view),
        *modelling.feature_choice(view),
    ]


def draw(view: View) -> Iterator[State]:
    picked, k = modelling.chosen(view), modelling.fold_count(view)
    at = picked.values.index(picked.value)
    shape = fit_chart(modelling.fitted(view, picked), modelling.probed(view), picked.named())
    for curve in _curves(progress, view, k):
        usual = _curves(so_far, view, FOLDS.default)  # its range holds the axis still while K moves
        train, validation = curve.train[at].mean(), curve.mean[at]
        yield State(
            _verdict(curve, picked)
            if curve.done
            else _("Cross-validating: {share:.0%} done.", share=curve.progress),
            [complexity_chart(curve, picked.value, usual), shape, fit_time_chart(curve, picked.value)],
            "aaabb/aaabb/aaabb/aaacc/aaacc",
            readouts={_("Training error"): number(train), _("Validation error"): number(validation)},
            facts=_facts(curve) | {"value": picked.value, "train": train, "validation": validation}
            if curve.done
            else {},
            progress=None if curve.done else curve.progress,
        )


def tables(view: View) -> dict[str, pd.DataFrame]:
    curve = last(_curves(progress, view, modelling.fold_count(view)))
    columns = {
        _(curve.axis.label): curve.values,
        _("Training error"): curve.train.mean(axis=1),
        _("Validation error"): curve.mean,
        _("Standard deviation"): curve.std,
    }
    return {_("Mean error over the folds"): pd.DataFrame(columns)}


def _curves(get: Any, view: View, k: int) -> Any:
    picked = modelling.chosen(view)
    return get(complexity_curve_steps, view.train, picked.model, picked.values, k, **modelling.options(view))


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
