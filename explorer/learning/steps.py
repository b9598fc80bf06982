"""Slow work as generators of growing results, which stop working when nobody asks for the next one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from math import inf
from time import perf_counter

STEP_SECONDS = 0.2
FIRST_STEP = 0.15  # as a share of the others, so that the first picture comes at once
LEAST_SECONDS = 0.001
picture_due = ContextVar("picture_due", default=inf)  # by `perf_counter`


def allowed(seconds: float) -> float:
    """A step's time, cut short when a picture is due: several pieces of work may be waiting to be in it."""
    return min(seconds, max(picture_due.get() - perf_counter(), LEAST_SECONDS))


def overdue() -> bool:
    return perf_counter() > picture_due.get()


def last[Result](steps: Iterable[Result]) -> Result:
    return deque(steps, maxlen=1)[0]


def paced[Result](work: Iterable[object], snapshot: Callable[[], Result]) -> Iterator[Result]:
    """Run through `work`, with a snapshot after each step's worth of time and one at the end."""
    deadline = perf_counter() + allowed(FIRST_STEP * STEP_SECONDS)
    for _piece in work:
        if perf_counter() >= deadline:
            yield snapshot()
            deadline = perf_counter() + STEP_SECONDS / 2
    yield snapshot()
