"""Work done once and shared by everyone who asks for the same thing.

Slow work is a generator of growing results, and runs only while someone pulls it. So work that nobody
waits for any more stops by itself, and is taken up where it stopped if it is wanted again.
"""

import gc
import os
import sys
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from threading import BoundedSemaphore, Lock
from time import perf_counter
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd
from cachetools import TTLCache

MOST_BYTES = int(os.environ.get("ML_EXPLORER_CACHE_MB", "400")) * 2**20
_NOTHING = sentinel("_NOTHING")
_PANDAS = pd.DataFrame, pd.Series, pd.Index


@dataclass(eq=False)
class _Job:
    steps: Iterator[Any] | None  # None once it has finished
    latest: Any = _NOTHING
    size: int = 2**12
    taken: int = 0  # steps
    seconds: float = 0
    failed: bool = False
    lock: Lock = field(default_factory=Lock)


_jobs: TTLCache[Hashable, _Job] = TTLCache(MOST_BYTES, ttl=2 * 3600, getsizeof=lambda job: job.size)
_jobs_lock = Lock()
QUICK_SECONDS = 0.5
# Only jobs past that time queue here, so a quick request never waits behind someone's large grid.
_long_work = BoundedSemaphore(max(1, (os.cpu_count() or 2) // 2))


def progress[T](steps: Callable[..., Iterator[T]], *args: Any, **kwargs: Any) -> Iterator[T]:
    """What `steps(*args, **kwargs)` yields, from wherever it has got to.

    `steps` must not itself call this.
    """
    key, seen = _key((steps, args, kwargs)), _NOTHING
    job = _job(key, lambda: steps(*args, **kwargs))
    while True:
        with job.lock:
            if job.latest is seen and job.steps is not None:
                _advance(job, job.steps, key)
            latest, finished = job.latest, job.steps is None
        if job.failed:  # for someone else: an error is raised afresh for each user, in their language
            yield from progress(steps, *args, **kwargs)
            return
        if latest is not seen or not finished:
            yield (seen := latest)
        if finished:
            return


def shared[T](compute: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """`compute(*args, **kwargs)`, remembered.

    The result must hold no translated text, and is never changed.
    """
    key = _key((compute, args, kwargs))
    job = _job(key, lambda: None)
    with job.lock:
        if job.latest is _NOTHING:
            job.latest, job.steps = compute(*args, **kwargs), None
            _weigh(job, key)
    return job.latest


def so_far[T](steps: Callable[..., Iterator[T]], *args: Any, **kwargs: Any) -> T | None:
    """The latest that `progress` gave for these arguments, without doing any more."""
    with _jobs_lock:
        job = _jobs.get(_key((steps, args, kwargs)))
    return None if job is None or job.latest is _NOTHING else job.latest


def keep_at_most(most_bytes: int) -> None:
    """Starts afresh."""
    global _jobs
    _jobs = TTLCache(most_bytes, _jobs.ttl, getsizeof=_jobs.getsizeof)


def _job(key: Hashable, start: Callable[[], Any]) -> _Job:
    with _jobs_lock:
        if (job := _jobs.get(key)) is None:
            job = _jobs[key] = _Job(_lazily(start))
    return job


def _lazily[T](start: Callable[[], Iterator[T]]) -> Iterator[T]:
    yield from start()


def _advance(job: _Job, steps: Iterator[Any], key: Hashable) -> None:
    try:
        with nullcontext() if job.seconds < QUICK_SECONDS else _long_work:
            started = perf_counter()
            job.latest = next(steps)
            job.seconds += perf_counter() - started
    except StopIteration:
        job.steps = None
    except BaseException:
        job.failed, job.steps = True, None
        with _jobs_lock:
            _jobs.pop(key, None)
        raise
    job.taken += 1
    if getattr(job.latest, "done", False) is True:
        job.steps = None  # let go of its working memory now: nobody may ask again
    if job.steps is None or job.taken.bit_count() == 1:  # weighing takes time, so ever more seldom
        _weigh(job, key)


def _weigh(job: _Job, key: Hashable) -> None:
    size = 2**12 + _bytes((job.latest, job.steps))
    with _jobs_lock:
        _jobs.pop(key, None)
        job.size = size
        with suppress(ValueError):  # larger than the whole cache: used, but not kept
            _jobs[key] = job


def _key(value: Any) -> Hashable:
    if isinstance(value, list | tuple | range):
        return tuple(map(_key, value))
    if isinstance(value, Mapping):
        return tuple((name, _key(item)) for name, item in value.items())
    if isinstance(value, float):
        return "float", value  # scikit-learn reads 1 and 1.0 differently
    return getattr(value, "fingerprint", value)


def _bytes(root: Any) -> int:
    """Roughly all the memory that an object keeps alive, a paused generator's variables included."""
    total, waiting, counted = 0, [root], set()
    while waiting:
        value = waiting.pop()
        if id(value) in counted or callable(value) or isinstance(value, ModuleType):
            continue
        counted.add(id(value))
        if isinstance(value, _PANDAS):
            total += int(np.sum(value.memory_usage()))
        elif isinstance(value, np.ndarray):
            total += value.nbytes + 100
            waiting += list(value.flat) if value.dtype == object else []
        elif type(value).__name__ == "Tree":  # scikit-learn's, whose nodes Python cannot see
            total += value.__getstate__()["nodes"].nbytes + value.value.nbytes
        else:
            total += sys.getsizeof(value)
            waiting += gc.get_referents(value)
    return total
