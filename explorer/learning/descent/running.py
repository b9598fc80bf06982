"""Gradient descent, and the exact solution that it heads for."""

from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.errors import ExplorerError, require_choice, require_real, require_seed, require_whole
from explorer.learning.descent.optimisers import OPTIMISERS, Gradient
from explorer.learning.descent.problem import Problem, problem_for
from explorer.learning.descent.results import Run, Solution
from explorer.learning.steps import allowed, last
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.text import _

MOST_ITERATIONS, USUAL_ITERATIONS = 1_000_000, 1_000
USUAL_BATCH, USUAL_MOMENTUM = 16, 0.9
OVERFLOW = 1e150
STEP_SECONDS = 0.04


def descend(
    train: Dataset,
    learning_rate: float | None = None,
    iterations: int = USUAL_ITERATIONS,
    scaling: str = "standard",
    start: Sequence[float] | None = None,
    *,
    optimiser: str = "batch",
    alpha: float = 0.0,
    degree: int = 1,
    batch_size: int = USUAL_BATCH,
    momentum: float = USUAL_MOMENTUM,
    seed: int = 0,
) -> Run:
    """Linear regression, or logistic or softmax regression for classes.

    `start` is the weights, then the bias.
    """
    problem = problem_for(train, scaling, alpha, degree)
    return last(
        descent_steps(problem, learning_rate, iterations, start, optimiser, batch_size, momentum, seed)
    )


def least_squares(
    train: Dataset, scaling: str = "standard", *, alpha: float = 0.0, degree: int = 1
) -> Solution:
    """The lowest point of descent's cost. For classes that cost is log loss."""
    problem = problem_for(train, scaling, alpha, degree)
    if problem.optimum is None:
        raise ExplorerError(
            _(
                "A flat boundary separates these classes, so no weights are best. Set a "
                "penalty (alpha) above 0."
            )
        )
    return Solution(problem, problem.optimum)


def descent_steps(
    problem: Problem,
    rate: float | None = None,
    iterations: int = USUAL_ITERATIONS,
    start: Any = None,
    optimiser: str = "batch",
    batch_size: int = USUAL_BATCH,
    momentum: float = USUAL_MOMENTUM,
    seed: int = 0,
) -> Iterator[Run]:
    """The run so far, every few frames of a screen. The closed form needs only one."""
    require_choice(_("The optimiser"), optimiser, OPTIMISERS)
    require_whole("iterations", iterations, 1, MOST_ITERATIONS)
    require_whole("batch_size", batch_size, 1, 10**9)
    require_real("momentum", momentum, 0, 0.9999)
    require_seed(seed)
    rate = usual_rate(problem, optimiser, batch_size) if rate is None else rate
    require_real("learning_rate", rate, 1e-100, 1e100)
    start, steps = _start(problem, start), recorded_steps(iterations)
    rows = _rows_per_step(problem, optimiser, batch_size)

    def run(path: Floats, costs: Floats) -> Run:
        sane = costs < OVERFLOW
        kept = len(costs) if sane.all() else max(1, int(sane.argmin()))
        done = kept < len(costs) or kept == len(steps)
        return Run(
            problem,
            path[kept - 1],
            steps[:kept],
            costs[:kept],
            path[:kept],
            rate,
            iterations,
            optimiser,
            rows,
            done,
        )

    if optimiser == "batch" and not problem.classes:
        path = problem.bowl.path(start, rate, steps)
        yield run(path, problem.costs(path))
        return
    walk = OPTIMISERS[optimiser].steps(start, _gradient(problem, rows, seed), rate, momentum)
    path, costs, filled, costed = np.empty((len(steps), problem.size)), np.empty(len(steps)), 1, 0
    path[0], gaps = start, np.diff(steps)
    # Costs are worked out afterwards, many at once; each takes at most as long as a step on all the rows.
    most = max(2, 4_000_000 // (len(problem.y) * problem.outputs)) if problem.classes else len(steps)
    while True:
        deadline, end = perf_counter() + allowed(STEP_SECONDS), min(len(steps), filled + most)
        if filled <= USUAL_ITERATIONS:  # a longer run is often wanted only this far
            end = min(end, USUAL_ITERATIONS + 1)
        with np.errstate(all="ignore"):
            while filled < end and perf_counter() < deadline:
                for _step in range(gaps[filled - 1]):
                    theta = next(walk)
                path[filled], filled = theta, filled + 1
        if filled > costed:
            costs[costed:filled], costed = problem.costs(path[costed:filled]), filled
        yield (latest := run(path[:filled], costs[:filled]))
        if latest.done:
            return


def recorded_steps(iterations: int) -> NDArray[np.int64]:
    """Every step to 1,000; after that, those with three significant digits; and the last."""
    decades = [
        np.arange(10**power, min(iterations, 10 ** (power + 1)), 10 ** (power - 2)) for power in (3, 4, 5)
    ]
    return np.concatenate([np.arange(min(iterations, 1000)), *decades, [iterations]])


def usual_rate(problem: Problem, optimiser: str = "batch", batch_size: int = USUAL_BATCH) -> float:
    """Half the stable rate; less where a step sees few rows, since one far-out row could throw it."""
    if OPTIMISERS[optimiser].adaptive:
        return float(np.abs(problem.anchor).max() / 100) or 0.01
    rows = _rows_per_step(problem, optimiser, batch_size)
    if rows == len(problem.y):
        return problem.stable_rate / 2
    steepest_row = problem.loss.curvature / 2 * (problem.design**2).sum(axis=1).max()
    return float(0.1 / (1 / problem.stable_rate + steepest_row / rows))


def _rows_per_step(problem: Problem, optimiser: str, batch_size: int) -> int:
    rows = OPTIMISERS[optimiser].rows
    return min(rows(batch_size), len(problem.y)) if rows else len(problem.y)


def _gradient(problem: Problem, rows: int, seed: int) -> Gradient:
    if rows < len(problem.y):
        batches = _batches(len(problem.y), rows, seed)
        return lambda theta: problem.gradient(theta, next(batches))
    if problem.classes:
        return problem.gradient
    curvature, pull = 2 * problem.bowl.a.T @ problem.bowl.a, 2 * problem.bowl.a.T @ problem.bowl.b
    return lambda theta: curvature @ theta - pull


def _batches(rows: int, size: int, seed: int) -> Iterator[Any]:
    """Every row once, in a fresh order each pass."""
    random = np.random.default_rng(seed)
    while True:
        order = random.permutation(rows)
        if size == 1:  # a slice copies nothing
            yield from (slice(row, row + 1) for row in order.tolist())
        else:
            yield from (order[at : at + size] for at in range(0, rows, size))


def _start(problem: Problem, start: Any) -> Floats:
    try:
        theta = np.zeros(problem.size) if start is None else np.array(start, dtype=float).ravel()
    except TypeError, ValueError:
        theta = np.empty(0)
    if len(theta) != problem.size or not (np.abs(theta) < 1e30).all():
        raise ExplorerError(
            _(
                "The start needs {count} numbers: a weight for each encoded column, then the bias.",
                count=problem.size,
            )
        )
    return theta
