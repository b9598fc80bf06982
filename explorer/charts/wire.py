"""Pictures as the stage's script reads them.

A figure is parted in two. Plotly draws the *base*: axes, legend and any trace that is not a mark.
The script draws the *marks* over it. While the base stays the same, only the marks are redrawn.
"""

from dataclasses import asdict, dataclass, field
from hashlib import blake2b
from math import ceil, log10
from typing import Any

import numpy as np
import orjson
import plotly.graph_objects as go

from explorer.charts.sheet import Sheet
from explorer.charts.theme import Draft, Spec

type Picture = go.Figure | Draft | Sheet


def to_json(value: Any) -> bytes:
    roomy = orjson.dumps(value, default=lambda array: array.tolist(), option=orjson.OPT_SERIALIZE_NUMPY)
    return bytes(memoryview(roomy))  # orjson's own keep their spare room: 4 kB, or many times their length


@dataclass
class Parts:
    """Pieces of JSON under their hashes, so that what many states share is sent once."""

    by_id: dict[str, bytes] = field(default_factory=dict)

    def add(self, value: Any) -> str:
        encoded = to_json(value)
        key = blake2b(encoded, digest_size=6).hexdigest()
        self.by_id[key] = encoded
        return key

    def picture(self, picture: Picture, with_frames: bool = True) -> Spec:
        if isinstance(picture, Sheet):
            return {"sheet": self.add(asdict(picture) | ({} if with_frames else {"frames": ()}))}
        if not isinstance(picture, Draft):
            picture = Draft(
                [trace.to_plotly_json() for trace in picture.data], picture.layout.to_plotly_json()
            )
        layout = dict(picture.layout)
        title = layout.pop("title", {})
        # The counter changes with the run, and the base must not.
        layout["meta"] = {key: value for key, value in (layout.get("meta") or {}).items() if key != "counter"}
        base, marks = [], []
        for trace in picture.data:
            if not (isinstance(trace.get("meta"), dict) and "role" in trace["meta"]):
                base.append(trace)
                continue
            marks.append(self.add(_light(trace, layout, with_frames)))
            if trace["showlegend"]:
                base.append(trace | {"x": [None], "y": [None], "meta": None})
        return {
            "title": title.get("text", ""),
            "note": title.get("subtitle", {}).get("text", ""),
            "base": self.add({"data": base, "layout": layout}),
            "marks": marks,
        }


def _light(mark: Spec, layout: Spec, with_frames: bool) -> Spec:
    frames = mark["meta"].get("frames", {}) if with_frames else {}
    light = mark | {"meta": mark["meta"] | {"frames": {}}}
    for key in "xy":
        axis = layout[f"{key}axis{mark.get(f'{key}axis', key)[1:]}"]
        light[key] = _rounded(mark[key], axis)
        if key in frames:
            light["meta"]["frames"][key] = _rounded(frames[key], axis)
    return light


def _rounded(values: np.ndarray, axis: Spec) -> np.ndarray:
    """Finer than a pixel, and a third of the digits."""
    with np.errstate(all="ignore"):
        if axis["type"] == "log":
            scale = 10.0 ** (4 - np.floor(np.log10(values)))
            return np.ascontiguousarray(np.rint(values * scale) / scale, dtype=np.float32)
        low, high = axis["range"]
        return np.ascontiguousarray(np.round(values, 4 - ceil(log10(abs(high - low) or 1))))
