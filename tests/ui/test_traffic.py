"""The order in which the server works. Steps wait on events, so nothing here depends on speed."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from joblib import effective_n_jobs

from explorer.panels.messages import Message
from explorer.ui import traffic
from explorer.ui.turns import Turns


def run(test):
    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread
        return pool.submit(asyncio.run, asyncio.wait_for(test(), 20)).result()


async def until(condition):
    while not condition():
        await asyncio.sleep(0.001)


def message(progress=None):
    return Message(b"{}", {}, progress, failed=False, plays=False)


def ask(server, *steps):
    async def pulled(left):
        return [each.progress async for each in server.in_turns(lambda: next(left)())]

    return asyncio.create_task(pulled(iter(steps)))


def patient(monkeypatch):
    monkeypatch.setattr(traffic, "TURN_SECONDS", 60)
    monkeypatch.setattr(traffic, "TABLES_WAIT_SECONDS", 60)
    return traffic.Traffic()


def test_the_earliest_due_goes_first_and_those_who_left_are_skipped():
    async def test():
        turns, served = Turns(60), []

        async def visit(due):
            turns.leave(await turns.take(due))
            served.append(due)

        first = await turns.take(0)
        visits = {due: asyncio.create_task(visit(due)) for due in (4, 1, 5, 2, 3)}
        await until(lambda: turns.waiting == 5)
        visits[2].cancel()
        turns.leave(first)
        visits[1].cancel()  # just as its turn has come
        await asyncio.wait(visits.values())
        return served, turns.taken

    assert run(test) == ([3, 4, 5], False)


def test_a_turn_is_taken_back_and_its_late_end_frees_nobody_else():
    async def test():
        turns = Turns(0.01)
        slow = await turns.take(0)
        await turns.take(0)
        turns.leave(slow)
        return turns.taken

    assert run(test)


@pytest.mark.parametrize(
    ("queued", "expected"), [(1, ["tables", 1, 2]), (traffic.CROWD, [*[1] * traffic.CROWD, 1, "tables"])]
)
def test_tables_go_first_except_in_a_crowd_and_only_a_lone_step_uses_threads(monkeypatch, queued, expected):
    async def test():
        server, gate, order = patient(monkeypatch), Event(), []

        def tables():
            with server.turn_for_tables():
                order.append("tables")

        def picture():
            order.append(effective_n_jobs(2))
            return message()

        first = ask(server, lambda: gate.wait(20) and message())
        await until(lambda: server._turns.taken)
        earlier = [ask(server, picture) for _ in range(queued)]
        await until(lambda: server._turns.waiting == queued)
        rerun = asyncio.create_task(asyncio.to_thread(tables))
        await until(lambda: server._turns.waiting == queued + 1)
        later = ask(server, picture)
        await until(lambda: server._turns.waiting == queued + 2)
        gate.set()
        await asyncio.gather(first, *earlier, rerun, later)
        return order

    assert run(test) == expected


def test_long_work_goes_on_beside_the_queue(monkeypatch):
    async def test():
        server, begun, gate = patient(monkeypatch), Event(), Event()
        long = ask(server, lambda: message(0.0), lambda: begun.set() or (gate.wait(20) and message()))
        await until(begun.is_set)
        quick = await ask(server, message)
        unfinished = not long.done()
        gate.set()
        return quick, unfinished, await long

    assert run(test) == ([None], True, [0.0, None])


def test_a_rerun_waits_for_a_slow_browser_to_ask_for_its_picture(monkeypatch):
    server, naps = patient(monkeypatch), []

    def nap(seconds):
        naps.append(seconds)
        if len(naps) == 5:
            server.last_asked = float("inf")

    monkeypatch.setattr(traffic, "sleep", nap)
    server.give_way()
    assert naps[5:] == [traffic.DRAWING_SECONDS]
