"""Each setting's range, default, label and URL key, written once.

Sliders, links and scenes all read these.
"""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from explorer.settings.kinds import SETTINGS, Setting

__all__ = ["SETTINGS", "Setting", "parse_link"]

for _module in iter_modules(__path__):  # a setting enters SETTINGS as its module defines it
    import_module(f"{__name__}.{_module.name}")


def parse_link(query: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The good values by key, and the keys whose values were bad. Keys that are not ours are passed over."""
    values, bad = {}, []
    for key, text in query.items():
        if key in SETTINGS and text != "":
            try:
                values[key] = SETTINGS[key].parse(text)
            except ValueError, RecursionError:
                bad.append(key)
    return values, bad


def as_texts(changes: Mapping[Setting[Any], Any]) -> dict[str, str]:
    return {setting.key: setting.text(value) for setting, value in changes.items()}
