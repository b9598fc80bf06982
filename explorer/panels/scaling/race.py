"""The same descent under each scaling, side by side."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from math import inf, nan

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.charts.player import Playback
from explorer.charts.scaling import lane_chart
from explorer.learning.descent.landscape import Landscape, landscape
from explorer.learning.descent.pacing import steps_to_arrive
from explorer.learning.descent.problem import Problem, build_problem
from explorer.learning.descent.rescaled import rescaled
from explorer.learning.descent.results import Run
from explorer.learning.descent.running import recorded_steps
from explorer.learning.steps import last, overdue
from explorer.panels.controls import COARSE, FINE, Control, button, log_ticks, slider, switch
from explorer.panels.descent.running import iterations_slider, runs, start_of
from explorer.panels.panel import Panel, State
from explorer.panels.scaling.naming import scaling_name
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.settings.descent import ITERATIONS, RATE, START
from explorer.settings.scaling import OWN_RATES
from explorer.tables.preparation import SCALINGS
from explorer.text import N_, _, number

type Lanes = Mapping[str, Run]
type Arrivals = Mapping[str, int | None]
FRAMES = 90
SLOW_CELLS = 50_000  # beyond these, the search for the optimum holds up the first picture
HOPELESS = 1000  # a limit this many times lower would hold every lane at the start


def controls(view: View) -> list[Control]:
    limits = _limits(view)
    marked = "standard" if view[OWN_RATES] else "none"
    low, high = limits[marked] / 30, 3 * limits[marked]
    if not view[OWN_RATES]:
        low, high = min(limits.values()) / 30, 3 * max(limits.values())
    label = _("{scaling}: limit {limit}", scaling=scaling_name(marked), limit=number(limits[marked], 3))
    ticks = log_ticks(low, high, FINE if high / low < 1e5 else COARSE)
    hint = _("When ticked, the slider sets the rate for standard scaling, and the others follow in step.")
    return [
        slider(RATE, _rate(view, limits), ticks, typed=True, mark=(limits[marked], label)),
        iterations_slider(view),
        switch(OWN_RATES, view, hint),
        *([button(_("Start from zero"), {START: None})] if view[START] else []),
    ]


def draw(view: View) -> Iterator[State]:
    if view.train.classes and view.train.values.size > SLOW_CELLS:
        yield State(_("Racing: step {step:,}.", step=0), [], progress=0)
    lands = _landscapes(view)
    for lanes in _races(view):
        if len(lands) < len(lanes):
            yield _state(view, lanes, lands)
            lands = _landscapes(view)
        yield _state(view, lanes, lands)


def _landscapes(view: View) -> dict[str, Landscape]:
    """Only the first few, if a picture falls due."""
    lands = {}
    for key, problem in _problems(view).items():
        lands[key] = shared(landscape, problem, None)
        if overdue():
            break
    return lands


def _state(view: View, lanes: Lanes, lands: Mapping[str, Landscape]) -> State:
    arrivals = {key: steps_to_arrive(run) for key, run in lanes.items()}
    reached = min((int(run.steps[-1]) for run in lanes.values() if not run.done), default=None)
    reached = reached if len(lands) == len(lanes) else 0
    steps = _steps_shown(view[ITERATIONS], reached)
    return State(
        _verdict(lanes, arrivals, view[OWN_RATES])
        if reached is None
        else _("Racing: step {step:,}.", step=reached),
        [
            lane_chart(lanes[key], land, steps, _title(key, lanes[key], arrivals[key]))
            for key, land in lands.items()
        ],
        "ab/cd",
        Playback(_("Step"), [f"{step:,}" for step in steps.tolist()], autoplay=True, per_second=10),
        facts={"rate": _rate(view, _limits(view))} | _facts(lanes, arrivals),
        progress=None if reached is None else reached / view[ITERATIONS],
    )


def tables(view: View) -> dict[str, pd.DataFrame]:
    rows = [
        {
            _("Scaling"): scaling_name(key),
            _("Learning rate"): run.learning_rate,
            _("Safe rate") if run.problem.classes else _("Largest stable rate"): run.stable_rate,
            _("Steps to within 1%"): _or_nan(steps_to_arrive(run)),
            _("Cost"): nan if run.diverged else run.costs[-1],
            _("Lowest possible"): _or_nan(run.problem.lowest_cost),
        }
        for key, run in last(_races(view)).items()
    ]
    return {_("The race"): pd.DataFrame(rows)}


def _problems(view: View) -> dict[str, Problem]:
    train = view.train
    standard = shared(build_problem, train, "standard")
    return {
        key: shared(rescaled, standard, train, key)
        if train.classes and key != "standard"  # only log loss needs a search
        else shared(build_problem, train, key)
        for key in SCALINGS
    }


def _limits(view: View) -> dict[str, float]:
    return {key: problem.stable_rate for key, problem in _problems(view).items()}


def _rate(view: View, limits: Mapping[str, float]) -> float:
    """By default as fast as every lane can bear, leaving out the hopeless."""
    bearable = min(limit for limit in limits.values() if limit * HOPELESS > limits["standard"])
    wanted = limits["standard"] / 2 if view[OWN_RATES] else 0.95 * bearable
    return view[RATE] or log_ticks(wanted / 2, wanted, FINE)[-1]


def _races(view: View) -> Iterator[Lanes]:
    limits, problems = _limits(view), _problems(view)
    rate = _rate(view, limits)
    rates = {
        key: rate * (limit / limits["standard"] if view[OWN_RATES] else 1) for key, limit in limits.items()
    }
    start = start_of(view, problems["standard"])
    growing = [runs(problems[key], rates[key], view[ITERATIONS], start) for key in SCALINGS]
    lanes: dict[str, Run] = {}
    for latest in zip_longest(*growing):
        lanes = {key: run or lanes[key] for key, run in zip(SCALINGS, latest, strict=True)}
        yield lanes


def _steps_shown(iterations: int, reached: int | None) -> NDArray[np.int64]:
    """The first steps one by one, then ever farther apart."""
    steps = recorded_steps(iterations)
    wanted = np.r_[np.arange(20), np.geomspace(20, max(iterations, 20), FRAMES - 20).round()]
    shown = np.unique(steps[np.minimum(np.searchsorted(steps, wanted), len(steps) - 1)])
    return shown if reached is None else shown[shown <= reached]


def _title(scaling: str, run: Run, arrival: int | None) -> str:
    if run.diverged:
        return _("{scaling}: diverges", scaling=scaling_name(scaling))
    if arrival is None:
        return _("{scaling}: cost {cost}", scaling=scaling_name(scaling), cost=number(run.costs[-1], 3))
    return _("{scaling}: needs {steps:,} steps", scaling=scaling_name(scaling), steps=arrival)


def _verdict(lanes: Lanes, arrivals: Arrivals, own_rates: bool) -> str:
    stable = [key for key, run in lanes.items() if not run.diverged]
    if not stable:
        highest = max(run.stable_rate for run in lanes.values())
        return _("Every run diverges: the highest limit of the four is {limit}.", limit=number(highest, 3))
    best = min(stable, key=lambda key: (_or_nan(arrivals[key], inf), lanes[key].costs[-1]))
    winner, raw, share = lanes[best], lanes["none"], lanes[best].learning_rate / lanes[best].stable_rate
    rate = (
        _("At {share}% of each limit", share=number(100 * share, 2))
        if own_rates
        else _("At rate {rate}", rate=number(winner.learning_rate))
    )
    lead = (
        _(
            "has the lowest cost after {steps:,} steps, {cost}",
            steps=winner.iterations,
            cost=number(winner.costs[-1], 3),
        )
        if arrivals[best] is None
        else _("is first within 1% of the lowest cost, in {steps:,} steps", steps=arrivals[best])
    )
    if best == "none":
        limit = number(lanes["standard"].stable_rate, 3)
        rest = _("standardised, the rate could go up to {limit}", limit=limit)
    elif raw.diverged:
        rest = _("unscaled, descent diverges")
    elif arrivals["none"] is None:
        rest = _("unscaled, the cost is still {cost}", cost=number(raw.costs[-1], 3))
    else:
        rest = _("unscaled, it takes {steps:,}", steps=arrivals["none"])
    return _(
        "{rate}, “{scaling}” {lead}; {rest}.", rate=rate, scaling=scaling_name(best), lead=lead, rest=rest
    )


def _facts(lanes: Lanes, arrivals: Arrivals) -> dict[str, float]:
    return {
        f"{key}_{name}": value
        for key, run in lanes.items()
        for name, value in {
            "steps": _or_nan(arrivals[key]),
            "limit": run.stable_rate,
            "rate": run.learning_rate,
            "cost": run.costs[-1],
            "lowest": _or_nan(run.problem.lowest_cost),
            "diverged": float(run.diverged),
        }.items()
    }


def _or_nan(value: float | None, otherwise: float = nan) -> float:
    return otherwise if value is None else value


RACE = Panel("race", N_("Descent race"), controls, draw, tables)
