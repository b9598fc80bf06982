"""A small table of text that stands among the charts on the stage."""

from collections.abc import Sequence
from dataclasses import dataclass

type Rows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Sheet:
    title: str
    header: Sequence[str]
    rows: Rows
    note: str = ""
    strong: Sequence[int] = ()  # the rows to emphasise
    frames: Sequence[Rows] = ()  # the rows at each frame of playback
    prose: bool = False  # sentences or formulas: left-aligned, and allowed to wrap
