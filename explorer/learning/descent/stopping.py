"""Early stopping: descent on half the training rows, watched on the other half."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np

from explorer.errors import ExplorerError
from explorer.learning.descent.comparing import clock, on_clock
from explorer.learning.descent.problem import Problem, build_problem, largest_degree
from explorer.learning.descent.results import Run
from explorer.learning.descent.running import descent_steps
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.text import _

MOST_ROWS = 300  # in each half: with many more, no polynomial within the limit on terms would overfit
EXACT_STEPS, LOOPED_STEPS = 100_000, 10_000
TERMS_PER_ROW = 1.6  # more terms than rows, so that the model can learn the noise


@dataclass(frozen=True, eq=False)
class Halves:
    fitted: Dataset
    validation: Dataset
    linear: Problem

    @property
    def most_degree(self) -> int:
        return largest_degree(len(self.fitted), len(self.linear.terms))

    @property
    def usual_degree(self) -> int:
        width, most = len(self.linear.terms), TERMS_PER_ROW * len(self.fitted)
        degrees = range(1, self.most_degree + 1)
        return max(degree for degree in degrees if degree <= 2 or comb(width + degree, degree) <= most)


@dataclass(frozen=True, eq=False)
class Watched:
    """The costs are at the run's steps, and leave out the penalty."""

    run: Run
    train: Floats
    validation: Floats

    @property
    def best(self) -> int:
        return int(self.validation.argmin())

    @property
    def done(self) -> bool:
        return self.run.done


def halves(train: Dataset, seed: int) -> Halves:
    try:
        fitted, validation = (half.take(slice(MOST_ROWS)) for half in train.split(0.5, seed))
    except ExplorerError:
        raise ExplorerError(
            _("Half the training rows are held out here, so it needs at least two of them, or two per class.")
        ) from None
    return Halves(fitted, validation, build_problem(fitted))


def watched_steps(rows: Halves, degree: int, alpha: float) -> Iterator[Watched]:
    """Batch descent at half the stable rate, thinned to a playback's frames and the best step of all."""
    problem = build_problem(rows.fitted, "standard", alpha, degree)
    held, errors = problem.rows(rows.validation), np.empty(0)
    for run in descent_steps(problem, None, LOOPED_STEPS if problem.classes else EXACT_STEPS):
        if len(run.path) > len(errors):
            errors = np.r_[errors, problem.errors(run.path[len(errors) :], held, rows.validation.y)]
        shown = on_clock(run, np.union1d(clock(run.steps[-1], 70), run.steps[errors.argmin()]))
        train = problem.errors(shown.path, problem.design, problem.y)
        yield Watched(shown, train, errors[np.searchsorted(run.steps, shown.steps)])
