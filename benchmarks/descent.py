"""Descent against a vectorised numpy loop on a matrix that is already prepared."""

from functools import partial

import explorer as ex
from benchmarks.timing import fastest
from explorer.learning.descent.optimisers import OPTIMISERS
from explorer.tables.preparation import prepare
from tests.learning.descent.loop import looped


def race(data, optimiser, steps, fresh):
    """`fresh` gives each run a new Dataset, so that our preparation is timed too."""
    loop = partial(looped, prepare(data)[1], data.y, optimiser, 0.001, steps, bool(data.classes))
    ex.descend(data)
    ours = fastest(
        lambda: ex.descend(data.take(slice(None)) if fresh else data, 0.001, steps, optimiser=optimiser)
    )
    return ours, fastest(loop)


def measure():
    yield "Batch, 20,000 steps, salary", *race(ex.load("salary"), "batch", 20_000, True)
    yield (
        "Batch, 20,000 steps, 20,000 rows, new rate",
        *race(ex.load("salary", rows=20_000), "batch", 20_000, False),
    )
    for table in ("salary", "moons"):
        for optimiser in list(OPTIMISERS)[table == "salary" :]:
            yield f"{optimiser}, 5,000 steps, {table}", *race(ex.load(table), optimiser, 5_000, True)
