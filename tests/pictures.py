"""Compares charts, drawn by the stage itself, with their baselines. `make screenshots` updates those."""

import os
from base64 import b64encode
from io import BytesIO
from pathlib import Path

import plotly.graph_objects as go
import streamlit
from PIL import Image, ImageChops
from pixelmatch.contrib.PIL import pixelmatch

from explorer.charts.player import Animation
from explorer.charts.wire import to_json

BASELINES = Path(__file__).parent / "screenshots"
RESULTS = Path(__file__).parent.parent / "test-results"
THRESHOLD, MOST_DIFFERENT = 0.1, 0.001  # the one tolerance: per pixel, and the share of pixels
WIDTH, HEIGHT = 640, 400


def mark(figure, role):
    """The one trace with this role."""
    (found,) = [trace for trace in figure.data if (trace.meta or {}).get("role") == role]
    return found


class Camera:
    def __init__(self, browser):
        self.page = browser.new_page(viewport={"width": 800, "height": HEIGHT + 24})
        self.page.set_content(Animation([]).html())
        # The font that the app uses comes with Streamlit, so it is the same on every machine.
        font = next(Path(streamlit.__file__).parent.rglob("SourceSansVF-Upright*.woff2"))
        source = f"url(data:font/woff2;base64,{b64encode(font.read_bytes()).decode()})"
        self.page.add_style_tag(
            content=f"@font-face {{ font-family: App; font-weight: 200 900; src: {source} }}"
            f"main {{ width: {WIDTH}px }}"
            "body.stage-alone { font-family: App } .stage .stage-caption { display: none }"
        )
        self.page.evaluate("document.fonts.load('15px App')")

    def shoot(self, picture):
        if isinstance(picture, go.Figure):
            go.Figure(picture.to_dict())  # charts skip Plotly's validation for speed, so it is done here
        script = """async (json) => {
            stage.show({ pictures: [], caption: "" });
            stage.show(unpack(JSON.parse(json), new Map()), true);
            await stage.cells[0].ready;
            for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
        }"""
        self.page.evaluate(script, to_json(Animation([picture]).message()).decode())
        return Image.open(BytesIO(self.page.locator(".stage-grid").screenshot())).convert("RGB")

    def compare(self, picture, name):
        shot, path = self.shoot(picture), BASELINES / f"{name}.png"
        if os.environ.get("UPDATE_SCREENSHOTS") and not (path.exists() and _alike(shot, path)[0]):
            path.parent.mkdir(parents=True, exist_ok=True)
            shot.save(path, optimize=True)
        assert path.exists(), f"{name} has no baseline: run `make screenshots`"
        alike, difference = _alike(shot, path)
        if not alike:
            RESULTS.mkdir(exist_ok=True)
            for kind, image in (("actual", shot), ("difference", difference)):
                image.save(RESULTS / f"{name.replace('/', '-')}-{kind}.png")
        assert alike, f"{name} differs from its baseline: see {RESULTS.name}/"


def _alike(shot, path):
    baseline, difference = Image.open(path).convert("RGB"), Image.new("RGBA", shot.size)
    if baseline.size != shot.size:
        return False, difference
    identical = ImageChops.difference(shot, baseline).getbbox() is None
    different = 0 if identical else pixelmatch(shot, baseline, difference, threshold=THRESHOLD)
    return different <= MOST_DIFFERENT * WIDTH * HEIGHT, difference
