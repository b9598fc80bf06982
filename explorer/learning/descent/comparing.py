"""Runs side by side: on one clock, or at many learning rates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from explorer.learning.descent.problem import Problem
from explorer.learning.descent.results import Run
from explorer.tables.columns import Floats

GOOD = 1.05  # times the lowest cost


def clock(last: int, frames: int = 100) -> NDArray[np.int64]:
    """Zero, and then whole numbers evenly spread on a logarithmic axis."""
    return np.unique(np.r_[0, np.geomspace(1, max(last, 1), frames).round()]).astype(np.int64)


def elapsed(run: Run, by_rows: bool) -> NDArray[np.int64]:
    return run.rows_seen if by_rows else run.steps


def on_clock(run: Run, times: NDArray[np.int64], by_rows: bool = False) -> Run:
    """The run with a record for each of these times: its last step by then."""
    at = np.searchsorted(elapsed(run, by_rows), times, side="right") - 1
    return replace(run, steps=run.steps[at], costs=run.costs[at], path=run.path[at])


def arrival(run: Run, by_rows: bool) -> float:
    """When the cost is first good; NaN if it never is."""
    lowest = run.problem.lowest_cost
    if lowest is None or run.diverged:
        return np.nan
    there = run.costs <= max(GOOD * lowest, 1e-12 * run.costs[0])
    return float(elapsed(run, by_rows)[there.argmax()]) if there.any() else np.nan


@dataclass(frozen=True, eq=False)
class RateSweep:
    rates: Floats
    costs: Floats  # at the last step: infinite where the run diverged, NaN until known
    lowest: float | None  # possible

    @property
    def good(self) -> Floats:
        """The rates that end near the lowest cost, or where there is none near the best of them."""
        ended = self.costs[np.isfinite(self.costs)]
        if not len(ended):
            return ended
        lowest = ended.min() if self.lowest is None else self.lowest
        return self.rates[self.costs <= max(GOOD * lowest, 1e-12 * ended[0])]

    @property
    def slow_below(self) -> float:
        """The first good rate; if none is good, the best."""
        best = self.rates[np.nan_to_num(self.costs, nan=np.inf, posinf=np.inf).argmin()]
        return float(self.good.min(initial=best))

    @property
    def diverging(self) -> Floats:
        return self.rates[np.isinf(self.costs)]


def final_cost(run: Run) -> float:
    return np.inf if run.diverged else float(run.costs[-1])


def exact_sweep(
    problem: Problem, rates: Sequence[float], iterations: int, start: Sequence[float] | None
) -> RateSweep:
    """Batch descent on squared error, from the closed form."""
    theta = np.zeros(problem.size) if start is None else np.array(start, dtype=float)
    costs = [
        np.inf
        if rate > problem.stable_rate
        else problem.costs(problem.bowl.path(theta, rate, [iterations]))[0]
        for rate in rates
    ]
    return RateSweep(np.array(rates), np.array(costs), problem.lowest_cost)
