from explorer.panels.panel import Page
from explorer.panels.scaling.distributions import DISTRIBUTIONS
from explorer.panels.scaling.outlier import MISTYPED
from explorer.panels.scaling.race import RACE
from explorer.text import N_

PAGE = Page("scaling", N_("Scaling"), [RACE, DISTRIBUTIONS, MISTYPED])
