"""One new case, followed from its raw values to the prediction."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from explorer.charts.contributions import signed, waterfall_chart, what_if_chart
from explorer.charts.data import cell_text
from explorer.charts.sheet import Sheet
from explorer.charts.theme import shorten, span
from explorer.learning.contributions import Contributions, Predictor, contributions, preparation_of
from explorer.learning.fitting import Model
from explorer.learning.nodes import Rule
from explorer.panels import modelling
from explorer.panels.controls import Control, choice
from explorer.panels.data.rows import Window, feature_choice, feature_in_focus
from explorer.panels.panel import Panel, State
from explorer.panels.predict.batch import caution
from explorer.panels.predict.case import as_rows, case_control, current_case, stops
from explorer.panels.predict.predictor import predictor_steps, title_of
from explorer.panels.view import View
from explorer.settings.data import PREDICTOR
from explorer.tables.cases import oddities
from explorer.tables.dataset import feature_values
from explorer.text import N_, _, number

MOST_STEPS, MOST_NOTES = 8, 2
UNITS = {
    "log-odds": N_("Log-odds of “{name}”"),
    "score": N_("Score of “{name}”"),
    "share": N_("Probability of “{name}”"),
}


def controls(view: View) -> list[Control]:
    focus = feature_in_focus(view, "number")
    shown = [choice(PREDICTOR, view[PREDICTOR])]
    if view[PREDICTOR] == "model":
        shown += [modelling.model_choice(view), modelling.complexity_slider(modelling.chosen(view))]
    return [*shown, feature_choice(view, focus), case_control(view, focus)]


def draw(view: View) -> Iterator[State]:
    for model in predictor_steps(view):
        yield State(_("Fitting the model…"), [], progress=0.5) if model is None else _state(view, model)


def _state(view: View, model: Predictor) -> State:
    train, case, focus = view.train, current_case(view), feature_in_focus(view, "number")
    row = as_rows(case)
    predicted, parts = model.predict(row)[0], contributions(model, row)
    shown = cell_text(predicted) if train.classes else number(predicted)
    readouts = {_("Prediction"): shown}
    facts: dict[str, Any] = {"prediction": shown if train.classes else float(predicted)}
    if train.classes:
        facts["probability"] = float(model.probabilities(row).max())
        readouts[_("Probability")] = f"{facts['probability']:.0%}"
    if parts is None:
        places = _around(model, focus)
        chart = _what_if(view, model, case, focus)
        caption = _(
            "{model} predicts {prediction} for “{target}”. It has no weights and no single path to trace,"
            " so the chart shows the effect of one feature."
        )
    elif parts.weights is None:
        places = _around(model, focus)
        chart = _tree_waterfall(view, model, parts)
        caption = _(
            "{model} predicts {prediction} for “{target}”: it starts from all the training rows, and each"
            " answer narrows them down."
        )
    else:
        places = _largest(model, parts, focus)
        chart = _sum_waterfall(view, model, parts, places, focus)
        caption = _(
            "{model} predicts {prediction} for “{target}”: each column adds its weight times its value to"
            " the bias, {bias}."
        )
        if not _by_column(model, parts):
            places = _around(model, focus)
    if parts is not None:
        facts |= {"start": parts.start, "total": parts.total, "steps": len(parts.changes)}
    cautions = [caution(oddity) for oddity in oddities(train, row)]
    facts |= {
        "feature": train.features[focus],
        "value": cell_text(case[train.features[focus]]),
        "cautions": len(cautions),
    }
    return State(
        caption.format(
            model=title_of(model), prediction=shown, target=train.target, bias=number(facts.get("start", 0))
        ),
        [_sheet(model, case, parts, places, focus), chart],
        "aabbb" if not _by_column(model, parts) else "a/a/b/b/b" if len(places) <= 4 else "aaaaaabbbbb",
        readouts=readouts,
        facts=facts,
        notes=cautions[:MOST_NOTES],
    )


def _by_column(model: Predictor, parts: Contributions | None) -> bool:
    """Whether there is one weight for each encoded column, which a polynomial does not have."""
    return parts is not None and list(parts.terms) == preparation_of(model).names


def _around(model: Predictor, focus: int) -> list[int]:
    sources = preparation_of(model).sources
    return Window.around(int(np.argmax(sources == focus)), len(sources), MOST_STEPS).places


def _largest(model: Predictor, parts: Contributions, focus: int) -> list[int]:
    """The feature that moves always has its place, so that the rows hold still in a drag."""
    sizes = np.abs(parts.changes)
    if _by_column(model, parts):
        own = np.flatnonzero(preparation_of(model).sources == focus)
        sizes[own[sizes[own].argmax()]] = np.inf
    return sorted(np.argsort(-sizes, kind="stable")[:MOST_STEPS].tolist())


def _sheet(
    model: Predictor, case: dict[str, Any], parts: Contributions | None, places: list[int], focus: int
) -> Sheet:
    steps = preparation_of(model)
    encoded = steps.encode(feature_values(steps.columns, as_rows(case)))[0]
    columns = {
        _("Raw"): [cell_text(case[steps.columns[at].name], 12) for at in steps.sources],
        _("Encoded"): [cell_text(value) for value in encoded],
    }
    if steps.scaler is not None:
        columns[_("Scaled")] = [number(value) for value in steps.scale(encoded)]
    if parts and parts.weights is not None and _by_column(model, parts):
        columns[_("× Weight")] = [number(weight) for weight in parts.weights]
        columns[_("= Adds")] = [signed(change) for change in parts.changes]
    return Sheet(
        _("The case, as the model sees it"),
        ["", *columns],
        [[shorten(steps.names[at], 20), *(cells[at] for cells in columns.values())] for at in places],
        Window(places, len(steps.pieces)).note,
        [row for row, at in enumerate(places) if steps.sources[at] == focus],
    )


def _unit(view: View, unit: str, about: int) -> str:
    return view.train.target if unit == "target" else _(UNITS[unit], name=view.train.classes[about])


def _sum_waterfall(
    view: View, model: Predictor, parts: Contributions, places: list[int], focus: int
) -> go.Figure:
    def steps(each: Contributions, kept: list[int]) -> list[tuple[str, float]]:
        rest = np.delete(each.changes, kept)
        others = [(_("The rest ({count:,})", count=len(rest)), float(rest.sum()))] if len(rest) else []
        return [*((shorten(each.terms[at]), float(each.changes[at])) for at in kept), *others]

    def totals(each: Contributions) -> np.ndarray:
        return np.cumsum(
            [each.start, *(change for _name, change in steps(each, _largest(model, each, focus)))]
        )

    values, case = stops(view, focus), current_case(view)
    ends = (
        contributions(model, as_rows(case | {view.train.features[focus]: values[at]}))
        for at in (0, len(values) // 2, -1)
    )
    reach = np.concatenate([totals(each) for each in ends if each])
    shown = steps(parts, places)
    limits = span(reach, totals(parts), pad=0)
    return waterfall_chart(
        (_("Bias"), parts.start), shown, _unit(view, parts.unit, parts.about), limits, len(shown)
    )


def _tree_waterfall(view: View, model: Predictor, parts: Contributions) -> go.Figure:
    assert isinstance(model, Model)
    tree = model.estimator.tree_
    steps = [
        (_question(rule, answer), float(change))
        for (rule, answer), change in zip(parts.turns, parts.changes, strict=True)
    ]
    if rest := parts.changes[MOST_STEPS:].tolist():
        steps[MOST_STEPS:] = [(_("The rest ({count:,})", count=len(rest)), sum(rest))]
    limits = (0.0, 1.0) if view.train.classes else span(tree.value, pad=0)
    unit = _unit(view, parts.unit, parts.about)
    return waterfall_chart(
        (_("All training rows"), parts.start), steps, unit, limits, min(tree.max_depth, MOST_STEPS + 1)
    )


def _question(rule: Rule, answer: bool) -> str:
    """A long name gives way, so that the threshold is never cut."""
    short = replace(rule, feature=shorten(rule.feature, 17))
    return _("{rule}? Yes", rule=short) if answer else _("{rule}? No", rule=short)


def _what_if(view: View, model: Predictor, case: dict[str, Any], focus: int) -> go.Figure:
    column, values = view.train.columns[focus], stops(view, focus)
    rows = as_rows(*(case | {column.name: value} for value in values), case)
    places = column.codes(pd.Series(rows[column.name]))
    if view.train.classes:
        shares = model.probabilities(rows)
        about = int(shares[-1].argmax())
        outcomes, unit = shares[:, about], _unit(view, "share", about)
    else:
        outcomes, unit = model.predict(rows), view.train.target
    named = values if column.categories else []
    return what_if_chart(column.name, named, places[:-1], outcomes[:-1], (places[-1], outcomes[-1]), unit)


TRACE = Panel("trace", N_("Trace a case"), controls, draw)
