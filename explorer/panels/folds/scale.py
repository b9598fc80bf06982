"""An error axis that holds still while the model and the folds change."""

import numpy as np

from explorer.panels.view import View


def guessing_error(view: View) -> float:
    """Of always answering the mean, or the commonest class."""
    y = view.train.y
    return float(1 - np.bincount(y).max() / len(y) if view.train.classes else y.var())


def error_top(view: View, *means: float, least: float = 1) -> float:
    """A little above guessing, and doubled as often as it takes to hold these errors.
    With `least` below 1, it may be halved down to that share instead."""
    top = 1.15 * guessing_error(view) or 1.0
    highest = max((mean for mean in means if np.isfinite(mean)), default=0.0)
    top *= 2 ** np.ceil(np.log2(max(least, highest / top)))
    return min(top, 1.05) if view.train.classes else float(top)
