from explorer.panels.panel import Page
from explorer.panels.tuning.grid import GRID
from explorer.panels.tuning.report import REPORT
from explorer.text import N_

PAGE = Page("tuning", N_("Tuning"), [GRID, REPORT])
