"""Settings of the pages on tuning, ensembles and importance."""

from explorer.learning.models import MODELS
from explorer.settings.kinds import CELL, choice, name, real, several, structured, switch, whole
from explorer.text import N_

_TITLES = {key: kind.title for key, kind in MODELS.items()}

TUNED = several("tuned", N_("1. Choose models"), ("linear", "tree", "forest", "boosting", "knn"), _TITLES)
GRIDS = structured("grids", N_("Grids"), {str: {str: [CELL]}}, per_table=False)  # only those edited
SEARCH = choice("search", N_("Grid search"), None, {"run": N_("3. Search"), "stop": N_("Stop")}, True)
GRID_SHOWN = choice("grid_shown", N_("Grid shown"), None, _TITLES)
CELL_X = real("cell_x", N_("Cell, across"), None, -1, 10**4, per_table=True)
CELL_Y = real("cell_y", N_("Cell, up"), None, -1, 10**4, per_table=True)
OPENED = name("opened", N_("Test set opened"))  # the seal of the search that it was opened for
OPENINGS = whole("openings", N_("Test set openings"), 0, 0, 10**6, per_table=True)

TREES = whole("trees", N_("Trees"), 10, 1, 200)
BOOSTING_RATE = real("boosting_rate", N_("Boosting's learning rate"), 0.1, 0.01, 1)

_OF_TREES = {key: _TITLES[key] for key in ("tree", "forest", "boosting")}
JUDGED = choice("importance_of", N_("Model"), "forest", _OF_TREES)
ADD_NOISE = switch("add_noise", N_("Add a noise column"))
ADD_COPY = switch("add_copy", N_("Add a near-copy"))
COPIED = name("copy_of", N_("Feature copied"))
DROPPED = name("drop", N_("Drop a feature"))
