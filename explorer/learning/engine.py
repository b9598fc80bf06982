"""Scores candidates on folds, in steps. Cross-validation, curves and searches all run on this."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import Any

import numpy as np
from joblib import Parallel, delayed, effective_n_jobs

from explorer.errors import require_seed
from explorer.learning.costs import Shape
from explorer.learning.folds import Split, require_two_classes
from explorer.learning.models import MODELS, model_kind
from explorer.learning.parameters import Params
from explorer.learning.quiet import one_blas_thread, quietly
from explorer.learning.steps import FIRST_STEP, STEP_SECONDS, allowed
from explorer.learning.sweeps import Fold, Sweep
from explorer.learning.workload import family_of, workload
from explorer.tables.columns import Floats
from explorer.tables.dataset import Dataset
from explorer.text import language, speaking

PARALLEL_SECONDS = 0.04  # below this, threads spend longer waiting for each other than they save


@dataclass(frozen=True, eq=False)
class Scores:
    """Each array has a row per candidate and a column per fold, with NaN for work not yet done."""

    train: Floats
    validation: Floats
    seconds: Floats  # to fit


def score_steps(
    data: Dataset,
    model: str,
    candidates: Sequence[Mapping[str, Any]],
    splits: Sequence[Split],
    seed: int,
    scaling: str,
    *,
    train: bool = True,
) -> Iterator[Scores]:
    """Cheap candidates come first. `train=False` saves measuring the training error."""
    kind = model_kind(model)
    require_seed(seed)
    checked = [kind.checked(params) for params in candidates]
    shape = Shape.of(data, min(len(rows) for rows, _held_out in splits), kind.drops_baseline)
    work = workload(kind, shape, checked, len(splits))
    work.require_feasible()
    order = sorted(range(len(checked)), key=lambda at: kind.cost(shape, checked[at]))
    sweeps = _sweeps(data, model, [checked[at] for at in order], splits, seed, kind.scaling(scaling), train)
    cells = shape.rows * shape.terms(max(params.get("degree", 1) for params in checked))
    n_jobs = -1 if cells >= kind.parallel_cells and work.seconds >= PARALLEL_SECONDS else 1
    scores = np.full((3, len(checked), len(splits)), np.nan)
    seconds = FIRST_STEP * STEP_SECONDS
    while sweeps:
        left = allowed(seconds)  # joblib looks for its workers' results only every 10 ms
        sweeps = _step(sweeps, n_jobs if left == seconds else 1, left)
        for sweep in sweeps:
            for rank, score in sweep.scored.items():
                scores[:, order[rank], sweep.place] = score
        sweeps = [sweep for sweep in sweeps if sweep.waiting]
        seconds = min(2 * seconds, STEP_SECONDS)  # short at first, when the work is likeliest to be dropped
        yield Scores(*scores.copy())


def _sweeps(
    data: Dataset,
    model: str,
    ranked: list[Params],
    splits: Sequence[Split],
    seed: int,
    scaling: str,
    train: bool,
) -> list[Sweep]:
    kind = MODELS[model]
    families: dict[tuple[type[Sweep], Any], dict[int, Params]] = defaultdict(dict)
    for rank, params in enumerate(ranked):
        sweep = kind.sweep if kind.sweep.handles(params) else Sweep
        families[sweep, family_of(params, sweep.shared) if sweep.shared else rank][rank] = params
    make = partial(_estimator, model, data.task, seed)
    for rows, _held_out in splits:
        require_two_classes(data, rows)
    folds = [Fold(data, *split, scaling, kind.drops_baseline) for split in splits]
    return [
        sweep(fold, place, dict(family), make, train)
        for (sweep, _key), family in families.items()
        for place, fold in enumerate(folds)
    ]


def _estimator(model: str, task: str, seed: int, params: Params) -> Any:
    return MODELS[model].estimator(task, seed, params)  # by name, so that sweeps can be pickled


def _step(sweeps: list[Sweep], n_jobs: int, seconds: float) -> list[Sweep]:
    """Deal the sweeps among the workers, least advanced first. None is still running when this returns."""
    sweeps = sorted(sweeps, key=lambda sweep: (sweep.rank, sweep.pieces))
    workers = min(effective_n_jobs(n_jobs), len(sweeps))
    with one_blas_thread():  # from here, so that it outlasts every worker
        hands = Parallel(n_jobs=workers, prefer="threads")(
            delayed(_work)(sweeps[at::workers], seconds, language.get()) for at in range(workers)
        )
    return [*hand for hand in hands]


def _work(sweeps: list[Sweep], seconds: float, code: str) -> list[Sweep]:
    deadline = perf_counter() + seconds
    queue = [(sweep.rank, at) for at, sweep in enumerate(sweeps)]  # sorted, so already a heap
    with speaking(code), quietly():
        while queue:
            at = heapq.heappop(queue)[1]
            sweeps[at].advance()
            if perf_counter() >= deadline:
                break
            if sweeps[at].waiting:
                heapq.heappush(queue, (sweeps[at].rank, at))
    return sweeps
