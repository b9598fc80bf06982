"""Bytes to text."""

import re
from io import BytesIO
from itertools import islice

import chardet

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


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, with every line ending as a line feed, and the codec that was used."""
    if encoding is None:
        found = chardet.detect(_words(content), include_encodings=_SHORTLIST, compat_names=False)["encoding"]
        if found is None:
            raise ExplorerError(_("This file is not a table. Save it as CSV or XLSX."))
        encoding = _CODECS.get(found, found)
    try:
        text = content.decode(encoding)
    except (LookupError, TypeError, ValueError):
        raise ExplorerError(
            _(
                "The file cannot be read as {encoding}. Choose another encoding, or save it as UTF-8.",
                encoding=ENCODINGS.get(str(encoding), encoding),
            )
        ) from None
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in text:
        raise ExplorerError(_("This file is not a table. Save it as CSV or XLSX."))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text, encoding


def _words(content: bytes) -> bytes:
    """The cells that tell encodings apart. Among thousands of numbers, chardet would overlook them."""
    lines = b"".join(islice((line for line in BytesIO(content) if not line.isascii()), 200))
    cells = dict.fromkeys(re.split(rb'[,;"\t\r\n]', lines))
    return b" ".join(cell for cell in cells if not cell.isascii()) or content[:4096]
