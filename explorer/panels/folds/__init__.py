from explorer.panels.folds.kfold import K_FOLD
from explorer.panels.folds.studies import LEAKAGE, LEARNING, REDRAWS
from explorer.panels.panel import Page
from explorer.text import N_

PAGE = Page("folds", N_("Cross-validation"), [K_FOLD, REDRAWS, LEARNING, LEAKAGE])
