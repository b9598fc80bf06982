"""A panel is one view of a page: its controls, and a function from their values to what the stage shows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from explorer.charts.player import Playback
from explorer.charts.wire import Picture
from explorer.panels.controls import Control
from explorer.panels.view import View


@dataclass(frozen=True)
class State:
    caption: str  # one sentence on what the pictures show, worked out from the result
    pictures: Sequence[Picture]
    grid: str = ""  # such as "aab/aac": a letter per picture, a slash between rows
    playback: Playback | None = None
    readouts: Mapping[str, str] = field(default_factory=dict)  # a few large figures beside the controls
    facts: Mapping[str, float | str] = field(default_factory=dict)  # for a scene's answer to quote
    notes: Sequence[str] = ()  # warnings
    progress: float | None = None  # the share done, while more is to come
    lasting: bool = True  # False if the same settings may show something else next time


@dataclass(frozen=True)
class Panel:
    name: str  # its `tab` in links
    title: str  # untranslated
    controls: Callable[[View], Sequence[Control]]
    draw: Callable[[View], Iterator[State]]  # partial states while slow work goes on; the last is whole
    tables: Callable[[View], Mapping[str, pd.DataFrame]] = lambda _view: {}  # by title, shown below


@dataclass(frozen=True)
class Page:
    address: str
    title: str  # untranslated
    panels: Sequence[Panel]
