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
from signal import SIG_DFL, SIGINT, signal
from threading import Lock
from time import monotonic

from anyio import to_thread

from explorer.panels.messages import Message, finished, keep, key_of
from explorer.panels.pages import PAGES
from explorer.panels.shelf import Shelf
from explorer.panels.view import View
from explorer.settings.general import LANGUAGE, ROWS
from explorer.settings.tuning import SEARCH
from explorer.text import speaking
from explorer.ui.errand import quick_message, settle_in
from explorer.ui.traffic import CROWD

CROWDED_SECONDS = 30  # a crowd counts as gone when it has not been seen for this long
MOST_ERRANDS = 12  # about half a second's worth
PATIENCE_SECONDS = 1.5  # then the server does the work after all
MOST_ROWS, MOST_FILE_BYTES = 5000, 200_000  # a larger table is not worth holding twice

type Errand = Future[Message | None]


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._may_start = True
        self._started: Future[None] = Future()
        self._wanted: list[Hashable] = []
        self._crowded_until = -inf
        self._errands: dict[Hashable, Errand] = {}
        self._late: Errand | None = None  # nobody queues behind it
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

    def stop(self) -> None:
        self._started, self._may_start = Future(), False
        if pool := self._pool:
            self._pool = None
            pool.shutdown(cancel_futures=True)

    def _in_use(self) -> bool:
        """The first crowd starts the process. A class that opens one link together is no crowd."""
        if len(set(self._wanted)) >= CROWD:
            self._crowded_until = monotonic() + CROWDED_SECONDS
            if self._may_start and (os.process_cpu_count() or 1) > 1:
                self._start()
        stalled = self._late and not self._late.done()
        return self._started.done() and monotonic() < self._crowded_until and not stalled

    def _start(self) -> None:
        self._may_start = False
        try:
            # Ctrl-C ends it without a traceback, even while it imports.
            self._pool = ProcessPoolExecutor(1, get_context("spawn"), signal, (SIGINT, SIG_DFL))
            self._started = self._pool.submit(settle_in)
        except (OSError, NotImplementedError) as error:
            self._go_on_alone(error)

    def _go_on_alone(self, error: Exception) -> None:
        logging.getLogger("explorer").warning("The server goes on without its second process: %s", error)
        self._started = Future()

    def _ask(self, page: str, view: View, with_frames: bool) -> Message | None:
        with speaking(view[LANGUAGE] or "en"):
            key = key_of(PAGES[page], view, with_frames)
        if message := finished(key):
            return message
        try:
            errand = self._errand(key, page, view, with_frames) if _suits(page, view) else None
            if errand and (message := errand.result(PATIENCE_SECONDS)):
                keep(key, message)
        except TimeoutError:
            self._late = errand
        except BrokenExecutor as error:
            self._go_on_alone(error)
        except Exception:  # the server does it over, and says what is wrong
            return None
        return message

    def _errand(self, key: Hashable, page: str, view: View, with_frames: bool) -> Errand | None:
        """None when the second process has enough to do."""
        file, sent = view.file, copy(view)
        sent.shelf = Shelf(view.shelf.paths, {file.address: file} if file else {})  # not the other uploads
        with self._lock:
            self._errands = {each: errand for each, errand in self._errands.items() if not errand.done()}
            if self._pool and key not in self._errands and len(self._errands) < MOST_ERRANDS:
                self._errands[key] = self._pool.submit(quick_message, page, sent, with_frames)
            return self._errands.get(key)


def _suits(page: str, view: View) -> bool:
    if view[SEARCH] and page in ("tuning", "predict"):  # Stop and the winner need the server's own search
        return False
    if file := view.file:
        return len(file.content) <= MOST_FILE_BYTES
    return not view.synthetic or view[ROWS] <= MOST_ROWS


worker = Worker()
