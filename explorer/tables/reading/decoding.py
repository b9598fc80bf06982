"""Bytes to text."""

import re
from codecs import BOM_UTF8
from io import BytesIO
from itertools import filterfalse, islice

import chardet
import pyarrow as pa

from explorer.errors import ExplorerError
from explorer.text import _

# Python's codec -> the name that people know.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "cp950": "Big5",
    "gb18030": "GB18030",
    "cp932": "Shift-JIS",
    "cp1252": "Windows-1252",
}
# chardet's name -> our codec. Excel's Big5 is cp950, which differs from other Big5 codecs in ～ and ‧.
_CODECS = {"ascii": "utf-8", "utf-8-sig": "utf-8", "big5hkscs": "cp950"}
_SHORTLIST = sorted({*ENCODINGS, *_CODECS} - {"cp950"})


def decode(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, which is what Arrow reads, and the codec that it was in."""
    if encoding is None:
        found = chardet.detect(_words(content), include_encodings=_SHORTLIST, compat_names=False)["encoding"]
        if found is None:
            raise ExplorerError(_("This file is not a table. Save it as CSV or XLSX."))
        encoding = _CODECS.get(found, found)
    try:
        content = content if encoding == "utf-8" else content.decode(encoding).encode()
        pa.array([content], pa.binary()).cast(pa.string())  # checks UTF-8 without building a str
    except LookupError, TypeError, ValueError:
        raise ExplorerError(
            _(
                "The file cannot be read as {encoding}. Choose another encoding, or save it as UTF-8.",
                encoding=ENCODINGS.get(str(encoding), encoding),
            )
        ) from None
    content = content.removeprefix(BOM_UTF8).rstrip(b"\0\x1a")
    if b"\0" in content:  # database exports pad cells with a few; many mean that this is not text
        if content.count(b"\0") > len(content) / 20:
            raise ExplorerError(_("This file is not a table. Save it as CSV or XLSX."))
        content = content.replace(b"\0", b"")
    return content, encoding


def _words(content: bytes) -> bytes:
    """The cells that tell encodings apart. Among thousands of numbers, chardet would overlook them."""
    if content.isascii():
        return content[:100]
    lines = list(islice(filterfalse(bytes.isascii, BytesIO(content)), 200))
    cells = dict.fromkeys(re.split(rb'[,;"\t\r\n]', b"".join(lines)))
    return b" ".join(cell for cell in cells if not cell.isascii())
