"""The table files that one user can choose from."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from hashlib import blake2b
from pathlib import Path

from explorer.errors import ExplorerError
from explorer.tables.reading import MAX_BYTES, SUFFIXES
from explorer.text import _

SERVED, UPLOADED = "file:", "upload:"


@dataclass(frozen=True, eq=False)
class TableFile:
    name: str
    content: bytes

    @cached_property
    def fingerprint(self) -> str:
        return blake2b(self.content, digest_size=16).hexdigest()

    @property
    def address(self) -> str:
        """An upload's name in links. The digits tell it from another file of the same name."""
        return f"{UPLOADED}{self.fingerprint[:10]}:{self.name}"


@dataclass(eq=False)
class Shelf:
    paths: Iterable[Path] = ()  # files and folders that the server offers to everyone
    uploads: dict[str, TableFile] = field(default_factory=dict)  # this user's own, by address

    def served(self, suffixes: Collection[str] = SUFFIXES) -> dict[str, Path]:
        """By address. Folders are listed afresh, so a file dropped into one appears at once."""
        found: dict[str, Path] = {}
        for path in dict.fromkeys(self._served_files(suffixes)):
            address = f"{SERVED}{path.name}"
            while address in found:
                address += "+"
            found[address] = path
        return found

    def open(self, address: str) -> TableFile:
        """Never another table in its place: a link's numbers belong to its own file."""
        if path := self.served().get(address):
            try:
                return _file_at(path, path.stat().st_mtime_ns)
            except OSError as error:
                raise ExplorerError(_("“{name}” cannot be opened.", name=path.name)) from error
        for upload in list(self.uploads.values()):
            if upload.address.split(":")[:2] == address.split(":")[:2]:  # renaming a file does not change it
                return upload
        raise ExplorerError(
            _(
                "This link was made with the file “{name}”. Upload that file to see its numbers.",
                name=title(address),
            )
        )

    def _served_files(self, suffixes: Collection[str]) -> Iterator[Path]:
        for path in self.paths:
            for each in sorted(path.iterdir()) if path.is_dir() else [path]:
                if (
                    each.suffix.lower() in suffixes
                    and each.is_file()
                    and not each.name.startswith((".", "~$"))
                ):
                    yield each


def title(address: str) -> str:
    return address.split(":", 2)[-1] if address.startswith(UPLOADED) else address.removeprefix(SERVED)


@lru_cache(maxsize=4)
def _file_at(path: Path, _modified: int) -> TableFile:
    with path.open("rb") as file:
        return TableFile(path.name, file.read(MAX_BYTES + 1))  # enough for the reader to refuse it
