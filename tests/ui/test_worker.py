"""The second process: what it takes on, and that nobody can tell its answers from the server's."""

import asyncio
import subprocess
import sys
from unittest.mock import Mock

import pandas as pd
import psutil
import pytest
from cachetools import LRUCache

from explorer.panels.messages import Message, messages
from explorer.panels.pages import PAGES, open_panel
from explorer.panels.shelf import Shelf, TableFile
from explorer.panels.view import View
from explorer.text import speaking
from explorer.ui import server, worker
from explorer.ui.traffic import CROWD
from tests.driving import ROOT
from tests.ui.test_traffic import run

HERE = Message(b"{}", {}, None, failed=False, plays=False)
MARKS = TableFile("marks.csv", b"hours,mark\n" + b"".join(b"%d,%d\n" % (n, 3 * n + n % 4) for n in range(30)))


@pytest.fixture(autouse=True)
def patient_and_forgetful(monkeypatch):
    monkeypatch.setattr("explorer.panels.messages._finished", LRUCache(10**8))
    monkeypatch.setattr(worker, "PATIENCE_SECONDS", 60)
    monkeypatch.setattr(worker.os, "process_cpu_count", lambda: 2)


async def answer(second, page, view, gate=None):
    async def here():
        await gate.wait() if gate else None
        yield HERE

    return [message async for message in second.relieve(page, view, True, here())][-1]


def ask(second, page, shelf=None, **settings):
    return run(lambda: answer(second, page, View(settings, shelf)))


def after_a_rush(seeds):
    async def rush():
        gate = asyncio.Barrier(len(seeds))
        await asyncio.gather(*(answer(second, "descent", View({"seed": str(n)}), gate) for n in seeds))

    second = worker.Worker()
    run(rush)
    return second


@pytest.fixture(scope="module")
def second():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker.os, "process_cpu_count", lambda: 2)
        patch.setattr(worker, "CROWDED_SECONDS", 3600)
        second = after_a_rush(range(CROWD))
    second._started.result(60)
    yield second
    second.stop()


@pytest.mark.parametrize("seeds", [range(CROWD - 1), [5] * 30])
def test_a_few_users_or_one_link_are_no_crowd(seeds):
    assert after_a_rush(seeds)._pool is None


@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("descent", {"rate": "0.3"}),
        ("descent", {"table": MARKS.address, "lang": "zh-TW"}),
        ("descent", {"rate": "fast", "start": "[1, 2, 3, 4, 5]"}),
        ("folds", {"table": MARKS.address, "rows": "9000"}),
    ],
)
def test_its_pictures_and_tables_are_the_servers_own(second, monkeypatch, page, settings):
    shelf = Shelf(uploads={MARKS.address: MARKS})
    # On a slow machine it hands back work that it has only begun, and then goes on from there.
    theirs = next(found for _ in range(20) if (found := ask(second, page, shelf, **settings)) is not HERE)
    view = View(settings, shelf)
    with speaking(settings.get("lang", "en")):
        assert next(messages(PAGES[page], View(settings, shelf))) is theirs  # ready for the rerun
        monkeypatch.setattr("explorer.panels.messages._finished", LRUCache(10**8))
        *_, ours = messages(PAGES[page], view)
        tables = open_panel(PAGES[page], view).tables(view)
    assert not ours.failed and (theirs.state, theirs.parts) == (ours.state, ours.parts)
    assert tables and list(theirs.tables) == list(tables)
    for title, frame in tables.items():
        pd.testing.assert_frame_equal(theirs.tables[title], frame, check_exact=True)


@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("descent", {"rows": "9000"}),
        ("descent", {"table": MARKS.address}),  # somebody else's
        ("descent", {"features": "[]"}),
        ("tuning", {"search": "stop"}),
        ("predict", {"search": "run"}),
        ("complexity", {"model": "boosting", "rows": "5000"}),
    ],
)
def test_large_tables_mistakes_and_long_or_stopped_work_stay_on_the_server(second, page, settings):
    ask(second, "descent", Shelf(uploads={MARKS.address: MARKS}), table=MARKS.address)
    assert ask(second, page, **settings) is HERE


def test_when_the_crowd_has_gone_the_server_draws_again(second, monkeypatch):
    monkeypatch.setattr(second, "_crowded_until", 0)
    assert ask(second, "descent") is HERE


def test_nobody_queues_behind_an_errand_that_is_late(second, monkeypatch):
    (process,) = map(psutil.Process, second._pool._processes)
    monkeypatch.setattr(worker, "PATIENCE_SECONDS", 0.01)
    process.suspend()
    try:
        assert [ask(second, "descent", seed=seed) for seed in "789"] == [HERE] * 3
        (late,) = second._errands.values()
    finally:
        process.resume()
    late.result(60)
    assert second._in_use()


def test_a_host_that_allows_no_second_process_is_asked_once(monkeypatch, caplog):
    monkeypatch.setattr(worker, "ProcessPoolExecutor", Mock(side_effect=OSError("no semaphores")))
    assert ask(after_a_rush(range(2 * CROWD)), "descent") is HERE
    assert len(caplog.records) == 1


def test_the_server_goes_on_when_the_process_is_killed(caplog):
    second = after_a_rush(range(CROWD))
    second._started.result(60)
    (process,) = second._pool._processes.values()
    process.kill()
    assert [ask(second, "descent", seed=seed) for seed in "12"] == [HERE, HERE]
    assert len(caplog.records) == 1


def test_the_process_ends_when_the_server_is_killed():
    script = "from tests.ui.test_worker import *; worker.os.process_cpu_count = lambda: 2\n"
    script += "second = after_a_rush(range(CROWD)); second._started.result(); input('ready')"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, **pipes) as parent:
        assert parent.stdout.read(5) == b"ready"
        children = psutil.Process(parent.pid).children()
        parent.kill()
        parent.communicate(timeout=60)  # until nobody holds its pipes
    assert children


def test_the_server_starts_it_ahead_of_the_class(monkeypatch):
    async def lifetime():
        async with server._lifespan(None):
            await asyncio.sleep(0.01)

    monkeypatch.setattr(server, "worker", second := Mock())
    monkeypatch.setattr(server, "HEAD_START_SECONDS", 0)
    run(lifetime)
    assert [name for name, *_ in second.mock_calls] == ["start", "stop"]
