from explorer.panels.panel import Page
from explorer.panels.predict.trace import TRACE
from explorer.text import N_

PAGE = Page("predict", N_("Predict"), [TRACE])
