"""Settings of the scaling page."""

from explorer.learning.applicants import FULL_MARKS
from explorer.settings.kinds import switch, whole
from explorer.text import N_

OWN_RATES = switch("own_rates", N_("Same share of each limit"))
OUTLIER = whole("outlier", N_("The outlier's TOEFL"), FULL_MARKS[1], FULL_MARKS[1], FULL_MARKS[0])
