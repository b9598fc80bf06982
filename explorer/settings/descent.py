"""Settings of gradient descent."""

from explorer.learning.descent.running import USUAL_ITERATIONS
from explorer.settings.kinds import NUMBER, real, structured, whole
from explorer.text import N_

RATE = real("rate", N_("Learning rate"), None, 1e-100, 1e100, per_table=True)  # by default, to suit the table
ITERATIONS = whole("iterations", N_("Iterations"), USUAL_ITERATIONS, 1, 100_000)
START = structured("start", N_("Start"), [NUMBER])  # the weights, then the bias; by default zeros
