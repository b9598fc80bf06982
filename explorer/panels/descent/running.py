"""The descent run that a view's settings describe, and its controls."""

from collections.abc import Iterator
from typing import Any

from explorer.charts.descent import counter
from explorer.charts.player import Playback
from explorer.learning.descent.landscape import Landscape, landscape, usual_pair
from explorer.learning.descent.problem import Problem, build_problem
from explorer.learning.descent.results import Run
from explorer.learning.descent.running import descent_steps, recorded_steps
from explorer.learning.steps import last
from explorer.panels.controls import COARSE, FINE, Control, button, choice, log_ticks, slider, whole_log_ticks
from explorer.panels.sharing import progress, shared
from explorer.panels.view import View
from explorer.settings.descent import ITERATIONS, RATE, START
from explorer.settings.general import SCALING
from explorer.text import _, number

_ITERATION_TICKS = whole_log_ticks(ITERATIONS.low, ITERATIONS.high)
_RECORDED = frozenset(recorded_steps(ITERATIONS.high).tolist())


def problem_of(view: View) -> Problem:
    return shared(build_problem, view.train, view[SCALING])


def landscape_of(problem: Problem) -> Landscape:
    """Ask for it before a run, which takes whatever time is left until the first picture is due."""
    return shared(landscape, problem, usual_pair(problem))


def rate_of(view: View, problem: Problem) -> float:
    """By default slow enough for a smooth path. Log loss flattens as it falls, and can take more."""
    wanted = problem.stable_rate / (4 if problem.classes else 30)
    return view[RATE] or log_ticks(wanted / 2, wanted)[-1]


def start_of(view: View, problem: Problem) -> list[float] | None:
    start = view[START]
    if start is not None and (len(start) != problem.size or max(map(abs, start)) >= 1e30):
        view.reject(START)
    return view[START]


def runs(problem: Problem, rate: float, iterations: int, start: Any = None, **options: Any) -> Iterator[Run]:
    """Growing runs, the last of them done. Every length of a looped run is cut from one long one."""
    if not problem.classes and options.get("optimiser", "batch") == "batch":  # quicker than looking it up
        yield from descent_steps(problem, rate, iterations, start, **options)
        return
    length = ITERATIONS.high if iterations in _RECORDED else iterations
    for run in progress(descent_steps, problem, rate, length, start, **options):
        yield (cut := run.until(iterations))
        if cut.done:
            return


def current_runs(view: View) -> Iterator[Run]:
    problem = problem_of(view)
    return runs(problem, rate_of(view, problem), view[ITERATIONS], start_of(view, problem))


def current_run(view: View) -> Run:
    return last(current_runs(view))


def share_done(run: Run) -> float | None:
    return None if run.done else int(run.steps[-1]) / run.iterations


def playback(run: Run, autoplay: bool = True) -> Playback:
    return Playback(_("Step"), counter(run), autoplay, per_second=min(10, max(2, len(run.frames) / 5)))


def rate_slider(problem: Problem, rate: float) -> Control:
    limit = problem.stable_rate
    low, high = min(1e-5, limit / 1000), limit * (100 if problem.classes else 3)
    # The zigzag lives in the last few per cent below the limit.
    near = [float(f"{limit * share:.3g}") for share in (0.95, 0.99, 1.02)]
    ticks = sorted({float(f"{low:.2g}"), *near, *log_ticks(low, high, FINE if high / low < 1e6 else COARSE)})
    label = _("Safe up to {limit}") if problem.classes else _("Stable limit {limit}")
    return slider(RATE, rate, ticks, typed=True, mark=(limit, label.format(limit=number(limit, 3))))


def iterations_slider(view: View) -> Control:
    return slider(ITERATIONS, view[ITERATIONS], _ITERATION_TICKS, typed=True)


def run_controls(view: View) -> list[Control]:
    problem = problem_of(view)
    return [
        rate_slider(problem, rate_of(view, problem)),
        iterations_slider(view),
        choice(SCALING, view[SCALING]),
        *([button(_("Start from zero"), {START: None})] if start_of(view, problem) else []),
    ]
