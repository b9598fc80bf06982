"""Whose turn it is, when many users ask one Python process for pictures."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic, sleep
from typing import TypeVar

from anyio import CapacityLimiter, to_thread

T = TypeVar("T")
TURN_SECONDS = 0.12
HEAD_START_SECONDS = 0.03
QUIET_SECONDS = 0.2  # a busy class seldom leaves a gap this long


class Traffic:
    def __init__(self) -> None:
        self.ahead = asyncio.Lock()  # held for work that nobody has asked for yet
        self._turn = asyncio.Lock()
        self._threads = CapacityLimiter(500)  # most only wait for long work, and must not hold up the quick
        self._waiting: set[object] = set()
        self._last_served = 0.0

    @contextmanager
    def urgent(self) -> Iterator[None]:
        """Around work that a user is waiting for."""
        self._waiting.add(ticket := object())
        try:
            yield
        finally:
            self._waiting.discard(ticket)
            self._last_served = monotonic()

    def give_way(self) -> None:
        """Holds back a Streamlit rerun while the stage asks for its picture, is given it, and draws it."""
        sleep(HEAD_START_SECONDS)
        deadline = monotonic() + TURN_SECONDS
        while self._turn.locked() and monotonic() < deadline:
            sleep(0.01)
        sleep(HEAD_START_SECONDS)

    async def lull(self) -> None:
        while self._waiting or monotonic() - self._last_served < QUIET_SECONDS:
            await asyncio.sleep(0.05)

    async def in_thread(self, step: Callable[[], T]) -> T:
        return await to_thread.run_sync(step, limiter=self._threads)

    async def in_turn(self, step: Callable[[], T]) -> T:
        """One at a time, since threads that fight over the interpreter all finish later.

        A slow step gives up its turn and goes on beside the others.
        """
        async with self._turn:
            running = asyncio.ensure_future(self.in_thread(step))
            await asyncio.wait([running], timeout=TURN_SECONDS)
        return await running


traffic = Traffic()
