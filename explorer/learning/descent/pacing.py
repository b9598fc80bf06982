"""Questions about a run: where it moves, and how long it takes."""

from bisect import bisect_left

import numpy as np
from numpy.typing import NDArray

lazy from explorer.learning.descent.results import Run  # which imports this module

SINGLE_STEPS = 20
OFF_THE_CHART = 20  # times the first cost: playback of a diverging run ends there


def playback_frames(run: Run, most: int = 110) -> NDArray[np.intp]:
    """Places among the recorded steps: the first steps one by one, then closest where the parameters move
    most."""
    count = len(run.steps)
    if run.diverged and (beyond := run.costs > OFF_THE_CHART * run.costs[0]).any():
        count = min(count, max(int(beyond.argmax()) + 1, 4))
    if count <= most:
        return np.arange(count)
    path, steps = run.path[:count], run.steps[SINGLE_STEPS:count]
    reach = np.abs(path - path[0]).max(axis=0)
    moves = np.abs(np.diff(path[SINGLE_STEPS:], axis=0)) / (reach + 1e-3 * reach.max() + 1e-300)
    travel, age = np.r_[0, np.cumsum(moves.max(axis=1))], np.log(steps / SINGLE_STEPS)
    pace = 0.25 * age / age[-1] + travel / max(
        travel[-1], 1
    )  # a run that has all but arrived gets a short tail
    marks = np.linspace(0, pace[-1], 2 + int((most - SINGLE_STEPS - 2) * pace[-1] / 1.25))
    return np.unique(
        np.r_[np.arange(SINGLE_STEPS), SINGLE_STEPS + np.searchsorted(pace, marks[:-1]), count - 1]
    )


def steps_to_arrive(run: Run, within: float = 0.01) -> int | None:
    """The first step within this share of the lowest cost. The closed form sees past the run's end."""
    problem = run.problem
    if run.diverged or problem.lowest_cost is None:
        return None
    # A perfect fit has a lowest cost of zero, which no run comes within a share of.
    goal = max(problem.lowest_cost * (1 + within), 1e-12 * run.costs[0])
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
