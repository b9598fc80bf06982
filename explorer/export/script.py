"""Python source, gathered in cells. Values enter it only through `literal`, so a user's text stays text."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from inspect import signature
from math import isinf, isnan
from textwrap import dedent, indent
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.pipeline import Pipeline, make_pipeline

from explorer.tables.dataset import Dataset

WIDTH = 88


class Script:
    def __init__(self, data: Dataset) -> None:
        self.data = data  # the rows that it reads
        self._cells: list[str] = []
        self._imports: dict[str, set[str]] = defaultdict(set)

    def add(self, comment: str, *parts: str) -> None:
        """A cell. `comment` is our own text, never a user's."""
        self._cells.append("\n".join([f"# {comment}", *parts]))

    def extend(self, *parts: str) -> None:
        self._cells[-1] = "\n".join([self._cells[-1], *parts])

    def use(self, thing: Any) -> str:
        """Imports a class or function from its public module, and gives its name."""
        self._imports[thing.__module__.split("._")[0]].add(thing.__name__)
        return thing.__name__

    def call(self, thing: Any, /, *arguments: str, **values: Any) -> str:
        """`arguments` are source already; `values` are not."""
        named = (f"{name}={self.literal(value)}" for name, value in values.items())
        return bracketed(f"{self.use(thing)}(", [*arguments, *named], ")")

    def literal(self, value: Any) -> str:
        """Source for plain data or an unfitted estimator."""
        if isinstance(value, Pipeline):
            return self.call(make_pipeline, *(self.literal(step) for _name, step in value.steps))
        if isinstance(value, BaseEstimator):
            usual = signature(type(value)).parameters
            given = value.get_params(deep=False).items()
            return self.call(type(value), **{k: v for k, v in given if repr(v) != repr(usual[k].default)})
        if isinstance(value, Mapping):
            return bracketed("{", [f"{key!r}: {self.literal(item)}" for key, item in value.items()], "}")
        if isinstance(value, list | tuple):
            return bracketed("[", [self.literal(item) for item in value], "]")
        if isinstance(value, float) and (isinf(value) or isnan(value)):
            return repr(float(value)).replace("inf", "np.inf").replace("nan", "np.nan")
        if isinstance(value, type):
            return value.__name__
        return repr(value.item() if isinstance(value, np.generic) else value)

    @property
    def cells(self) -> list[str]:
        imports = [
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(self._imports.items())
        ]
        return ["\n".join(["import numpy as np", "import pandas as pd", *imports]), *self._cells]

    @property
    def text(self) -> str:
        return "\n\n".join(self.cells) + "\n"


def block(template: str, **sources: object) -> str:
    """An indented template, with source put in its {places}."""
    return dedent(template).strip().format(**sources)


def bracketed(opening: str, items: Sequence[str], closing: str) -> str:
    """On one line if that fits. Otherwise calls get a line each, and plain values fill their lines."""
    whole = f"{opening}{', '.join(items)}{closing}"
    if len(whole) <= WIDTH and "\n" not in whole:
        return whole
    lines: list[str] = []
    for item in items:
        if lines and "(" not in opening + item and len(lines[-1]) + len(item) < WIDTH - 6:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{item},")
    return "\n".join([opening, indent("\n".join(lines), "    "), closing])
