"""What is to be searched, and how much work that is."""

from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from explorer.learning.search import default_grid, search_size
from explorer.learning.workload import Workload
from explorer.panels import modelling
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.settings import Setting
from explorer.settings.tuning import CELL_X, CELL_Y, GRIDS, OPENED, OPENINGS, SEARCH, TUNED

ANY_SEARCH = "yes"  # in place of a seal, for a link or scene that is written by hand


@dataclass(frozen=True)
class Plan:
    grids: dict[str, dict[str, list[Any]]]  # by model
    sizes: dict[str, Workload]
    k: int
    seal: str  # differs between any two searches

    @property
    def size(self) -> Workload:
        sizes = self.sizes.values()
        return Workload(
            sum(size.candidates for size in sizes),
            self.k,
            sum(size.seconds for size in sizes),
            max(size.cells for size in sizes),
        )


def grid_of(view: View, model: str) -> dict[str, list[Any]]:
    edited = view[GRIDS] or {}
    if model in edited:
        return edited[model]
    return shared(default_grid, view.train, model, modelling.fold_count(view))


def plan_of(view: View) -> Plan:
    k, grids = modelling.fold_count(view), {model: grid_of(view, model) for model in view[TUNED]}
    sizes = {model: shared(search_size, view.train, model, grid, k) for model, grid in grids.items()}
    identity = view.train.fingerprint, grids, k, modelling.options(view)
    return Plan(grids, sizes, k, blake2b(ascii(identity).encode(), digest_size=4).hexdigest())


def openings(view: View) -> int:
    return max(view[OPENINGS], 1 if view[OPENED] else 0)


def afresh(view: View) -> dict[Setting[Any], Any]:
    """What goes with any change to the search: it waits to be started, and the test set is sealed again."""
    return {SEARCH: None, OPENED: None, OPENINGS: openings(view), CELL_X: None, CELL_Y: None}
