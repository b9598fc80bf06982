"""What the stage's address sends while slow work grows."""

import orjson
from starlette.requests import Request

from explorer.panels.messages import Message
from explorer.ui import routes
from tests.ui.test_traffic import run


async def lines():
    async def receive():
        return {"type": "http.request", "body": b'{"page": "descent", "shelf": "", "settings": {}}'}

    request = Request({"type": "http", "headers": [(b"content-type", b"application/json")]}, receive)
    return [line async for line in (await routes.states(request)).body_iterator]


def test_a_long_run_sends_few_pictures_but_all_of_its_progress(monkeypatch):
    shares, picture = [*(step / 200 for step in range(1, 200)), None], orjson.dumps("x" * 200_000)
    growing = [
        Message(orjson.dumps({"progress": share, "part": str(at)}), {str(at): picture}, share, False, True)
        for at, share in enumerate(shares)
    ]
    monkeypatch.setattr(routes, "messages", lambda *_: iter(growing))
    monkeypatch.setattr(routes, "traffic", type(routes.traffic)())
    sent, known = run(lines), set()
    assert sum(map(len, sent)) < 2_000_000
    for line, share in zip(map(orjson.loads, sent), shares, strict=True):
        known |= line["parts"].keys()
        assert line["state"]["progress"] == share and line["state"]["part"] in known
    assert {"0", "199"} < known and any(90 < int(part) < 130 for part in known)
