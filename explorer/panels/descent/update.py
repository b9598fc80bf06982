"""One step at a time, with the numbers in the formulas."""

from collections.abc import Iterator

import numpy as np

from explorer.charts.descent import counter
from explorer.charts.player import Playback
from explorer.charts.predictions import prediction_chart
from explorer.charts.update import gradient_chart, update_sheet
from explorer.learning.descent.landscape import usual_pair
from explorer.learning.descent.problem import Problem
from explorer.panels.controls import Control, choice, log_ticks
from explorer.panels.descent.running import landscape_of, problem_of, rate_slider, runs, share_done, start_of
from explorer.panels.panel import Panel, State
from explorer.panels.view import View
from explorer.settings.descent import RATE
from explorer.settings.general import SCALING
from explorer.text import N_, _, number

STEPS = 20


def controls(view: View) -> list[Control]:
    problem = problem_of(view)
    return [rate_slider(problem, _rate(view, problem)), choice(SCALING, view[SCALING])]


def draw(view: View) -> Iterator[State]:
    problem = problem_of(view)
    rate, (bias, weight) = _rate(view, problem), usual_pair(problem)
    land = landscape_of(problem)
    for run in runs(problem, rate, STEPS, start_of(view, problem)):
        gradients = np.array([problem.gradient(theta) for theta in run.path])
        after = run.path - rate * gradients
        costs = np.r_[run.costs[1:], problem.costs(after[-1:])]
        captions = [_verdict(int(run.steps[at]), run.costs[at], costs[at]) for at in run.frames]
        yield State(
            captions[0],
            [
                update_sheet(run, gradients),
                gradient_chart(run, gradients, land),
                prediction_chart(run, view.train),
            ],
            "aa/bc",
            Playback(_("Step"), counter(run), smooth=False, per_second=1.5, first=0, captions=captions),
            facts={"rate": rate, "start_cost": run.costs[0], "next_cost": costs[0], "cost": run.costs[-1]}
            | {
                "feature": problem.name(weight),
                "gradient_w": gradients[0, weight],
                "gradient_b": gradients[0, bias],
            }
            | {"next_w": after[0, weight], "next_b": after[0, bias]},
            progress=share_done(run),
        )


def _verdict(step: int, cost: float, after: float) -> str:
    if after > cost * (1 + 1e-9):
        sentence = _("From step {step}, the move overshoots: the cost rises from {cost} to {after}.")
    else:
        sentence = _("From step {step}, a move against the gradient takes the cost from {cost} to {after}.")
    return sentence.format(step=step, cost=number(cost), after=number(after))


def _rate(view: View, problem: Problem) -> float:
    """By default large enough for one step to be seen from the back of a room."""
    wanted = problem.stable_rate * (0.9 if problem.classes else 0.25)
    return view[RATE] or log_ticks(wanted / 2, wanted)[-1]


UPDATE = Panel("step", N_("One step"), controls, draw)
