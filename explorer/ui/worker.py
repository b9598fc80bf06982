"""A second process, which draws the quick pictures of small tables while a crowd is asking for them.

One Python process has about one core, and Streamlit needs half of it for a full class.
"""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Hashable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from copy import copy
from math import inf
from multiprocessing import get_context
from signal import SIG_DFL, SIGINT, signal
from time import monotonic

from anyio import to_thread

from explorer.panels.messages import Message, finished, keep, key_of
from explorer.panels.pages import PAGES
from explorer.panels.shelf import Shelf
from explorer.panels.view import View
from explorer.settings.general import ROWS
from explorer.settings.tuning import SEARCH
from explorer.text import speaking
from explorer.ui.errand import quick_message, settle_in
from explorer.ui.traffic import CROWD, traffic

CROWDED_SECONDS = 30  # a crowd counts as gone when it has not been seen for this long
LONG_QUEUE = 8  # an idle server then lends a hand
PATIENCE_SECONDS, ERRAND_SECONDS = 1.5, 0.1  # the latter for each in the queue; then the server takes over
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

    async def relieve(
        self, page: str, view: View, with_frames: bool, here: AsyncIterator[Message]
    ) -> AsyncIterator[Message]:
        """The whole message from the second process, or else those of `here`."""
        self._wanted.append(wish := (page, frozenset(view.query.items())))
        try:
            if self._in_use() and (message := await self._ask(page, view, with_frames)):
                yield message
                return
            async for message in here:
                yield message
        finally:
            self._wanted.remove(wish)

    def start(self) -> None:
        if not self._may_start or os.process_cpu_count() == 1:
            return
        self._may_start = False
        try:
            # Ctrl-C ends it without a traceback, even while it imports.
            self._pool = ProcessPoolExecutor(1, get_context("spawn"), signal, (SIGINT, SIG_DFL))
            self._started = self._pool.submit(settle_in)
        except (OSError, NotImplementedError) as error:
            self._go_on_alone(error)

    def stop(self) -> None:
        self._started, self._may_start = Future(), False
        if pool := self._pool:
            self._pool = None
            pool.shutdown(cancel_futures=True)

    def _in_use(self) -> bool:
        """A class that opens one link together is no crowd."""
        if len(set(self._wanted)) >= CROWD:
            self._crowded_until = monotonic() + CROWDED_SECONDS
            self.start()
        stalled = self._late and not self._late.done()
        return self._started.done() and monotonic() < self._crowded_until and not stalled

    def _go_on_alone(self, error: Exception) -> None:
        logging.getLogger("explorer").warning("The server goes on without its second process: %s", error)
        self._started = Future()

    async def _ask(self, page: str, view: View, with_frames: bool) -> Message | None:
        try:
            key, sent = await to_thread.run_sync(_packed, page, view, with_frames)  # it may read a file
            if (message := finished(key)) or not sent:
                return message
            if not (errand := self._errand(key, page, sent, with_frames)):
                return None
            async with asyncio.timeout(PATIENCE_SECONDS + ERRAND_SECONDS * len(self._errands)):
                if message := await asyncio.shield(asyncio.wrap_future(errand)):  # others may want it too
                    keep(key, message)
                return message
        except TimeoutError:
            self._late = errand
        except BrokenExecutor as error:
            self._go_on_alone(error)
        except Exception:  # the server does it over, and says what is wrong
            pass
        return None

    def _errand(self, key: Hashable, page: str, view: View, with_frames: bool) -> Errand | None:
        """A busy server that took work back would fall behind, and be slow to hand out more."""
        self._errands = {each: errand for each, errand in self._errands.items() if not errand.done()}
        if self._pool and key not in self._errands and (traffic.busy or len(self._errands) < LONG_QUEUE):
            self._errands[key] = self._pool.submit(quick_message, page, view, with_frames)
        return self._errands.get(key)


def _packed(page: str, view: View, with_frames: bool) -> tuple[Hashable, View | None]:
    """The message's key, and the view to send if it suits the second process."""
    with speaking(view.language):
        key, file, sent = key_of(PAGES[page], view, with_frames), view.file, copy(view)
    sent.shelf = Shelf(view.shelf.paths, {file.address: file} if file else {})  # not the other uploads
    large = len(file.content) > MOST_FILE_BYTES if file else view.synthetic and view[ROWS] > MOST_ROWS
    searched = view[SEARCH] and page in ("tuning", "predict")  # Stop and the winner need the server's own
    return key, None if large or searched else sent


worker = Worker()
