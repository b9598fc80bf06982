"""What `streamlit run app.py` and `ml-explorer` have in common."""

import ctypes
import gc
import platform
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import net_util
from threadpoolctl import threadpool_limits

from explorer.tables.reading import MAX_BYTES
from explorer.ui.routes import ROUTES
from explorer.ui.share import room_addresses
from explorer.ui.shell import main
from explorer.ui.shelves import served_paths

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from malloc.h


def app_arguments(paths: Iterable[Path]) -> dict[str, Any]:
    """The arguments of `st.App`, for a server that offers the tables and lectures in these files and
    folders."""
    served_paths[:] = paths
    # Streamlit asks outside hosts for this machine's addresses, and has no setting to stop it.
    vars(net_util).update(
        get_external_ip=lambda: None, get_internal_ip=lambda: next(iter(room_addresses()), None)
    )
    MultiPartParser.spool_max_size = 2 * MAX_BYTES  # or an upload over 1 MB would pass through the disk
    threadpool_limits(1, "blas")  # its idle threads spin, and take a core from the class
    if platform.libc_ver()[0] == "glibc":
        tune = ctypes.CDLL(None).mallopt
        tune(M_ARENA_MAX, 1)  # it would keep a heap for each thread, and none would shrink
        tune(M_MMAP_THRESHOLD, 2_000_000)  # evicted tables would leave holes in the heap
        tune(M_TRIM_THRESHOLD, 32_000_000)
    gc.freeze()  # otherwise every collection walks all of scikit-learn and pandas, for 100 ms
    return {"script_path": main, "routes": ROUTES}
