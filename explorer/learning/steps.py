"""Slow work as generators of growing results, which stop working when nobody asks for the next one."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter
from typing import TypeVar

Result = TypeVar("Result")
STEP_SECONDS = 0.2


def last(steps: Iterable[Result]) -> Result:
    return deque(steps, maxlen=1)[0]


def paced(work: Iterable[object], snapshot: Callable[[], Result]) -> Iterator[Result]:
    """Run through `work`, with a snapshot after each step's worth of time and one at the end."""
    started = perf_counter()
    for _piece in work:
        if perf_counter() - started >= STEP_SECONDS / 2:
            yield snapshot()
            started = perf_counter()
    yield snapshot()
