"""The stage's own addresses on the server: its scripts, and its states.

States travel by plain HTTP, not through a Streamlit rerun, which takes several frames before any work starts.
"""

import asyncio
import gzip
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b
from time import monotonic

import orjson
from anyio import CapacityLimiter, to_thread
from plotly.offline import get_plotlyjs
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from explorer.charts.player import stage_file, stage_script
from explorer.panels.messages import Message, messages
from explorer.panels.pages import PAGES
from explorer.panels.view import View
from explorer.settings.general import LANGUAGE
from explorer.text import speaking
from explorer.ui.assets import browser_file
from explorer.ui.shelves import shelf_for

MOST_REQUEST_BYTES = 2**20
MOST_BYTES_AHEAD = 3_500_000  # for one slider; compression leaves a fifth of it
QUIET_SECONDS = 0.2  # a busy class seldom leaves a gap this long
MOST_SECONDS_AHEAD = 0.4  # a state slower than this is computed only when it is asked for


class Traffic:
    """Counts the work that users are waiting for.

    Work done ahead takes turns, and only when there is none.
    """

    def __init__(self) -> None:
        self.waiting: set[object] = set()
        self.last_served = 0.0
        self.turn = asyncio.Lock()

    @contextmanager
    def urgent(self) -> Iterator[None]:
        self.waiting.add(ticket := object())
        try:
            yield
        finally:
            self.waiting.discard(ticket)
            self.last_served = monotonic()

    async def lull(self) -> None:
        while self.waiting or monotonic() - self.last_served < QUIET_SECONDS:
            await asyncio.sleep(0.05)


traffic = Traffic()
_threads = CapacityLimiter(500)  # most only wait their turn at long work, and must not hold up the quick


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
    except (KeyError, TypeError, ValueError, AttributeError):
        return Response(status_code=400)
    sent: set[str] = set()

    async def pulled(settings: dict[str, str], with_frames: bool) -> AsyncIterator[Message]:
        view = View(settings, shelf)
        steps = messages(page, view, with_frames)
        while True:
            with speaking(view[LANGUAGE] or "en"):
                message = await to_thread.run_sync(lambda: next(steps, None), limiter=_threads)
            if message:
                yield message
            if not message or message.whole:
                return

    async def current() -> AsyncIterator[bytes]:
        with traffic.urgent():
            async for message in pulled(query, not asked.get("light")):
                yield message.line(sent)

    async def in_advance() -> AsyncIterator[bytes]:
        room = MOST_BYTES_AHEAD
        for index, settings in enumerate(ahead):
            async with traffic.turn:
                await traffic.lull()
                deadline = monotonic() + MOST_SECONDS_AHEAD
                async for message in pulled(settings, False):
                    if message.whole or monotonic() > deadline:
                        break
            if not message.whole:
                return
            yield (line := message.line(sent, index))
            if (room := room - len(line)) < 0 or monotonic() > deadline:
                return

    headers = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
    return StreamingResponse(
        in_advance() if ahead else current(), headers=headers, media_type="application/x-ndjson"
    )


@cache
def _scripts() -> dict[str, tuple[bytes, str]]:
    """By file name, which changes with the content so that browsers may keep them for ever."""
    ours = "\n".join([stage_script(), browser_file("link.js"), browser_file("presenter.js")])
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


ROUTES = [Route("/stage/states", states, methods=["POST"]), Route("/stage/{name}", script)]
