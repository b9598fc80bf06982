"""Gradient descent on a linear model. Start reading at optimisers.py and bowl.py."""

from explorer.learning.descent.results import Run, Solution
from explorer.learning.descent.running import descend, least_squares

__all__ = ["Run", "Solution", "descend", "least_squares"]
