"""Pin a run and change a setting; and every learning rate at a glance."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import numpy as np

from explorer.charts.comparing import Entrant, costs_chart, paths_chart, sweep_chart
from explorer.charts.theme import ACCENT, INK
from explorer.learning.descent.comparing import RateSweep, arrival, clock, exact_sweep, final_cost, on_clock
from explorer.learning.descent.optimisers import OPTIMISERS
from explorer.learning.descent.results import Run
from explorer.learning.steps import paced
from explorer.panels.controls import Control, button, choice
from explorer.panels.descent.running import (
    iterations_slider,
    landscape_of,
    problem_of,
    rate_of,
    rate_slider,
    runs,
    share_done,
    start_of,
)
from explorer.panels.panel import Panel, State
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.settings import Setting
from explorer.settings.descent import ITERATIONS, RATE
from explorer.settings.general import SCALING
from explorer.settings.inside import OPTIMISER, PINNED
from explorer.tables.preparation import SCALINGS
from explorer.text import N_, _, number

KEPT: tuple[Setting[Any], ...] = (RATE, ITERATIONS, SCALING, OPTIMISER)  # by a pin
LOOPED_RATES = 20


def controls(view: View) -> list[Control]:
    problem = problem_of(view)
    rate = rate_of(view, problem)
    pin = {setting.key: text for setting in KEPT if (text := setting.text(view[setting]))}
    return [
        rate_slider(problem, rate),
        iterations_slider(view),
        choice(SCALING, view[SCALING]),
        choice(OPTIMISER, view[OPTIMISER]),
        button(_("Pin this run"), {PINNED: pin | {RATE.key: RATE.text(rate)}}),
        *([button(_("Unpin"), {PINNED: None})] if _pinned(view) else []),
    ]


def draw(view: View) -> Iterator[State]:
    problem, pinned = problem_of(view), _pinned(view)
    land = landscape_of(problem)
    latest: list[Any] = []
    for news in zip_longest(_sweeps(view), _runs(view), *([_runs(pinned)] if pinned else [])):
        latest = [each or latest[at] for at, each in enumerate(news)]
        sweep, run, *before = latest
        entrants = [Entrant("current", _("This run"), _thinned(run), ACCENT)]
        entrants += [
            Entrant("pinned", _("Pinned run"), _thinned(each), INK, "dash", "square-open") for each in before
        ]
        good = sweep.good if len(sweep.good) else [np.nan]
        facts = {"rate": run.learning_rate, "cost": final_cost(run), "limit": run.stable_rate}
        facts |= {
            "good_from": good[0],
            "good_to": good[-1],
            "diverges_from": next(iter(sweep.diverging), np.nan),
        }
        facts["arrival"] = arrival(run, False)
        readouts = {_("Steps to within 5%"): number(facts["arrival"])}
        caption = _("Pin this run, then change a setting to see both.")
        if pinned:
            facts |= {"pinned_rate": before[0].learning_rate, "pinned_cost": final_cost(before[0])}
            facts["pinned_arrival"] = arrival(before[0], False)
            readouts[_("Pinned run")] = number(facts["pinned_arrival"])
            caption = _("Pinned: {run}", run=_describe(pinned, before[0]))
        shares = [*map(share_done, latest[1:]), float(np.mean(~np.isnan(sweep.costs)))]
        yield State(
            f"{_describe(view, run)} {caption}",
            [costs_chart(entrants, ITERATIONS.high), paths_chart(entrants, land), sweep_chart(sweep, run)],
            "ab/cc",
            readouts=readouts,
            facts=facts,
            progress=min((share for share in shares if share is not None and share < 1), default=None),
        )


def _describe(view: View, run: Run) -> str:
    if run.diverged:
        sentence = _("{optimiser} at rate {rate} (scaling: {scaling}) diverges.")
    else:
        sentence = _("{optimiser} at rate {rate} (scaling: {scaling}) costs {cost} after {steps} steps.")
    return sentence.format(
        optimiser=_(OPTIMISERS[run.optimiser].title),
        rate=number(run.learning_rate),
        scaling=_(SCALINGS[view[SCALING]][0]),
        cost=number(run.costs[-1]),
        steps=number(run.steps[-1]),
    )


def _pinned(view: View) -> View | None:
    """The view as it was when pinned."""
    if view[PINNED] is None:
        return None
    then = View(view.query | {setting.key: view[PINNED].get(setting.key, "") for setting in KEPT}, view.shelf)
    if then.rejected:
        view.reject(PINNED)
    return None if then.rejected else then


def _runs(view: View, rate: float | None = None) -> Iterator[Run]:
    problem = problem_of(view)
    start, rate = start_of(view, problem), rate or rate_of(view, problem)
    return runs(problem, rate, view[ITERATIONS], start, optimiser=view[OPTIMISER])


def _thinned(run: Run) -> Run:
    return on_clock(run, clock(run.steps[-1], 200))


def _sweeps(view: View) -> Iterator[RateSweep]:
    """Over the rate slider's own track."""
    problem = problem_of(view)
    rates = [float(text) for text in rate_slider(problem, problem.stable_rate).values]
    if view[OPTIMISER] == "batch" and not problem.classes:
        yield shared(exact_sweep, problem, rates, view[ITERATIONS], start_of(view, problem))
        return
    spread, costs = np.geomspace(rates[0], rates[-1], LOOPED_RATES), np.full(LOOPED_RATES, np.nan)

    def work() -> Iterator[None]:
        for at, rate in enumerate(spread.tolist()):
            for run in _runs(view, rate):
                costs[at] = final_cost(run) if run.done else np.nan
                yield

    yield from paced(work(), lambda: RateSweep(spread, costs.copy(), problem.lowest_cost))


COMPARE = Panel("compare", N_("Compare"), controls, draw)
