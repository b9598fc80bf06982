"""Run scikit-learn without its warnings or exceptions reaching the user."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
from sklearn import config_context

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


@contextmanager
def quietly() -> Iterator[None]:
    """Never hold this across a `yield`: a generator may be resumed by another thread."""
    if not warnings.filters or warnings.filters[0][2] is not _Ours:
        warnings.simplefilter("ignore", _Ours)
    token = _inside.set(True)
    try:
        with config_context(skip_parameter_validation=True), np.errstate(all="ignore"):
            yield
    except ExplorerError:
        raise
    except ValueError as problem:  # tables and parameters are checked by now, which leaves overflow
        raise ExplorerError(
            _("The numbers grew too large for this model. Scale the features or choose a simpler setting.")
        ) from problem
    finally:
        _inside.reset(token)
