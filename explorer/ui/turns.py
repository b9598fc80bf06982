"""A lock for the server's event loop that goes to whoever is due first, and that nobody can keep."""

import asyncio
from heapq import heappop, heappush

type Ticket = asyncio.Future[None]


class Turns:
    def __init__(self, most_seconds: float) -> None:
        self._most_seconds = most_seconds
        self._queue: list[tuple[float, int, Ticket]] = []
        self._holder: Ticket | None = None

    @property
    def taken(self) -> bool:
        return self._holder is not None

    @property
    def waiting(self) -> int:
        return len(self._queue)

    async def take(self, due: float) -> Ticket:
        ticket = asyncio.get_running_loop().create_future()
        heappush(self._queue, (due, id(ticket), ticket))
        if not self.taken:
            self._pass_on()
        try:
            await ticket
        except asyncio.CancelledError:
            self.leave(ticket)
            raise
        return ticket

    def leave(self, ticket: Ticket) -> None:
        if ticket is self._holder:
            self._pass_on()

    def _pass_on(self) -> None:
        self._holder = None
        while self._queue and not self.taken:
            if not (ticket := heappop(self._queue)[2]).cancelled():
                self._holder = ticket
                ticket.set_result(None)
                ticket.get_loop().call_later(self._most_seconds, self.leave, ticket)
