"""Whose turn it is, when many users ask one Python process for pictures.

Quick work runs one piece at a time, since threads that fight over the interpreter need a third more of it.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, nullcontext
from time import monotonic, sleep

from anyio import CapacityLimiter, to_thread
from joblib import parallel_config

from explorer.panels.messages import Message
from explorer.panels.sharing import QUICK_SECONDS
from explorer.ui.turns import Turns

TURN_SECONDS = 0.12  # a slower step goes on beside the next
DRAWING_SECONDS = 0.05  # work waits while a first picture is sent and drawn, often by the same processor
QUIET_SECONDS = 0.2  # a busy class seldom leaves a gap this long
TABLES_WAIT_SECONDS = 3
CROWD = 4  # in the queue


class Traffic:
    def __init__(self) -> None:
        self.ahead = asyncio.Lock()  # held for work that nobody has asked for yet
        self._turns = Turns(TURN_SECONDS)
        self._threads = CapacityLimiter(500)  # most only wait for long work, and must not hold up the quick
        self._loop: asyncio.AbstractEventLoop | None = None
        self._waiting: set[object] = set()
        self._last_served = 0.0
        self.last_asked = 0.0  # for a picture

    @property
    def busy(self) -> bool:
        return self._turns.taken

    @contextmanager
    def urgent(self) -> Iterator[None]:
        """Around work that a user is waiting for."""
        self._waiting.add(ticket := object())
        try:
            yield
        finally:
            self._waiting.discard(ticket)
            self._last_served = monotonic()

    async def lull(self) -> None:
        while self._waiting or monotonic() - self._last_served < QUIET_SECONDS:
            await asyncio.sleep(0.05)

    async def in_turns(self, step: Callable[[], Message | None]) -> AsyncIterator[Message]:
        """Each step's message, up to the whole one. Work that looks to be long leaves the queue."""
        self._loop, asked, spent, quick = asyncio.get_running_loop(), monotonic(), 0.0, True

        def run(crowded: bool) -> Message | None:
            with parallel_config("sequential") if crowded else nullcontext():
                return step()

        while True:
            ticket = await self._turns.take(asked) if quick else None
            started, crowded = monotonic(), quick and self._turns.waiting > 0
            try:
                message = await to_thread.run_sync(run, crowded, limiter=self._threads)
            finally:
                if ticket:
                    self._turns.leave(ticket)
            spent += monotonic() - started
            if message:
                yield message
            if not message or message.progress is None:
                return
            quick = spent < message.progress * QUICK_SECONDS

    def give_way(self) -> None:
        """Holds back a Streamlit rerun while the stage asks for its picture, is given it, and draws it."""
        lately = monotonic() - QUIET_SECONDS  # after a click it has asked already
        _wait_while(lambda: self.last_asked < lately)
        _wait_while(lambda: self.busy)
        sleep(DRAWING_SECONDS)

    @contextmanager
    def turn_for_tables(self) -> Iterator[None]:
        """A Streamlit rerun is quick and goes next. In a crowd it yields to some seconds' pictures."""
        if not (loop := self._loop):
            yield
            return
        taking = self._turns.take(monotonic() + TABLES_WAIT_SECONDS if self._turns.waiting >= CROWD else 0)
        ticket = asyncio.run_coroutine_threadsafe(taking, loop).result()
        try:
            yield
        finally:
            loop.call_soon_threadsafe(self._turns.leave, ticket)


def _wait_while(busy: Callable[[], bool]) -> None:
    deadline = monotonic() + TURN_SECONDS
    while busy() and monotonic() < deadline:
        sleep(0.01)


traffic = Traffic()
