"""Overfitting by descent: the training cost goes on falling after the validation cost has turned."""

from collections.abc import Iterator

from explorer.charts.stopping import stopping_chart, validation_chart
from explorer.learning.descent.stopping import Halves, Watched, halves, watched_steps
from explorer.panels.controls import Control, log_ticks, slider
from explorer.panels.descent.running import playback, share_done
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import progress, shared
from explorer.panels.view import View
from explorer.settings.general import SEED
from explorer.settings.inside import L2_PENALTY, POLY_DEGREE
from explorer.text import N_, _, number

OVERFITS = 1.05  # times the best validation cost


def controls(view: View) -> list[Control]:
    rows, degree = _model(view)
    hint = _("A higher degree would make too many terms") if rows.most_degree == 1 else ""
    return [
        slider(POLY_DEGREE, degree, range(1, rows.most_degree + 1), hint=hint),
        slider(L2_PENALTY, view[L2_PENALTY], [0, *log_ticks(0.001, 1000, (1, 2, 5))], typed=True),
    ]


def draw(view: View) -> Iterator[State]:
    rows, degree = _model(view)
    note = _(
        "Of the training rows, {fitted} are fitted and {held} validate",
        fitted=len(rows.fitted),
        held=len(rows.validation),
    )
    floor = 0.005 if view.data.classes else (rows.linear.lowest_cost or 0) / 6
    for watched in progress(watched_steps, rows, degree, view[L2_PENALTY]):
        run, best = watched.run, watched.best
        facts = {"degree": degree, "penalty": view[L2_PENALTY], "terms": len(run.problem.terms)}
        facts |= {"best_step": run.steps[best], "best_validation": watched.validation[best]}
        facts |= {"best_train": watched.train[best], "steps": run.steps[-1], "rows": len(rows.fitted)}
        facts |= {"train": watched.train[-1], "validation": watched.validation[-1]}
        shown = {name: number(value) for name, value in facts.items()}
        yield State(
            _verdict(watched).format(**shown),
            [
                stopping_chart(watched, floor, note),
                validation_chart(watched, rows),
            ],
            "aaabb",
            playback(run),
            {_("Terms"): shown["terms"], _("Best validation cost"): shown["best_validation"]}
            | {_("Final validation cost"): shown["validation"]},
            facts,
            progress=share_done(run),
        )


def _verdict(watched: Watched) -> str:
    if watched.validation[-1] > OVERFITS * watched.validation.min():
        return _(
            "Degree {degree} overfits after step {best_step}: the training cost falls on to {train}, "
            "while the validation cost rises from {best_validation} to {validation}."
        )
    return _(
        "At degree {degree} and penalty {penalty}, stopping early gains little: the validation cost ends at "
        "{validation}, and its best is {best_validation}."
    )


def _model(view: View) -> tuple[Halves, int]:
    rows = shared(halves, view.train, view[SEED])
    return rows, view.pick(POLY_DEGREE, range(1, rows.most_degree + 1), rows.usual_degree)


STOPPING = Panel("overfit", N_("Overfit"), controls, draw)
