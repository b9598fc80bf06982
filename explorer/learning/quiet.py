"""Run scikit-learn without its warnings, exceptions or threads disturbing anyone."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock

import numpy as np
from sklearn import config_context
from threadpoolctl import ThreadpoolController

from explorer.errors import ExplorerError
from explorer.text import _

_inside: ContextVar[bool] = ContextVar("inside", default=False)


class _WhileInside(type):
    def __subclasscheck__(cls, other: type) -> bool:
        return _inside.get()


class _Ours(Warning, metaclass=_WhileInside):
    """Matches any warning raised inside `quietly`, in that thread alone.

    `warnings.catch_warnings` is not thread-safe, and a plain filter would silence the user's own code.
    """


class _SingleThreadedBlas:
    """NumPy's and SciPy's own threads fight each other, and ours, over matrices of this size.

    The limit is process-wide, so the first thread in sets it and the last one out lifts it.
    """

    def __init__(self) -> None:
        self._libraries, self._lock, self._users = ThreadpoolController().select(user_api="blas"), Lock(), 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit = self._libraries.limit(limits=1)
            self._users += 1

    def __exit__(self, *_problem: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


_single_threaded = _SingleThreadedBlas()


@contextmanager
def quietly() -> Iterator[None]:
    """Never hold this across a `yield`: a generator may be resumed by another thread."""
    if not warnings.filters or warnings.filters[0][2] is not _Ours:
        warnings.simplefilter("ignore", _Ours)
    token = _inside.set(True)
    try:
        with config_context(skip_parameter_validation=True), np.errstate(all="ignore"), _single_threaded:
            yield
    except ExplorerError:
        raise
    except ValueError as problem:  # tables and parameters are checked by now, which leaves overflow
        raise ExplorerError(
            _("The numbers grew too large for this model. Scale the features or choose a simpler setting.")
        ) from problem
    finally:
        _inside.reset(token)
