"""Settings that every page shares: the language, the table, and how it is split."""

from explorer.settings.kinds import CELL, Setting, choice, name, real, structured, whole
from explorer.tables.builtin import FEWEST_ROWS, MOST_NOISE, MOST_ROWS
from explorer.tables.preparation import SCALINGS
from explorer.text import LANGUAGES, N_

SPEEDS = ("0.25", "0.5", "1", "2", "4")

LANGUAGE = choice("lang", N_("Language"), None, LANGUAGES)  # by default, the browser's
SPEED = choice("speed", N_("Speed"), "1", {speed: speed for speed in SPEEDS})
TAB = name("tab", N_("View"), per_table=False)

TABLE = Setting("table", N_("Table"), "salary", str)  # a built-in's name, or a `TableFile.address`
ROWS = whole("rows", N_("Rows"), 200, FEWEST_ROWS, MOST_ROWS)
NOISE = real("noise", N_("Noise"), 1.0, 0, MOST_NOISE)
TABLE_SEED = whole("table_seed", N_("Table seed"), 0, 0, 2**32 - 1)

TARGET = name("target", N_("Target"))
FEATURES = structured("features", N_("Features"), [str])
TASK = choice(
    "task", N_("Task"), None, {"regression": N_("Regression"), "classification": N_("Classification")}, True
)
ORDER = structured("order", N_("Category order"), {str: [CELL]})
BASELINES = structured("baselines", N_("Baseline category"), {str: CELL})

TEST_SIZE = real("test_size", N_("Test size"), 0.2, 0.01, 0.9)
SEED = whole("seed", N_("Seed"), 0, 0, 2**32 - 1)
SCALING = choice(
    "scaling", N_("Scaling"), "standard", {key: title for key, (title, _scaler) in SCALINGS.items()}
)
