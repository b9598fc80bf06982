"""K-fold cross-validation, one fold at a time, with the linear model beside the chosen one."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from explorer.charts.folds import fold_diagram, fold_error_chart, means_chart
from explorer.charts.player import Playback
from explorer.learning.folds import MOST_LEFT_OUT
from explorer.learning.models import MODELS
from explorer.learning.steps import last
from explorer.learning.validation import CrossValidation, cross_validate_steps
from explorer.panels import modelling
from explorer.panels.controls import Control, choice, switch
from explorer.panels.folds.scale import error_top, guessing_error
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import progress, shared
from explorer.panels.view import View
from explorer.panels.warnings import warnings
from explorer.settings.validation import ONE_OUT, ROW_ORDER
from explorer.tables.dataset import Dataset
from explorer.text import N_, _, number


def controls(view: View) -> list[Control]:
    depth, folds, model = modelling.model_controls(view)
    small = [switch(ONE_OUT, view)] if len(view.train) <= MOST_LEFT_OUT else []
    return [*([] if one_out(view) else [folds]), depth, model, choice(ROW_ORDER, view[ROW_ORDER]), *small]


def one_out(view: View) -> bool:
    if len(view.train) > MOST_LEFT_OUT:
        view.reject(ONE_OUT)
    return view[ONE_OUT]


def ordered_rows(view: View) -> Dataset:
    """The split has already shuffled the training rows, so an unshuffled order has to be put back."""
    return view.train if view[ROW_ORDER] == "shuffled" else shared(_in_order, view.train, view[ROW_ORDER])


def validations(view: View, model: str, params: dict[str, Any]) -> Iterator[CrossValidation]:
    shuffled = view[ROW_ORDER] == "shuffled"
    how = {"shuffle": shuffled, "stratify": shuffled, "leave_one_out": one_out(view)} | modelling.options(
        view
    )
    return progress(
        cross_validate_steps, ordered_rows(view), model, modelling.fold_count(view), **how, **params
    )


def draw(view: View) -> Iterator[State]:
    picked = modelling.chosen(view)
    for folds in validations(view, picked.model, picked.params):
        if not folds.done:
            yield _state(view, folds, None, folds.progress / 2)
    for linear in validations(view, "linear", {}):
        yield _state(view, folds, linear, None if linear.done else (1 + linear.progress) / 2)


def tables(view: View) -> dict[str, pd.DataFrame]:
    picked = modelling.chosen(view)
    folds, linear = (
        last(validations(view, picked.model, picked.params)),
        last(validations(view, "linear", {})),
    )
    columns = {
        _("Fold"): np.arange(1, len(folds.train) + 1),
        _("Training error"): folds.train,
        _("Validation error"): folds.validation,
        _("Linear model: training"): linear.train,
        _("Linear model: validation"): linear.validation,
    }
    return {_("Each fold's error"): pd.DataFrame(columns)}


def _in_order(train: Dataset, order: str) -> Dataset:
    return train.take(np.lexsort((train.index, train.y) if order == "sorted" else (train.index,)))


def _state(view: View, folds: CrossValidation, linear: CrossValidation | None, share: float | None) -> State:
    picked, k = modelling.chosen(view), len(folds.train)
    left, right = MODELS["linear"], MODELS["polynomial" if picked.model == "linear" else picked.model]
    title = _(right.title)
    plain = linear.validation if linear else np.full(k, np.nan)
    top = error_top(view, folds.mean, plain.mean())
    sides = {_(left.title): plain, title: folds.validation}
    pictures = [
        fold_diagram(folds),
        fold_error_chart(folds, top),
        means_chart(sides, folds.task, top, _("On the same folds"), guessing_error(view)),
    ]
    if share is not None:
        return State(modelling.working(share), pictures, "aa/bc", progress=share)
    facts = {"k": k, "mean": folds.mean, "std": folds.std, "linear": plain.mean(), "rows": len(view.train)}
    facts |= {
        "lowest": folds.validation.min(),
        "highest": folds.validation.max(),
        "guess": guessing_error(view),
    }
    sentence = (
        _("{setting}: validation error {mean} ± {std} over {k} folds, against {linear} for the linear model.")
        if view[ROW_ORDER] == "shuffled" or one_out(view)
        else _(
            "Unshuffled, each fold is one block of rows, which may be unlike the rest: "
            "validation error {mean} ± {std}."
        )
    ).format(setting=picked.named(), **{name: number(fact, 3) for name, fact in facts.items()})
    captions = [
        _(
            "Fold {fold} trains on {others:,} rows, with error {train}, and validates on the other "
            "{held:,}, with error {validation}.",
            fold=at + 1,
            others=len(view.train) - held,
            held=held,
            train=number(folds.train[at], 3),
            validation=number(folds.validation[at], 3),
        )
        for at, held in enumerate(np.bincount(folds.fold_of_row))
    ]
    counter = [*map(str, range(1, k + 1)), _("All")]
    playback = Playback(
        _("Fold"), counter, smooth=False, per_second=max(1, k / 10), captions=[*captions, sentence]
    )
    return State(sentence, pictures, "aa/bc", playback, facts=facts, notes=warnings(view))


K_FOLD = Panel("folds", N_("K folds"), controls, draw, tables)
