"""What one user is looking at: the settings of a link, and the table and split that they lead to."""

from collections.abc import Collection, Hashable, Mapping
from contextlib import suppress
from typing import Any

import pandas as pd

from explorer.errors import ExplorerError
from explorer.panels.sharing import shared
from explorer.panels.shelf import SERVED, UPLOADED, Shelf, TableFile
from explorer.settings import SETTINGS, Setting, as_texts, general, parse_link
from explorer.settings.reading import CORRECTIONS
from explorer.tables.builtin import BUILTINS, builtin_frame
from explorer.tables.dataset import Dataset
from explorer.tables.reading import Reading, ReadOptions, read
from explorer.text import _


class View:
    def __init__(self, query: Mapping[str, str] | None = None, shelf: Shelf | None = None) -> None:
        self.shelf = shelf or Shelf()
        self._values, self.rejected = parse_link(query or {})
        self._dataset: Dataset | None = None
        self._parts: tuple[Dataset, Dataset] | None = None
        if self.table not in BUILTINS and not self.table.startswith((SERVED, UPLOADED)):
            self.reject(general.TABLE)

    def __getitem__[T](self, setting: Setting[T]) -> T:
        return self._values.get(setting.key, setting.default)

    @property
    def query(self) -> dict[str, str]:
        """The settings as a link carries them: only those that differ from their defaults."""
        texts = ((key, SETTINGS[key].text(value)) for key, value in self._values.items())
        return {key: text for key, text in texts if text}

    def but(self, changes: Mapping[Setting[Any], Any]) -> View:
        return View(self.query | as_texts(changes), self.shelf)

    def reject(self, setting: Setting[Any]) -> None:
        """Fall back to the default, because the value does not suit this table. The page says so."""
        if self._values.pop(setting.key, None) is not None:
            self.rejected.append(setting.key)

    def pick[T](self, setting: Setting[Any], options: Collection[T], otherwise: T) -> T:
        """The setting's value where it is set and among the options."""
        if self[setting] not in options:
            self.reject(setting)
        return self[setting] if self[setting] in options else otherwise

    def notes(self) -> list[str]:
        names = ", ".join(_(SETTINGS[key].label) for key in self.rejected)
        return [
            _("These had a value that cannot be used, and are back at their defaults: {names}.", names=names)
        ] * bool(names)

    @property
    def language(self) -> str:
        """Away from Streamlit, which alone knows the browser's."""
        return self[general.LANGUAGE] or "en"

    @property
    def table(self) -> str:
        return self[general.TABLE]

    @property
    def synthetic(self) -> bool:
        return self.table in BUILTINS and BUILTINS[self.table].synthetic

    @property
    def file(self) -> TableFile | None:
        return None if self.table in BUILTINS else self.shelf.open(self.table)

    @property
    def reading(self) -> Reading | None:
        """How the file was read; None for a built-in table."""
        file = self.file
        return shared(_read, file, self._read_options()) if file else None

    @property
    def frame(self) -> pd.DataFrame:
        """The whole table, before a target or features are chosen."""
        return reading.frame if (reading := self.reading) else shared(builtin_frame, *self._recipe())

    @property
    def data(self) -> Dataset:
        if self._dataset is None:
            self._dataset = self._make_dataset()
        return self._dataset

    @property
    def train(self) -> Dataset:
        return self._split()[0]

    @property
    def test(self) -> Dataset:
        return self._split()[1]

    @property
    def source(self) -> str | None:
        """The content of the table's file, as a digest; None for a built-in, or a file that is not here."""
        with suppress(ExplorerError):
            return file.fingerprint if (file := self.file) else None
        return None

    @property
    def fingerprint(self) -> Hashable:
        """Equal only for views that show the same, in any one language. An upload counts by content."""
        settings = frozenset(item for item in self.query.items() if item[0] != general.LANGUAGE.key)
        return settings, tuple(self.rejected), self.source

    def _split(self) -> tuple[Dataset, Dataset]:
        if self._parts is None:
            self._parts = shared(Dataset.split, self.data, self[general.TEST_SIZE], self[general.SEED])
        return self._parts

    def _read_options(self) -> ReadOptions:
        return ReadOptions(**{setting.key: self[setting] for setting in CORRECTIONS})

    def _recipe(self) -> tuple[Any, ...]:
        if file := self.file:
            return file.fingerprint, self._read_options()
        shape: tuple[Setting[Any], ...] = (
            (general.ROWS, general.NOISE, general.TABLE_SEED) if self.synthetic else ()
        )
        return self.table, *(self[setting] for setting in shape)

    def _make_dataset(self) -> Dataset:
        frame = self.frame
        usual = BUILTINS[self.table].target if self.table in BUILTINS else None
        target = self.pick(general.TARGET, frame.columns.tolist(), usual)
        for setting in (general.FEATURES, general.ORDER, general.BASELINES):
            if self[setting] and not set(self[setting]) <= set(frame.columns):
                self.reject(setting)
        features = self[general.FEATURES] and [name for name in self[general.FEATURES] if name != target]
        return shared(
            _dataset,
            _Keyed(frame, self._recipe()),
            target=target,
            features=features,
            task=self[general.TASK],
            ordered=self[general.ORDER],
            baselines=self[general.BASELINES],
        )


class _Keyed:
    """A frame that the cache knows by how it was made, which is far quicker than by its content."""

    def __init__(self, frame: pd.DataFrame, fingerprint: Hashable) -> None:
        self.frame, self.fingerprint = frame, fingerprint


def _read(file: TableFile, options: ReadOptions) -> Reading:
    return read(file.content, file.name, options)


def _dataset(table: _Keyed, **choices: Any) -> Dataset:
    return Dataset.from_frame(table.frame, **choices)
