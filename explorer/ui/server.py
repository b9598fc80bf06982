"""What `streamlit run app.py` and `ml-explorer` have in common."""

import gc
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from explorer.ui.routes import ROUTES
from explorer.ui.shell import main
from explorer.ui.shelves import served_paths


def app_arguments(paths: Iterable[Path]) -> dict[str, Any]:
    """The arguments of `st.App`, for a server that offers the tables in these files and folders."""
    served_paths[:] = paths
    gc.freeze()  # otherwise every collection walks all of scikit-learn and pandas, for 100 ms
    return {"script_path": main, "routes": ROUTES}
