"""What `streamlit run app.py` and `ml-explorer` have in common."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import net_util

from explorer.tables.reading import MAX_BYTES
from explorer.ui.process import tune_process
from explorer.ui.routes import ROUTES
from explorer.ui.share import room_addresses
from explorer.ui.shell import main
from explorer.ui.shelves import served_paths
from explorer.ui.worker import worker

HEAD_START_SECONDS = 10  # for the first picture; a class must not have to wait for the second process


def app_arguments(paths: Iterable[Path]) -> dict[str, Any]:
    """The arguments of `st.App`, for a server that offers the tables and lectures in these files and
    folders."""
    served_paths[:] = paths
    # Streamlit asks outside hosts for this machine's addresses, and has no setting to stop it.
    vars(net_util).update(
        get_external_ip=lambda: None, get_internal_ip=lambda: next(iter(room_addresses()), None)
    )
    MultiPartParser.spool_max_size = 2 * MAX_BYTES  # or an upload over 1 MB would pass through the disk
    tune_process()
    return {"script_path": main, "routes": ROUTES, "lifespan": _lifespan}


@asynccontextmanager
async def _lifespan(_app: object) -> AsyncIterator[None]:
    asyncio.get_running_loop().call_later(HEAD_START_SECONDS, worker.start)
    yield
    worker.stop()
