"""Settings of the descent page's further tabs."""

from explorer.learning.descent.optimisers import OPTIMISERS
from explorer.learning.descent.problem import MOST_DEGREE
from explorer.learning.descent.running import USUAL_BATCH
from explorer.settings.kinds import choice, name, real, several, structured, switch, whole
from explorer.text import N_

FAR = 1e25

HAND_FEATURE = name("hand_feature", N_("Feature"))
HAND_WEIGHT = real("hand_w", N_("Weight w"), None, -FAR, FAR, per_table=True)
HAND_BIAS = real("hand_b", N_("Bias b"), None, -FAR, FAR, per_table=True)
TAKE_OVER = switch("take_over", N_("Let descent take over"))

FEATURES_USED = whole("features_used", N_("Features used"), 1, 1, 20, per_table=True)

DIRECTIONS = -1  # in place of a parameter: the flattest and steepest directions
PLANE_X = whole("plane_x", N_("Across"), None, DIRECTIONS, 10**6, per_table=True)
PLANE_Y = whole("plane_y", N_("Up"), None, 0, 10**6, per_table=True)
START_X = real("start_x", N_("Start, across"), None, -FAR, FAR, per_table=True)
START_Y = real("start_y", N_("Start, up"), None, -FAR, FAR, per_table=True)
TURN = whole("turn", N_("Turn (degrees)"), 30, 0, 360)

_OPTIMISERS = {key: optimiser.title for key, optimiser in OPTIMISERS.items()}
RACERS = several("racers", N_("Racers"), ("batch", "sgd", "momentum", "adam"), _OPTIMISERS)
RACE_BY = choice("race_by", N_("Race by"), "steps", {"steps": N_("Steps"), "rows": N_("Rows seen")})
BATCH_SIZE = whole("batch_size", N_("Rows per mini-batch"), USUAL_BATCH, 2, 256)
RACE_SEED = whole("race_seed", N_("Shuffle seed"), 0, 0, 2**32 - 1)

OPTIMISER = choice("optimiser", N_("Optimiser"), "batch", _OPTIMISERS)
PINNED = structured("pinned", N_("Pinned run"), {str: str})  # settings, as a link carries them

POLY_DEGREE = whole("poly_degree", N_("Polynomial degree"), None, 1, MOST_DEGREE, per_table=True)
L2_PENALTY = real("l2", N_("L2 penalty"), 0.0, 0, 1e9)
