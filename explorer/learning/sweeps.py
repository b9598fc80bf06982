"""How candidates share work on one fold. A sweep advances in small pieces, and pickles between them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from threading import local
from time import perf_counter
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from explorer.learning.growing import GROWN, NO_LIMIT, Bagging, Boosting, answers, grow
from explorer.learning.metrics import error
from explorer.learning.parameters import Params
from explorer.tables.dataset import Dataset
from explorer.tables.preparation import prepare

type Rows = NDArray[np.intp]


class _Spare(local):
    """A generator for each thread, since making one takes longer than growing a small tree."""

    def __init__(self) -> None:
        self.random = np.random.RandomState(0)


_spare = _Spare()


@dataclass(eq=False)
class Fold:
    """One split of the rows. It is prepared once, when first needed, for every candidate."""

    data: Dataset
    train: Rows
    validation: Rows
    scaling: str
    drop_baseline: bool
    _parts: tuple[list[Any], list[Any]] | None = None

    def parts(self, dtype: type) -> tuple[list[Any], list[Any]]:
        """The training and validation matrices, and their targets."""
        if self._parts is None:
            steps, matrix = prepare(
                self.data.take(self.train), self.scaling, drop_baseline=self.drop_baseline
            )
            held_out = steps.matrix(self.data.take(self.validation))
            self._parts = [matrix, held_out], [self.data.y[self.train], self.data.y[self.validation]]
        matrices, targets = self._parts
        matrices[:] = [matrix.astype(dtype, copy=False) for matrix in matrices]
        return matrices, targets


class Sweep:
    """Fits each candidate afresh. Subclasses score a family that differs only in the `shared` parameters."""

    shared: ClassVar[tuple[str, ...]] = ()
    dtype: ClassVar[type] = np.float64

    def __init__(
        self, fold: Fold, place: int, waiting: dict[int, Params], make: Callable[[Params], Any], train: bool
    ) -> None:
        self.fold, self.place, self.make = fold, place, make
        self.waiting = waiting  # by rank, cheapest first
        self.scored: dict[int, tuple[float, float, float]] = {}  # train error, validation error, seconds
        self.measured = (0, 1) if train else (1,)  # which of the fold's parts
        self.classes = len(fold.data.classes)
        self.pieces = 0

    @classmethod
    def handles(cls, params: Params) -> bool:
        return params.keys() <= GROWN

    @property
    def rank(self) -> int:
        return next(iter(self.waiting))

    def advance(self) -> None:
        if not self.pieces:
            self.matrices, self.targets = self.fold.parts(self.dtype)
            self.estimator = self.make(self.waiting[self.rank])
            self._start()
        self.pieces += 1
        self._piece()

    def _start(self) -> None:
        """Set up whatever the pieces share."""

    def _piece(self) -> None:
        started = perf_counter()
        self.estimator.fit(self.matrices[0], self.targets[0])
        seconds = perf_counter() - started
        self._score([self.rank], lambda part: self.estimator.predict(self.matrices[part]), seconds)

    def _score(self, ranks: Iterable[int], predict: Callable[[int], Any], seconds: float) -> None:
        errors = {
            part: error(self.targets[part], predict(part), self.fold.data.task) for part in self.measured
        }
        for rank in ranks:
            self.scored[rank] = errors.get(0, np.nan), errors[1], seconds
            del self.waiting[rank]

    def _depth(self, rank: int) -> int:
        return self.waiting[rank].get("max_depth") or NO_LIMIT

    def _due(self) -> list[int]:
        """The candidates that have as many trees as have been grown."""
        return [rank for rank, each in self.waiting.items() if each.get("n_estimators", 100) == self.pieces]


class DepthSweep(Sweep):
    """A tree that stops short of its limit is also the tree for every limit that it does not reach."""

    shared, dtype = ("max_depth",), np.float32

    def _piece(self) -> None:
        depth, started = self._depth(self.rank), perf_counter()
        (random := _spare.random).seed(self.estimator.random_state)
        tree = grow(self.estimator, self.matrices[0], self.targets[0], self.classes, depth, random)
        seconds = perf_counter() - started
        reached = tree.max_depth
        same = (
            [rank for rank in self.waiting if self._depth(rank) > reached] if reached < depth else [self.rank]
        )
        self._score(same, lambda part: answers(tree.predict(self.matrices[part]), self.classes), seconds)


class ForestSweep(Sweep):
    """The first n trees of a forest are the forest of n, and every depth uses the same resamples."""

    shared, dtype = ("max_depth", "n_estimators"), np.float32

    def _start(self) -> None:
        self.bagging = Bagging(self.estimator, self.matrices[0], self.targets[0], self.classes)
        depths = set(map(self._depth, self.waiting))
        self.seconds = dict.fromkeys(depths, 0.0)
        self.sums = {
            depth: {part: np.zeros((len(self.targets[part]), self.classes or 1)) for part in self.measured}
            for depth in depths
        }

    def _piece(self) -> None:
        self.bagging.resample()
        still_growing = True
        for depth in sorted(set(map(self._depth, self.waiting))):
            if still_growing:
                started = perf_counter()
                tree = self.bagging.tree(depth)
                seconds, still_growing = perf_counter() - started, tree.max_depth == depth
                outputs = {part: tree.predict(self.matrices[part]) for part in self.measured}
            self.seconds[depth] += seconds
            for part, output in outputs.items():
                self.sums[depth][part] += output
        for rank in self._due():
            depth = self._depth(rank)
            mean = {
                part: answers(total / self.pieces, self.classes) for part, total in self.sums[depth].items()
            }
            self._score([rank], mean.__getitem__, self.seconds[depth])


class BoostingSweep(Sweep):
    """Boosting with n trees is a stage on the way to more."""

    shared, dtype = ("n_estimators",), np.float32

    def _start(self) -> None:
        self.boosting, self.seconds = Boosting(self.estimator, self.matrices, self.targets[0]), 0.0

    def _piece(self) -> None:
        started = perf_counter()
        self.boosting.add()
        self.seconds += perf_counter() - started
        if due := self._due():
            self._score(due, self.boosting.predict, self.seconds)
