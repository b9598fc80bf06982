from explorer.tables.preparation import SCALINGS
from explorer.text import _


def scaling_name(scaling: str) -> str:
    """As a title, where a bare "None" would say too little."""
    return _("No scaling") if scaling == "none" else _(SCALINGS[scaling][0])
