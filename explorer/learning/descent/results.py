"""A fitted linear model, and the run of steps that led to one."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import softmax

from explorer.errors import ExplorerError
from explorer.learning.descent.pacing import playback_frames
from explorer.learning.descent.problem import Problem
from explorer.learning.folds import require_dataset
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.tables.display import Displayed
from explorer.text import _, number


@dataclass(frozen=True, eq=False, repr=False)
class Solution(Displayed):
    problem: Problem
    theta: Floats

    @property
    def weights(self) -> Any:
        """In scaled units: a Series by encoded column, or for many classes a DataFrame with a column each."""
        return self._weights(self.theta)

    @property
    def bias(self) -> Any:
        return self._bias(self.theta)

    @property
    def original_theta(self) -> Floats:
        """The same model in the table's own units. Polynomial terms have none, and stay as they are."""
        if self.problem.expansion is not None:
            return self.theta
        steps, table = self.problem.preparation, self.theta.reshape(-1, self.problem.outputs)
        weights = table[:-1] / steps.spread[:, None]
        return np.vstack([weights, table[-1] - steps.centre @ weights]).ravel()

    @property
    def original_weights(self) -> Any:
        return self._weights(self.original_theta)

    @property
    def original_bias(self) -> Any:
        return self._bias(self.original_theta)

    def predict(self, rows: pd.DataFrame | Dataset) -> NDArray[Any]:
        """Numbers, or the user's own class labels."""
        predicted, classes = (
            self.problem.predict(self.usable_theta(), self.problem.rows(rows)),
            self.problem.classes,
        )
        return pd.Index(classes).to_numpy()[predicted] if classes else predicted

    def probabilities(self, rows: pd.DataFrame | Dataset) -> Floats:
        """A column for each class."""
        if not self.problem.classes:
            raise ExplorerError(_("Only a model of classes gives probabilities."))
        scores = self.problem.scores(self.usable_theta(), self.problem.rows(rows))
        return softmax(scores if self.problem.outputs > 1 else np.column_stack([0 * scores, scores]), axis=1)

    def predictions(self, data: Dataset) -> pd.DataFrame:
        require_dataset(data)
        if (data.target, bool(data.classes)) != (self.problem.target, bool(self.problem.classes)):
            raise ExplorerError(
                _("These rows need the model's own target, “{column}”.", column=self.problem.target)
            )
        return data.predictions(self.predict(data))

    def usable_theta(self) -> Floats:
        return self.theta

    def _weights(self, theta: Floats) -> Any:
        if self.problem.outputs == 1:
            return pd.Series(theta[:-1], self.problem.terms, name="weight")
        return pd.DataFrame(
            theta.reshape(-1, self.problem.outputs)[:-1], self.problem.terms, self.problem.classes
        )

    def _bias(self, theta: Floats) -> Any:
        outputs = self.problem.outputs
        return (
            float(theta[-1])
            if outputs == 1
            else pd.Series(theta[-outputs:], self.problem.classes, name="bias")
        )

    def _display(self) -> tuple[str, pd.DataFrame]:
        names = list(map(self.problem.name, range(self.problem.size)))
        table = pd.DataFrame({"scaled": self.theta, "original units": self.original_theta}, names)
        return _("Cost {cost}", cost=number(self.problem.costs(self.theta[None])[0])), table


@dataclass(frozen=True, eq=False, repr=False)
class Run(Solution):
    """`theta` is the last row of `path`. A run that overflows is recorded up to there."""

    steps: NDArray[np.int64]
    costs: Floats
    path: Floats
    learning_rate: float
    iterations: int
    optimiser: str
    rows_per_step: int
    done: bool = True

    @property
    def stable_rate(self) -> float:
        return self.problem.stable_rate

    @property
    def exact(self) -> bool:
        """Whether the closed form applies."""
        return self.optimiser == "batch" and not self.problem.classes

    @property
    def diverged(self) -> bool:
        if self.exact:
            return self.learning_rate > self.stable_rate
        knowing_nothing = (
            np.log(len(self.problem.classes)) if self.problem.classes else np.mean(self.problem.y**2)
        )
        overflowed = self.done and self.steps[-1] < self.iterations
        return bool(overflowed or self.costs[-1] > 2 * max(self.costs[0], knowing_nothing))

    @property
    def rows_seen(self) -> NDArray[np.int64]:
        """At each recorded step."""
        rows = len(self.problem.y)
        passes, steps = np.divmod(
            self.steps, -(-rows // self.rows_per_step)
        )  # a pass ends with a short batch
        return passes * rows + steps * self.rows_per_step

    @property
    def destination(self) -> Floats | None:
        """The optimum that this run heads for, if there is one."""
        return self.problem.optimum if self.problem.classes else self.problem.bowl.bottom_from(self.path[0])

    @cached_property
    def frames(self) -> NDArray[np.intp]:
        """The places in `steps` that playback shows."""
        return playback_frames(self)

    def until(self, step: int) -> Run:
        """The run as if it had been asked to stop at this recorded step."""
        kept = int(np.searchsorted(self.steps, step, side="right"))
        return replace(
            self,
            theta=self.path[kept - 1],
            steps=self.steps[:kept],
            costs=self.costs[:kept],
            path=self.path[:kept],
            iterations=step,
            done=self.done or bool(self.steps[-1] >= step),
        )

    def _display(self) -> tuple[str, pd.DataFrame]:
        summary = (
            _("Diverged at rate {rate}; stable up to {limit}")
            if self.diverged
            else _("Cost {cost} after {steps:,} steps at rate {rate}")
        )
        figures = {"rate": self.learning_rate, "limit": self.stable_rate, "cost": self.costs[-1]}
        return summary.format(
            steps=self.steps[-1], **{key: number(each) for key, each in figures.items()}
        ), super()._display()[1]

    def usable_theta(self) -> Floats:
        if self.diverged:
            raise ExplorerError(
                _(
                    "This run diverged, so it predicts nothing. Lower the learning rate: "
                    "batch descent is stable "
                    "up to {limit}.",
                    limit=number(self.stable_rate),
                )
            )
        return self.theta
