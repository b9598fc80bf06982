"""ML Explorer's core: tables, gradient descent, cross-validation and tuning, with scikit-learn's numbers."""

from explorer.errors import ExplorerError
from explorer.learning.curve import complexity_curve
from explorer.learning.descent import descend, least_squares
from explorer.learning.fitting import fit
from explorer.learning.importance import importance
from explorer.learning.search import grid_search
from explorer.learning.validation import cross_validate
from explorer.tables.builtin import load
from explorer.tables.dataset import Dataset
from explorer.tables.reading import read_table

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
