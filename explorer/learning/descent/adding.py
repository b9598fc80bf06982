"""The best linear model on the first feature, the first two, and so on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from explorer.learning.descent.byhand import line_features
from explorer.learning.descent.problem import build_problem
from explorer.learning.descent.results import Solution
from explorer.tables.dataset import Dataset

CLASS_PENALTY = 0.5  # scikit-learn's alpha = 1. With none, separable classes have no best weights


@dataclass(frozen=True)
class Addition:
    feature: str  # the last one added
    cost: float  # on the training rows
    weight: float  # of the first feature, in its own units
    parameter: str  # that weight's name


def adding_order(train: Dataset, most: int) -> list[str]:
    """Numbers from the most correlated with the target, and then the rest."""
    return list(dict.fromkeys([*line_features(train), *train.features]))[:most]


def best_on(train: Dataset, features: Sequence[str]) -> Solution:
    problem = build_problem(train.select(features), alpha=CLASS_PENALTY if train.classes else 0.0)
    return Solution(problem, problem.anchor)


def addition(best: Solution, features: Sequence[str]) -> Addition:
    problem, steps = best.problem, best.problem.preparation
    term = [steps.columns[source].name for source in steps.sources].index(features[0])
    cost = problem.errors(best.theta[None], problem.design, problem.y)[0]
    weight = best.original_theta[term * problem.outputs]
    name = steps.names[term] + (f" → {problem.classes[0]}" if problem.outputs > 1 else "")
    return Addition(features[-1], float(cost), float(weight), name)


def addition_steps(train: Dataset, features: Sequence[str]) -> Iterator[tuple[Addition, ...]]:
    found: tuple[Addition, ...] = ()
    for count in range(1, len(features) + 1):
        yield (found := (*found, addition(best_on(train, features[:count]), features[:count])))
