"""The stage's own addresses on the server: its scripts, and its states.

States travel by plain HTTP, not through a Streamlit rerun, which takes several frames before any work starts.
"""

import asyncio
import gzip
from collections.abc import AsyncIterator
from functools import cache
from hashlib import blake2b
from math import inf
from time import monotonic

import orjson
from plotly.offline import get_plotlyjs
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from explorer.charts.player import stage_file, stage_script
from explorer.panels.messages import Message, messages
from explorer.panels.pages import PAGES
from explorer.panels.view import View
from explorer.text import speaking
from explorer.ui.assets import browser_file
from explorer.ui.shelves import shelf_for
from explorer.ui.traffic import DRAWING_SECONDS, traffic
from explorer.ui.worker import worker

MOST_REQUEST_BYTES = 2**20
MOST_BYTES_AHEAD = 3_000_000  # for one slider; compression leaves a quarter of it
BYTES_UNFINISHED = 1_200_000  # spread over a run, however long; between pictures only the bar moves
MOST_SECONDS_AHEAD = 0.8  # a state slower than this is computed only when it is asked for
# An unfinished picture would flicker where a whole one has just been, and in a drag most of all.
PATIENCE_SECONDS, PATIENCE_SECONDS_ON_ARRIVAL = 0.05, 0.015


async def states(request: Request) -> Response:
    """A line per state, partial ones first. With `ahead`, the whole state for each value of one setting."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MOST_REQUEST_BYTES:
            return Response(status_code=413)
    try:
        # Another site cannot make a browser send this content type without our leave.
        asked = orjson.loads(body if request.headers["content-type"] == "application/json" else b"")
        page, shelf = PAGES[asked["page"]], shelf_for(str(asked["shelf"]))
        query = {str(key): str(value) for key, value in asked["settings"].items()}
        ahead = [
            query | {str(asked["ahead"]["key"]): str(value)}
            for value in asked.get("ahead", {}).get("values", ())
        ]
    except KeyError, TypeError, ValueError, AttributeError:
        return Response(status_code=400)
    sent: set[str] = set()

    def pulled(view: View, with_frames: bool) -> AsyncIterator[Message]:
        patience = PATIENCE_SECONDS_ON_ARRIVAL if asked.get("arriving") else PATIENCE_SECONDS
        steps = messages(page, view, with_frames, patience if with_frames else inf)

        def step() -> Message | None:
            with speaking(view.language):
                return next(steps, None)

        return traffic.in_turns(step)

    async def current() -> AsyncIterator[bytes]:
        pause = DRAWING_SECONDS if asked.get("arriving") else 0
        traffic.last_asked, shown, spent = monotonic(), None, 0
        view, with_frames = View(query, shelf), not asked.get("light")
        with traffic.urgent():
            async for message in worker.relieve(asked["page"], view, with_frames, pulled(view, with_frames)):
                if shown and message.progress and spent > BYTES_UNFINISHED * (message.progress + 0.25):
                    yield shown.at(message.progress).line(sent)
                    continue
                yield (line := message.line(sent))
                shown, spent = message, spent + len(line)
                if pause and not message.whole:
                    await asyncio.sleep(pause)
                    pause = 0

    async def in_advance() -> AsyncIterator[bytes]:
        room = MOST_BYTES_AHEAD
        for index, settings in enumerate(ahead):
            async with traffic.ahead:
                await traffic.lull()
                deadline = monotonic() + MOST_SECONDS_AHEAD
                async for message in pulled(View(settings, shelf), False):
                    if message.whole or monotonic() > deadline:
                        break
            if not message.whole:
                return
            yield (line := message.line(sent, index))
            if (room := room - len(line)) < 0 or monotonic() > deadline:
                return

    # Chromium reads an aborted answer on, to reuse its connection, and the work would not stop.
    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no", "Connection": "close"}
    return StreamingResponse(
        in_advance() if ahead else current(), headers=headers, media_type="application/x-ndjson"
    )


@cache
def _scripts() -> dict[str, tuple[bytes, str]]:
    """By file name, which changes with the content so that browsers may keep them for ever."""
    ours = "\n".join([stage_script(), *map(browser_file, ("address.js", "link.js", "presenter.js"))])
    files = [
        ("plotly", "js", get_plotlyjs()),
        (
            "stage",
            "js",
            f"(() => {{\n{ours}\nwindow.explorer = {{ LiveStage, Presenter, Stage, unpack }};\n}})();",
        ),
        ("stage", "css", stage_file("stage.css") + browser_file("presenter.css")),
    ]
    kinds = {"js": "text/javascript", "css": "text/css"}
    return {
        f"{name}-{blake2b(text.encode(), digest_size=6).hexdigest()}.{suffix}": (
            gzip.compress(text.encode(), 1),
            kinds[suffix],
        )
        for name, suffix, text in files
    }


def script_addresses() -> list[str]:
    return [f"/stage/{name}" for name in _scripts()]


def script(request: Request) -> Response:
    if (found := _scripts().get(request.path_params["name"])) is None:
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Content-Encoding": "gzip"}
    return Response(found[0], headers=headers, media_type=found[1])


_QUICK_GZIP = Middleware(GZipMiddleware, compresslevel=2)  # Streamlit's takes thrice as long, to save a tenth
ROUTES = [
    Route("/stage/states", states, methods=["POST"], middleware=[_QUICK_GZIP]),
    Route("/stage/{name}", script),
]
