"""Searches go through joblib, so they can be sent to a Dask cluster."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any

from joblib import parallel_config

from explorer.errors import ExplorerError
from explorer.text import _

clients: list[Any] = []  # the one in use, if any


def use_cluster(address: str) -> None:
    try:
        from distributed import Client

        clients[:] = [Client(address, timeout=10)]
    except ImportError:
        raise ExplorerError(_("Dask is not installed. Install ML Explorer with its “dask” extra.")) from None
    except (OSError, ValueError) as error:
        raise ExplorerError(_("No Dask scheduler answers at {address}.", address=address)) from error


def on_cluster[T](steps: Iterator[T]) -> Iterator[T]:
    """joblib's backend is set per thread, and any thread may ask for the next step."""
    while True:
        with parallel_config("dask", client=clients[0]) if clients else nullcontext():
            step = next(steps, None)
        if step is None:
            return
        yield step
