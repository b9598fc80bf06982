"""Questions about a run: where it moves, and how long it takes."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

from explorer.learning.descent.results import Run

SINGLE_STEPS = 20


def playback_frames(run: Run, most: int = 110) -> NDArray[np.intp]:
    """Places among the recorded steps: the first steps one by one, then closest where the parameters move most."""
    if len(run.steps) <= most:
        return np.arange(len(run.steps))
    reach = np.abs(run.path - run.path[0]).max(axis=0)
    moves = np.abs(np.diff(run.path[SINGLE_STEPS:], axis=0)) / (reach + 1e-3 * reach.max() + 1e-300)
    travel = np.r_[0, np.cumsum(moves.max(axis=1))]
    age = np.log(run.steps[SINGLE_STEPS:] / SINGLE_STEPS)
    # A run that has all but arrived by then gets a short tail; a diverged one is soon off the chart.
    pace = 0.25 * age / age[-1] + (0 if run.diverged else travel / max(travel[-1], 1))
    count = 2 + int((most - SINGLE_STEPS - 2) * pace[-1] / 1.25)
    later = np.searchsorted(pace, np.linspace(0, pace[-1], count)[:-1])
    return np.unique(np.r_[np.arange(SINGLE_STEPS), SINGLE_STEPS + later, len(run.steps) - 1])


def steps_to_arrive(run: Run, within: float = 0.01) -> int | None:
    """The first step within this share of the lowest cost. The closed form sees past the run's end."""
    problem = run.problem
    if run.diverged or run.destination is None:
        return None
    # A perfect fit has a lowest cost of zero, which no run comes within a share of.
    goal = max(problem.costs(run.destination[None])[0] * (1 + within), 1e-12 * run.costs[0])
    if not run.exact:
        return int(run.steps[np.argmax(run.costs <= goal)]) if run.costs.min() <= goal else None

    def arrived(step: int) -> bool:
        return bool(problem.costs(problem.bowl.path(run.path[0], run.learning_rate, [step]))[0] <= goal)

    doublings = 2 ** np.arange(60)
    there = problem.costs(problem.bowl.path(run.path[0], run.learning_rate, doublings)) <= goal
    if not there.any():
        return None
    high = int(doublings[there.argmax()])
    return bisect_left(range(high), True, high // 2, key=arrived)
