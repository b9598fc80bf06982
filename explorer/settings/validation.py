"""Settings of cross-validation: the folds, the model and its complexity."""

from explorer.learning.folds import MOST_FOLDS
from explorer.learning.models import MODELS
from explorer.settings.kinds import choice, name, real, switch, whole
from explorer.text import N_

FOLDS = whole("k", N_("Folds (K)"), 5, 2, MOST_FOLDS)
MODEL = choice("model", N_("Model"), "tree", {key: kind.title for key, kind in MODELS.items()})
# One for each parameter along which some model grows more complex, under scikit-learn's name for it.
# By default it is where that model's axis starts.
_AXES = {kind.axis.parameter: kind.axis.label for kind in MODELS.values()}
COMPLEXITY = {key: real(key, label, None, 0, 1e9) for key, label in _AXES.items()}
ALONG = name("along", N_("Feature shown"))

ROW_ORDER = choice(
    "row_order",
    N_("Rows"),
    "shuffled",
    {"shuffled": N_("Shuffled"), "table": N_("In the table's order"), "sorted": N_("Sorted by the target")},
)
ONE_OUT = switch("one_out", N_("Leave one out"))
NOISE_COLUMNS = whole("noise_columns", N_("Columns of noise"), 2_000, 20, 5_000)
