"""A panel's states as the lines of JSON that the stage reads."""

import logging
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, replace
from math import inf
from threading import Lock
from time import perf_counter
from typing import Any

import orjson
import pandas as pd
from cachetools import TTLCache

from explorer.charts.theme import drafting
from explorer.charts.wire import Parts, to_json
from explorer.errors import ExplorerError
from explorer.learning.steps import picture_due
from explorer.panels.controls import Control
from explorer.panels.pages import open_panel
from explorer.panels.panel import Page, State
from explorer.panels.view import View
from explorer.text import _, language, number


@dataclass(frozen=True)
class Message:
    state: bytes
    parts: dict[str, bytes]
    progress: float | None
    failed: bool
    plays: bool
    tables: Mapping[str, pd.DataFrame] | None = None  # where the work behind them is in another process

    @property
    def whole(self) -> bool:
        return self.progress is None

    def line(self, sent: set[str], index: int = 0) -> bytes:
        """Leaves out the parts in `sent`, and adds the others to it."""
        parts = {key: orjson.Fragment(part) for key, part in self.parts.items() if key not in sent}
        sent.update(parts)
        return orjson.dumps({"index": index, "state": orjson.Fragment(self.state), "parts": parts}) + b"\n"

    def at(self, progress: float) -> Message:
        """The same pictures, with the progress bar moved on."""
        state = orjson.dumps(orjson.loads(self.state) | {"progress": progress})
        return replace(self, state=state, progress=progress)

    def size(self) -> int:
        parts = sum(len(part) + 150 for part in self.parts.values())
        tables = sum(10_000 + 16 * frame.size for frame in (self.tables or {}).values())  # roughly
        return 500 + len(self.state) + parts + tables


_finished: TTLCache[Hashable, Message] = TTLCache(100 * 2**20, ttl=2 * 3600, getsizeof=Message.size)
_lock = Lock()


def key_of(page: Page, view: View, with_frames: bool) -> Hashable:
    return page.address, view.fingerprint, language.get(), with_frames


def finished(key: Hashable, forget: bool = False) -> Message | None:
    with _lock:
        return _finished.pop(key, None) if forget else _finished.get(key)


def keep(key: Hashable, message: Message) -> None:
    with _lock, suppress(ValueError):  # larger than the whole cache
        _finished[key] = message


def messages(page: Page, view: View, with_frames: bool = True, patience: float = inf) -> Iterator[Message]:
    """Every outcome is a message, a mistake too.

    Frames are left out for a state that a drag passes through. After `patience` seconds, slow work is shown
    as far as it has got.
    """
    if message := finished(key := key_of(page, view, with_frames)):
        yield message
        return
    controls, due = None, perf_counter() + patience
    try:
        panel = open_panel(page, view)
        controls = list(panel.controls(view))
        for at, state in enumerate(_drafted(panel.draw(view), due)):
            if at and state.progress is None:  # finished work may offer other controls: no Stop, for one
                controls = list(panel.controls(view))
            message = _message(state, controls, view, with_frames)
            if message.whole and state.lasting:
                keep(key, message)
            yield message
            if message.whole:
                return
    except Exception as error:
        yield _message(
            State(explain(error), [], lasting=False), controls or [], view, with_frames, error=True
        )


def _drafted(states: Iterator[State], due: float) -> Iterator[State]:
    """Set for each step alone, since the next may be asked for by another thread."""
    while True:
        context = copy_context()
        context.run(drafting.set, True)
        context.run(picture_due.set, due)
        if (state := context.run(next, states, None)) is None:
            return
        yield state
        due = inf


def explain(error: Exception) -> str:
    """What to tell the user. A fault of ours goes to the server's log, not to the page."""
    if isinstance(error, ExplorerError):
        return str(error)
    logging.getLogger("explorer").error("A page failed", exc_info=error)
    return _(
        "This view could not be worked out, through a fault in ML Explorer. Your table and settings are kept."
    )


def _message(
    state: State, controls: list[Control], view: View, with_frames: bool, error: bool = False
) -> Message:
    parts = Parts()
    # Without frames a picture shows its last, which would jump on release if playback rests elsewhere.
    with_frames = with_frames or bool(state.playback and state.playback.first == 0)
    fields = vars(state) | {
        "controls": [_control(control, parts) for control in controls],
        "pictures": [parts.picture(picture, with_frames) for picture in state.pictures],
        "facts": {
            name: fact if isinstance(fact, str) else number(fact, 3) for name, fact in state.facts.items()
        },
        "notes": [*view.notes(), *state.notes],
        "error": error,
    }
    if state.playback and not with_frames:
        last = {"counter": state.playback.counter[-1:], "captions": (), "first": -1}
        fields["playback"] = vars(state.playback) | last
    return Message(to_json(fields), parts.by_id, state.progress, error, state.playback is not None)


def _control(control: Control, parts: Parts) -> dict[str, Any]:
    fixed = dict(vars(control))
    return {"at": fixed.pop("at"), "text": fixed.pop("text"), "control": parts.add(fixed)}
