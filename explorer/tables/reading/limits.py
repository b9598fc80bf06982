"""How large a table may be."""

from explorer.errors import ExplorerError
from explorer.text import _

MEGABYTE = 2**20
MAX_BYTES = 100 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 1_000
MAX_CELLS = 30_000_000
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MARGIN_ROWS = 1_000  # titles, the header and footnotes do not count against MAX_ROWS


def require_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ExplorerError(
            _("The file is larger than the limit of {limit} MB.", limit=MAX_BYTES // MEGABYTE)
        )


def require_shape(rows: int, columns: int, margin: int = MARGIN_ROWS) -> None:
    if rows > MAX_ROWS + margin:
        raise ExplorerError(_("The table has more than the limit of {limit:,} rows.", limit=MAX_ROWS))
    if columns > MAX_COLUMNS:
        raise ExplorerError(_("The table has more than the limit of {limit:,} columns.", limit=MAX_COLUMNS))
    if (rows - margin) * columns > MAX_CELLS:
        raise ExplorerError(_("The table has more than the limit of {limit:,} cells.", limit=MAX_CELLS))
