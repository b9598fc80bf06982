"""Settings of the pages that prepare a table and predict new cases."""

from explorer.settings.kinds import CELL, choice, name, structured, whole
from explorer.text import N_

COLUMN_PAGE = whole("column_page", N_("Page of columns"), 1, 1, 1000, per_table=True)
COLUMN = name("column", N_("Feature shown"))
# An order with categories still to pick. It takes effect, as `order`, once it is whole.
ORDER_SO_FAR = structured("order_so_far", N_("Category order"), {str: [CELL]})

PREDICTOR = choice(
    "predictor",
    N_("Predict with"),
    "descent",
    {"descent": N_("The descent run"), "model": N_("The chosen model"), "winner": N_("The tuning winner")},
)
CASE = structured("case", N_("New case"), {str: CELL})  # by feature; the others take a typical value
