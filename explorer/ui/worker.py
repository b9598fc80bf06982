"""A second process, which draws the quick pictures of small tables while a crowd is asking for them.

One Python process has about one core, and Streamlit needs half of it for a full class.
"""

import logging
import os
from collections.abc import AsyncIterator, Hashable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from copy import copy
from math import inf
from multiprocessing import get_context
from threading import Lock
from time import monotonic

from anyio import to_thread

from explorer.panels.messages import Message, finished, keep, key_of
from explorer.panels.pages import PAGES
from explorer.panels.shelf import Shelf
from explorer.panels.view import View
from explorer.settings.general import LANGUAGE, ROWS
from explorer.text import speaking
from explorer.ui.errand import quick_message, settle_in
from explorer.ui.traffic import CROWD

CROWDED_SECONDS = 30  # a crowd counts as gone when it has not been seen for this long
MOST_ERRANDS = 12  # about half a second's worth
PATIENCE_SECONDS = 1.5  # then the server does the work after all
MOST_ROWS, MOST_FILE_BYTES = 5000, 500_000  # a larger table is not worth holding twice


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._started: Future[None] = Future()
        self._wanted: list[Hashable] = []
        self._crowded_until = -inf
        self._errands: dict[Hashable, Future[Message | None]] = {}
        self._lock = Lock()

    async def relieve(
        self, page: str, view: View, with_frames: bool, here: AsyncIterator[Message]
    ) -> AsyncIterator[Message]:
        """The whole message from the second process, or else those of `here`."""
        self._wanted.append(wish := (page, frozenset(view.query.items())))
        try:
            if self._in_use() and (message := await to_thread.run_sync(self._ask, page, view, with_frames)):
                yield message
                return
            async for message in here:
                yield message
        finally:
            self._wanted.remove(wish)

    def _in_use(self) -> bool:
        """The first crowd starts the process. A class that opens one link together is no crowd."""
        if len(set(self._wanted)) >= CROWD and (os.process_cpu_count() or 1) > 1:
            self._crowded_until = monotonic() + CROWDED_SECONDS
            if not self._pool:
                self._pool = ProcessPoolExecutor(1, get_context("spawn"))
                self._started = self._pool.submit(settle_in)
        return self._started.done() and monotonic() < self._crowded_until

    def _ask(self, page: str, view: View, with_frames: bool) -> Message | None:
        with speaking(view[LANGUAGE] or "en"):
            key = key_of(PAGES[page], view, with_frames)
        if message := finished(key):
            return message
        try:
            errand = self._errand(key, page, view, with_frames)
            if errand and (message := errand.result(PATIENCE_SECONDS)):
                keep(key, message)
        except BrokenExecutor:
            logging.getLogger("explorer").warning("The second process has ended. The server goes on alone.")
            self._started = Future()
        except Exception:  # the server does it over, and says what is wrong
            return None
        return message

    def _errand(
        self, key: Hashable, page: str, view: View, with_frames: bool
    ) -> Future[Message | None] | None:
        """None when the second process has enough to do, or the table is large."""
        file, sent = view.file, copy(view)
        if len(file.content) > MOST_FILE_BYTES if file else view.synthetic and view[ROWS] > MOST_ROWS:
            return None
        sent.shelf = Shelf(view.shelf.paths, {file.address: file} if file else {})  # not the other uploads
        with self._lock:
            self._errands = {each: errand for each, errand in self._errands.items() if not errand.done()}
            if self._pool and key not in self._errands and len(self._errands) < MOST_ERRANDS:
                self._errands[key] = self._pool.submit(quick_message, page, sent, with_frames)
            return self._errands.get(key)


worker = Worker()
