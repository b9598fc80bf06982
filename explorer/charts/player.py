"""The stage outside the app: in a notebook, or as one HTML file that plays offline."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path

import orjson
from plotly.offline import get_plotlyjs

from explorer.charts.theme import Spec
from explorer.charts.wire import Parts, Picture, to_json
from explorer.settings.general import SPEEDS
from explorer.text import _, language

SCRIPTS = ("dom", "marks", "pictures", "playback", "controls", "stage")


@dataclass(frozen=True)
class Playback:
    label: str  # what the counter counts
    counter: Sequence[str]  # its reading at each frame
    autoplay: bool = False
    smooth: bool = True  # glide between frames, or jump
    per_second: float = 12
    first: int = -1  # the frame shown on arrival
    captions: Sequence[str] = ()  # a sentence per frame, in place of the state's own


@cache
def stage_file(name: str) -> str:
    return (Path(__file__).parent / "stage" / name).read_text(encoding="utf-8")


def stage_script() -> str:
    """The stage as one script. Its files share a scope, so that no build step is needed."""
    return "\n".join(stage_file(f"{name}.js") for name in SCRIPTS)


def stage_words() -> dict[str, str]:
    return {
        "play": _("Play"),
        "pause": _("Pause"),
        "back": _("Step back"),
        "forward": _("Step forward"),
        "reset": _("Back to the start"),
        "scrub": _("Position"),
        "speed": _("Speed"),
        "speeds": " ".join(SPEEDS),
        "exact": _("Exact value"),
        "save": _("Download"),
        "working": _("Working…"),
        "offline": _("The server is not answering. Trying again…"),
    }


@dataclass(frozen=True)
class Animation:
    """Pictures that play together. Shows itself in Jupyter; `html()` is a page that needs nothing else."""

    pictures: Sequence[Picture]
    playback: Playback | None = None
    caption: str = ""
    grid: str = ""

    def message(self) -> Spec:
        parts = Parts()
        pictures = [parts.picture(picture) for picture in self.pictures]
        state = {"caption": self.caption, "grid": self.grid, "playback": self.playback, "pictures": pictures}
        return {"state": state, "parts": {key: orjson.Fragment(part) for key, part in parts.by_id.items()}}

    def html(self) -> str:
        # No "<" may stand in the data: a column named "</script>" would end the script.
        data = to_json([self.message(), stage_words()]).decode().replace("<", "\\u003c")
        return f"""<!doctype html>
<html lang="{language.get()}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>ML Explorer</title><style>{stage_file("stage.css")}</style>
<body class="stage-alone"><main></main><script>{get_plotlyjs()}</script>
<script>{stage_script()}
const [message, words] = {data};
const stage = new Stage(document.querySelector("main"), words);
stage.show(unpack(message, new Map()), true);</script></html>"""

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 680px; border: 0"
        return f'<iframe title="ML Explorer" style="{style}" srcdoc="{escape(self.html())}"></iframe>'


def animate(*pictures: Picture) -> Animation:
    """Play figures of the same run together, as the app does."""
    timed = next((meta for each in pictures if "counter" in (meta := _meta(each))), None)
    return Animation(pictures, Playback(_("Step"), timed["counter"], autoplay=True) if timed else None)


def _meta(picture: Picture) -> Spec:
    return getattr(getattr(picture, "layout", None), "meta", None) or {}
