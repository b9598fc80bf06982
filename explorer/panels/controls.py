"""The stage's controls, made from settings."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import floor, log10
from typing import Any

import numpy as np

from explorer.panels.view import View
from explorer.settings import Setting, as_texts
from explorer.text import _, number

type Changes = Mapping[Setting[Any], Any]
COARSE = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
FINE = (1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3.2, 3.6, 4, 4.5, 5, 5.6, 6.3, 7, 8, 9)


@dataclass(frozen=True)
class Control:
    kind: str  # the name of its builder in controls.js
    key: str
    label: str
    values: Sequence[str]  # as a link carries them
    texts: Sequence[str] = ()
    at: int | Sequence[int] = 0
    text: str = ""
    hint: str = ""
    also: Mapping[str, str] = field(default_factory=dict)  # other settings that change with it
    first: int = 0
    typed: Mapping[str, Any] | None = None  # what may be typed, and what to say of anything else
    mark: tuple[float, str] | None = None  # its share of the track, and its label


def slider(
    setting: Setting[Any],
    value: float,
    ticks: Iterable[Any] | None = None,
    *,
    label: str = "",
    hint: str = "",
    typed: bool = False,
    mark: tuple[float, str] | None = None,
    also: Changes | None = None,
) -> Control:
    """`ticks` are the values along the track: by default every whole number that the setting allows."""
    stops = list(range(setting.low, setting.high + 1) if ticks is None else ticks)
    track = np.array(stops, dtype=float)
    counting = stops == list(range(int(stops[0]), int(stops[0]) + len(stops)))
    if mark:
        rising = np.argsort(track)
        mark = float(np.interp(mark[0], track[rising], rising)) / max(len(stops) - 1, 1), mark[1]
    return Control(
        "slider",
        setting.key,
        label or _(setting.label),
        [setting.text(stop) for stop in stops],
        [number(stop) for stop in stops],
        int(np.abs(track - value).argmin()),
        number(value, 6),
        hint,
        as_texts(also or {}),
        int(stops[0]) if counting else 0,
        _typeable(setting) if typed else None,
        mark,
    )


def choice(
    setting: Setting[Any],
    value: Any,
    options: Mapping[Any, str] | None = None,
    *,
    label: str = "",
    hint: str = "",
    also: Changes | None = None,
) -> Control:
    """`options` maps values to the text shown: by default the setting's own."""
    options = options or _options(setting)
    values, at = [setting.text(option) for option in options], list(options).index(value)
    return Control(
        "choice",
        setting.key,
        label or _(setting.label),
        values,
        list(options.values()),
        at,
        "",
        hint,
        as_texts(also or {}),
    )


def several(setting: Setting[Any], view: View) -> Control:
    options = _options(setting)
    chosen = [at for at, name in enumerate(options) if name in view[setting]]
    return Control("several", setting.key, _(setting.label), list(options), list(options.values()), chosen)


def switch(setting: Setting[bool], view: View, hint: str = "") -> Control:
    values = [setting.text(False), setting.text(True)]
    return Control("switch", setting.key, _(setting.label), values, at=int(view[setting]), hint=hint)


def button(label: str, changes: Changes, hint: str = "") -> Control:
    """Its key, by which a scene names it, is that of the first setting that it changes."""
    (key, value), *others = as_texts(changes).items()
    return Control("button", key, label, [value], hint=hint, also=dict(others))


def log_ticks(low: float, high: float, digits: Sequence[float] = COARSE) -> list[float]:
    """Round numbers from `low` to `high`, evenly spread on a logarithmic track."""
    powers = range(floor(log10(low)), floor(log10(high)) + 1)
    ticks = (float(f"{digit}e{power}") for power in powers for digit in digits)
    return [tick for tick in ticks if low <= tick <= high]


def even_ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers, evenly spaced, from about `low` to about `high`."""
    least = (high - low) / most
    gap = log_ticks(least, 10 * least, (1, 2, 2.5, 5))[0]
    return [float(f"{at * gap:.12g}") for at in range(round(low / gap), round(high / gap) + 1)]


def whole_log_ticks(low: int, high: int) -> list[int]:
    return sorted({low, high, *(round(tick) for tick in log_ticks(low, high))})


def _typeable(setting: Setting[Any]) -> dict[str, Any]:
    whole = isinstance(setting.parse(str(setting.high)), int)
    words = (
        _("Type a whole number from {low} to {high}.") if whole else _("Type a number from {low} to {high}.")
    )
    if 0 < setting.low < 1e-30:  # its limits only guard against overflow
        words = _("Type a number above 0.")
    low, high = (f"{limit:,.10g}" for limit in (setting.low, setting.high))
    return {
        "low": setting.low,
        "high": setting.high,
        "whole": whole,
        "refusal": words.format(low=low, high=high),
    }


def _options(setting: Setting[Any]) -> dict[str, str]:
    return {name: _(title) for name, title in (setting.options or {}).items()}
