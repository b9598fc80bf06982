"""What a setting is: its URL key, label, default and allowed values, and how it reads and writes as text."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

SETTINGS: dict[str, Setting[Any]] = {}


@dataclass(frozen=True, eq=False)
class Setting[T]:
    key: str
    label: str  # untranslated
    default: T
    parse: Callable[[str], T]  # raises ValueError on a bad value
    write: Callable[[Any], str] = str
    low: Any = None
    high: Any = None
    options: Mapping[str, str] | None = None  # value -> untranslated label
    per_table: bool = False  # does not carry over to another table

    def __post_init__(self) -> None:
        if self.key in SETTINGS:
            raise KeyError(f"two settings have the key {self.key}")
        SETTINGS[self.key] = self

    def text(self, value: Any) -> str:
        """The value as a link carries it. The default is empty, and so left out."""
        return "" if value is None or value == self.default else self.write(value)


def whole[T](
    key: str, label: str, default: T, low: int, high: int, per_table: bool = False
) -> Setting[int | T]:
    return Setting(key, label, default, _within(int, low, high), low=low, high=high, per_table=per_table)


def real[T](
    key: str, label: str, default: T, low: float, high: float, per_table: bool = False
) -> Setting[float | T]:
    def write(value: float) -> str:
        return repr(float(value)).removesuffix(".0")

    return Setting(key, label, default, _within(float, low, high), write, low, high, per_table=per_table)


def choice[T](
    key: str, label: str, default: T, options: Mapping[str, str], per_table: bool = False
) -> Setting[str | T]:
    return Setting(
        key, label, default, lambda text: _one_of(text, options), options=options, per_table=per_table
    )


def several(
    key: str, label: str, default: tuple[str, ...], options: Mapping[str, str]
) -> Setting[tuple[str, ...]]:
    def parse(text: str) -> tuple[str, ...]:
        chosen = {_one_of(name, options) for name in text.split(",")}
        return tuple(name for name in options if name in chosen)

    return Setting(key, label, default, parse, ",".join, options=options)


def switch(key: str, label: str, default: bool = False) -> Setting[bool]:
    return Setting(
        key, label, default, lambda text: _one_of(text, ("0", "1")) == "1", lambda on: str(int(on))
    )


def name(key: str, label: str, per_table: bool = True) -> Setting[str | None]:
    """Any text, such as a column's name. `View.pick` checks it against the table."""
    return Setting(key, label, None, str, per_table=per_table)


def structured(key: str, label: str, shape: Any, per_table: bool = True) -> Setting[Any]:
    """JSON of a given shape, None by default: a type or tuple of types, `[shape]` or `{str: shape}`."""

    def parse(text: str) -> Any:
        value = json.loads(text)
        if not _fits(value, shape):
            raise ValueError(text)
        return value

    def write(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    return Setting(key, label, None, parse, write, per_table=per_table)


NUMBER = (int, float)
CELL = (str, int, float, bool, type(None))


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, list):
        return isinstance(value, list) and all(_fits(item, shape[0]) for item in value)
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(_fits(item, shape[str]) for item in value.values())
    return isinstance(value, shape) and (not isinstance(value, NUMBER) or abs(value) < 1e100)


def _within(convert: Callable[[str], Any], low: float, high: float) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        value = convert(text)
        if not low <= value <= high:
            raise ValueError(text)
        return value

    return parse


def _one_of(text: str, options: Any) -> str:
    if text not in options:
        raise ValueError(text)
    return text
