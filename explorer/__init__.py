"""ML Explorer's core: tables, gradient descent, cross-validation and tuning, with scikit-learn's numbers."""

# Lazy, because the command imports this package too.
lazy from explorer.errors import ExplorerError
lazy from explorer.learning.curve import complexity_curve
lazy from explorer.learning.descent import descend, least_squares
lazy from explorer.learning.fitting import fit
lazy from explorer.learning.importance import importance
lazy from explorer.learning.search import grid_search
lazy from explorer.learning.validation import cross_validate
lazy from explorer.tables.builtin import load
lazy from explorer.tables.dataset import Dataset
lazy from explorer.tables.reading import read_table

__all__ = [
    "Dataset",
    "ExplorerError",
    "complexity_curve",
    "cross_validate",
    "descend",
    "fit",
    "grid_search",
    "importance",
    "least_squares",
    "load",
    "read_table",
]
