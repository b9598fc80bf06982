from explorer.panels.panel import Page
from explorer.panels.tuning.grid import GRID
from explorer.panels.tuning.report import REPORT
from explorer.panels.tuning.searching import winner
from explorer.text import N_

__all__ = ["PAGE", "winner"]

PAGE = Page("tuning", N_("Tuning"), [GRID, REPORT])
