"""Translations. Source text is English; other languages come from gettext catalogues."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "zh-TW": "繁體中文"}

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def catalogue(code: str) -> dict[str, str]:
    if code == "en":
        return {}
    with (Path(__file__).parent / "locale" / code.replace("-", "_") / "messages.po").open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in read_po(file) if entry.id}


def _(message: str, /, **values: object) -> str:
    """The message in the current language, with its {placeholders} filled in."""
    translated = catalogue(language.get()).get(message) or message
    return translated.format(**values) if values else translated


def N_(message: str) -> str:
    """Mark a message that `_` will translate when it is shown."""
    return message


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


def number(value: float, digits: int = 4) -> str:
    """A figure for people to read: a few significant digits, and no exponent for everyday sizes."""
    if value != value or abs(value) == float("inf"):
        return "—"
    if min(1000, 10**digits - 0.5) <= abs(value) < 1e9:
        return f"{value:,.0f}"
    return f"{value + 0.0:,.{digits}g}"
