"""The landing view: one run, in four pictures that move together."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from explorer.charts.descent import contour_chart, cost_chart, parameter_chart
from explorer.charts.predictions import prediction_chart
from explorer.learning.descent.pacing import steps_to_arrive
from explorer.learning.descent.problem import Problem
from explorer.learning.descent.results import Run, Solution
from explorer.learning.metrics import confusion_matrix, error, regression_metrics
from explorer.panels.descent.running import (
    current_run,
    current_runs,
    landscape_of,
    playback,
    problem_of,
    run_controls,
    share_done,
)
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.panels.warnings import warnings
from explorer.tables.dataset import Dataset
from explorer.text import N_, _, number


def draw(view: View) -> Iterator[State]:
    train, test, land = view.train, view.test, landscape_of(problem_of(view))
    for run in current_runs(view):
        arrival, errors = steps_to_arrive(run), [_error(run, rows) for rows in (train, test)]
        names = (
            (_("Training error rate"), _("Test error rate"))
            if train.classes
            else (_("Training MSE"), _("Test MSE"))
        )
        facts = {"rate": run.learning_rate, "limit": run.stable_rate, "iterations": run.iterations}
        facts |= {
            "start_cost": run.costs[0],
            "cost": run.costs[-1],
            "lowest": run.problem.lowest_cost or np.nan,
        }
        yield State(
            verdict(run, arrival),
            [
                cost_chart(run),
                contour_chart(run, land),
                parameter_chart(run),
                prediction_chart(run, train, test),
            ],
            playback=playback(run),
            readouts=dict(zip(names, map(number, errors), strict=True)),
            facts=facts
            | {"arrival": np.nan if arrival is None else arrival, "train": errors[0], "test": errors[1]},
            notes=warnings(view),
            progress=share_done(run),
        )


def verdict(run: Run, arrival: int | None) -> str:
    zigzags = run.exact and run.learning_rate > run.stable_rate / 2
    if not run.done:
        sentence = _("Descending at rate {rate}: the cost is {cost} after {steps} steps.")
    elif run.diverged and run.exact:
        sentence = _(
            "Rate {rate} diverges: each step overshoots by more than the last. The "
            "largest stable rate is {limit}."
        )
    elif run.diverged:
        sentence = _(
            "Rate {rate} diverges: the cost has risen to {cost}. Batch descent is safe up to {limit}."
        )
    elif run.destination is None:
        sentence = _(
            "The cost falls to {cost} in {steps} steps, and would go on falling: a flat "
            "boundary separates a class."
        )
    elif arrival is None:
        sentence = _(
            "At rate {rate} the cost is {cost} after {steps} steps, still above the "
            "lowest possible, {lowest}."
        )
    elif arrival > run.iterations:
        sentence = _(
            "At rate {rate} the cost is {cost} after {steps} steps. Coming within 1% of the lowest, "
            "{lowest}, takes {arrival}."
        )
    elif zigzags:
        sentence = _(
            "At rate {rate} the steps overshoot and zigzag, but come within 1% of the lowest cost, "
            "{lowest}, by step {arrival}."
        )
    else:
        sentence = _(
            "At rate {rate} the cost falls from {first} to within 1% of the lowest, "
            "{lowest}, by step {arrival}."
        )
    return sentence.format(
        rate=number(run.learning_rate),
        limit=number(run.stable_rate),
        first=number(run.costs[0]),
        cost=number(run.costs[-1]),
        lowest=number(run.problem.lowest_cost or 0),
        steps=number(run.steps[-1]),
        arrival=number(arrival or 0),
    )


def tables(view: View) -> dict[str, pd.DataFrame]:
    run = current_run(view)
    if run.diverged:
        return {}
    test, predicted = view.test, _predicted(run, view.test)
    tested = test.predictions(test.labels(predicted))
    tested.columns = [_("Actual"), _("Predicted"), _("Wrong") if test.classes else _("Residual")]
    tested.insert(0, _("Row"), tested.index + 1)
    found = {
        _("Errors"): _errors(run, view),
        _("Weights"): _weights(run),
        _("Test rows: predicted against actual"): tested,
    }
    if test.classes:
        counts = pd.DataFrame(confusion_matrix(test.y, predicted, len(test.classes)), columns=test.classes)
        counts.insert(0, _("Actual ↓ predicted →"), test.classes, allow_duplicates=True)
        found[_("Confusion matrix of the test rows")] = counts
    return found


def _predicted(run: Run, rows: Dataset) -> np.ndarray:
    return run.problem.predict(run.theta, shared(Problem.rows, run.problem, rows))


def _error(run: Run, rows: Dataset) -> float:
    return np.nan if run.diverged else error(rows.y, _predicted(run, rows), rows.task)


def _errors(run: Run, view: View) -> pd.DataFrame:
    def measures(rows: Dataset) -> dict[str, float]:
        if not rows.classes:
            return regression_metrics(rows.y, _predicted(run, rows))
        loss = run.problem.errors(run.theta[None], shared(Problem.rows, run.problem, rows), rows.y)[0]
        return {_("Log loss"): loss, _("Error rate"): _error(run, rows)}

    parts = {_("Training"): view.train, _("Test"): view.test}
    return pd.DataFrame([{_("Rows"): name} | measures(rows) for name, rows in parts.items()])


def _weights(run: Run) -> pd.DataFrame:
    exact = Solution(
        run.problem, np.full(run.problem.size, np.nan) if run.destination is None else run.destination
    )
    return pd.DataFrame(
        {
            _("Parameter"): map(run.problem.name, range(run.problem.size)),
            _("Descent, scaled"): run.theta,
            _("Exact, scaled"): exact.theta,
            _("Descent, original units"): run.original_theta,
            _("Exact, original units"): exact.original_theta,
        }
    )


OVERVIEW = Panel("descent", N_("Descent"), run_controls, draw, tables)
