"""With no penalty, scaling changes the weights but not the best model. So that is searched for once."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from explorer.learning.descent.problem import Problem, build_problem
from explorer.learning.descent.results import Solution
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset


@dataclass(frozen=True, eq=False)
class Rescaled(Problem):
    like: Problem

    @cached_property
    def optimum(self) -> Floats | None:
        return None if self.like.optimum is None else self.anchor

    @cached_property
    def anchor(self) -> Floats:
        raw, steps = (
            Solution(self.like, self.like.anchor).original_theta.reshape(-1, self.outputs),
            self.preparation,
        )
        return np.vstack([raw[:-1] * steps.spread[:, None], raw[-1] + steps.centre @ raw[:-1]]).ravel()


def rescaled(like: Problem, train: Dataset, scaling: str) -> Problem:
    """`like` is the same rows' problem under another scaling, with no penalty or polynomial terms."""
    problem = build_problem(train, scaling)
    return Rescaled(**{field.name: getattr(problem, field.name) for field in fields(problem)}, like=like)
