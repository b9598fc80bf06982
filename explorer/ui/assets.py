"""The scripts and styles that belong to the app rather than to the charts."""

from functools import cache
from pathlib import Path


@cache
def browser_file(name: str) -> str:
    return (Path(__file__).parent / "browser" / name).read_text(encoding="utf-8")
