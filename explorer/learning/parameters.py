"""The hyperparameters that a user may set, under scikit-learn's names, and their valid values."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from explorer.errors import ExplorerError
from explorer.text import N_, _

type Params = dict[str, Any]


@dataclass(frozen=True)
class Parameter:
    name: str
    label: str
    whole: tuple[int, int] | None = None  # the range of whole numbers allowed
    real: tuple[float, float] | None = None  # the range of other numbers allowed
    choices: tuple[Any, ...] = ()

    def checked(self, value: Any) -> Any:
        """The value as a plain Python one."""
        value = value.item() if isinstance(value, np.generic) else value
        if any(type(value) is type(choice) and value == choice for choice in self.choices):
            return value
        span = self.whole if self.whole and isinstance(value, Integral) else self.real
        if span and isinstance(value, Real) and not isinstance(value, bool):
            number: Any = value
            if span[0] <= number <= span[1]:
                return int(number) if span is self.whole else float(number)
        raise ExplorerError(
            _(
                "{name} cannot be {value}. It takes: {allowed}.",
                name=self.name,
                value=value,
                allowed=self.allowed,
            )
        )

    @property
    def allowed(self) -> str:
        """The valid values, in words."""
        parts = list(map(str, self.choices))
        if self.real:
            parts.insert(0, _("a number from {low:g} to {high:g}", low=self.real[0], high=self.real[1]))
        if self.whole:
            parts.insert(
                0, _("a whole number from {low:,} to {high:,}", low=self.whole[0], high=self.whole[1])
            )
        return ", ".join(parts)


@dataclass(frozen=True)
class Axis:
    """The parameter along which a model grows more complex."""

    parameter: str
    label: str
    values: tuple[Any, ...]  # simplest first
    default: Any  # where a slider starts; a model given no value has scikit-learn's default

    def complexity(self, value: Any) -> float:
        """Larger for a more complex model. None stands for no limit."""
        return np.inf if value is None else value if self.values[0] < self.values[-1] else -value


DEGREE = Parameter("degree", N_("Degree"), whole=(1, 20))
INTERCEPT = Parameter("fit_intercept", N_("Fit a bias"), choices=(True, False))
ALPHA = Parameter("alpha", N_("Penalty (alpha)"), real=(0, 1e9))
DEPTH = Parameter("max_depth", N_("Tree depth"), whole=(1, 1_000), choices=(None,))
LEAF = Parameter("min_samples_leaf", N_("Fewest rows in a leaf"), whole=(1, 1_000_000))
SPLIT = Parameter("min_samples_split", N_("Fewest rows to split"), whole=(2, 1_000_000))
LEAVES = Parameter("max_leaf_nodes", N_("Most leaves"), whole=(2, 1_000_000), choices=(None,))
PRUNING = Parameter("ccp_alpha", N_("Pruning"), real=(0, 1e9))
FEATURES = Parameter(
    "max_features", N_("Features tried per split"), (1, 2_000), (0.001, 1), ("sqrt", "log2", None)
)
TREES = Parameter("n_estimators", N_("Trees"), whole=(1, 2_000))
RATE = Parameter("learning_rate", N_("Learning rate"), real=(1e-6, 2))
SUBSAMPLE = Parameter("subsample", N_("Share of rows per tree"), real=(0.1, 1))
NEIGHBOURS = Parameter("n_neighbors", N_("Neighbours"), whole=(1, 10_000))
WEIGHTS = Parameter("weights", N_("Neighbour weights"), choices=("uniform", "distance"))
POWER = Parameter("p", N_("Distance power"), whole=(1, 2))
