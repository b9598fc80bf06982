"""Run scikit-learn without its warnings, exceptions or threads disturbing anyone."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from threading import Lock

import numpy as np
from sklearn import config_context
from threadpoolctl import ThreadpoolController

from explorer.errors import ExplorerError
from explorer.text import _

_inside: ContextVar[bool] = ContextVar("inside", default=False)
_blas, _limiting = ThreadpoolController().select(user_api="blas"), Lock()


class _WhileInside(type):
    def __subclasscheck__(cls, other: type) -> bool:
        return _inside.get()


class _Ours(Warning, metaclass=_WhileInside):
    """Matches any warning raised inside `quietly`, in that thread alone.

    `warnings.catch_warnings` is not thread-safe, and a plain filter would silence the user's own code.
    """


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """NumPy's and SciPy's own threads fight each other, and ours, over matrices of this size.

    The limit is process-wide, and threadpoolctl lets only the thread that set it lift it.
    """
    with ExitStack() as held:
        if _limiting.acquire(blocking=False):
            held.callback(_limiting.release)
            held.enter_context(_blas.limit(limits=1))
        yield


@contextmanager
def quietly() -> Iterator[None]:
    """Never hold this across a `yield`: a generator may be resumed by another thread."""
    if not warnings.filters or warnings.filters[0][2] is not _Ours:
        warnings.simplefilter("ignore", _Ours)
    token = _inside.set(True)
    try:
        with config_context(skip_parameter_validation=True), np.errstate(all="ignore"), one_blas_thread():
            yield
    except ExplorerError:
        raise
    except ValueError as problem:  # tables and parameters are checked by now, which leaves overflow
        raise ExplorerError(
            _("The numbers grew too large for this model. Scale the features or choose a simpler setting.")
        ) from problem
    finally:
        _inside.reset(token)
