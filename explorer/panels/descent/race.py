"""Optimisers from one start, on one clock."""

from collections.abc import Iterator
from itertools import zip_longest

import numpy as np

from explorer.charts.comparing import Entrant, costs_chart, paths_chart
from explorer.charts.player import Playback
from explorer.charts.sheet import Sheet
from explorer.charts.theme import DASHES, SERIES, SYMBOLS
from explorer.learning.descent.comparing import arrival, clock, elapsed, final_cost, on_clock
from explorer.learning.descent.optimisers import OPTIMISERS
from explorer.learning.descent.problem import Problem
from explorer.learning.descent.results import Run
from explorer.learning.descent.running import USUAL_ITERATIONS, usual_rate
from explorer.panels.controls import Control, choice, several, slider
from explorer.panels.descent.running import landscape_of, problem_of, rate_of, rate_slider, runs, start_of
from explorer.panels.panel import Panel, State
from explorer.panels.view import View
from explorer.settings.descent import RATE
from explorer.settings.general import SCALING
from explorer.settings.inside import BATCH_SIZE, RACE_BY, RACE_SEED, RACERS
from explorer.text import N_, _, number

STEPS = USUAL_ITERATIONS


def controls(view: View) -> list[Control]:
    problem, racers = problem_of(view), view[RACERS]
    found = [
        several(RACERS, view),
        choice(RACE_BY, view[RACE_BY]),
        rate_slider(problem, rate_of(view, problem)),
        choice(SCALING, view[SCALING]),
    ]
    if "minibatch" in racers:
        found.append(slider(BATCH_SIZE, view[BATCH_SIZE], [2**power for power in range(1, 9)]))
    if any(OPTIMISERS[name].rows for name in racers):
        found.append(slider(RACE_SEED, view[RACE_SEED], range(10)))
    return found


def draw(view: View) -> Iterator[State]:
    problem, by_rows = problem_of(view), view[RACE_BY] == "rows"
    land = landscape_of(problem)
    field: list[Run] = []
    for latest in zip_longest(*(_runs(view, problem, name) for name in view[RACERS])):
        field = [run or field[at] for at, run in enumerate(latest)]
        times = clock(max(elapsed(run, by_rows)[-1] for run in field), 120)
        entrants = [_entrant(on_clock(run, times, by_rows)) for run in field]
        facts = {"rate": rate_of(view, problem), "lowest": problem.lowest_cost or np.nan}
        for run in field:
            figures = {"steps": arrival(run, False), "rows": arrival(run, True), "cost": final_cost(run)}
            facts |= {f"{run.optimiser}_{name}": value for name, value in figures.items()}
        winner = min(
            field, key=lambda run: (np.nan_to_num(arrival(run, by_rows), nan=np.inf), final_cost(run))
        )
        done = all(run.done for run in field)
        yield State(
            _verdict(winner, by_rows) if done else _("The race is being run…"),
            [
                costs_chart(entrants, STEPS * (len(problem.y) if by_rows else 1), by_rows),
                paths_chart(entrants, land),
                _results(field),
            ],
            "ab/ab/cc" if len(field) <= 4 else "ab/ab/ab/cc/cc",
            Playback(_("Rows") if by_rows else _("Step"), list(map(number, times)), autoplay=True),
            facts=facts | {"winner": _title(winner)},
            progress=None if done else min(int(run.steps[-1]) for run in field if not run.done) / STEPS,
        )


def _runs(view: View, problem: Problem, name: str) -> Iterator[Run]:
    rate, optimiser = rate_of(view, problem), OPTIMISERS[name]
    if optimiser.adaptive:  # its rate is a distance, so it moves with the slider from a default of its own
        usual = rate_of(view.but({RATE: None}), problem)
        rate = float(f"{np.clip(2 * usual_rate(problem, name) * rate / usual, RATE.low, RATE.high):.2g}")
    shuffling = {"batch_size": view[BATCH_SIZE], "seed": view[RACE_SEED]} if optimiser.rows else {}
    return runs(problem, rate, STEPS, start_of(view, problem), optimiser=name, **shuffling)


def _title(run: Run) -> str:
    return _(OPTIMISERS[run.optimiser].title)


def _entrant(run: Run) -> Entrant:
    at = list(OPTIMISERS).index(run.optimiser)
    colour, dash, symbol = (each[at % len(each)] for each in (SERIES, DASHES, SYMBOLS))
    return Entrant(run.optimiser, _title(run), run, colour, dash, symbol, 2.5 + 2 * (at // len(DASHES)))


def _results(field: list[Run]) -> Sheet:
    header = [
        _("Optimiser"),
        _("Learning rate"),
        _("Rows per step"),
        _("Steps to arrive"),
        _("Rows to arrive"),
        _("Final cost"),
    ]
    rows = [
        [
            _title(run),
            *map(number, (run.learning_rate, run.rows_per_step, arrival(run, False), arrival(run, True))),
            _("Diverges") if run.diverged else number(run.costs[-1]),
        ]
        for run in field
    ]
    note = _("To arrive is to come within 5% of the lowest cost")
    if any(OPTIMISERS[run.optimiser].adaptive for run in field):
        note += " · " + _("Adam's rate is a distance, so it has its own scale")
    return Sheet(_("After {steps:,} steps each", steps=STEPS), header, rows, note)


def _verdict(winner: Run, by_rows: bool) -> str:
    time = arrival(winner, by_rows)
    if winner.diverged:
        sentence = _("Every racer diverges. Lower the learning rate.")
    elif np.isnan(time):
        sentence = _("No racer arrives in {steps} steps. {name} ends lowest, at a cost of {cost}.")
    elif by_rows:
        sentence = _("By rows seen, {name} is first within 5% of the lowest cost, after {time} rows.")
    else:
        sentence = _("By steps, {name} is first within 5% of the lowest cost, at step {time}.")
    return sentence.format(
        name=_title(winner), time=number(time), steps=number(STEPS), cost=number(winner.costs[-1])
    )


RACE = Panel("race", N_("Race"), controls, draw)
