import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from cachetools import LRUCache

from explorer import ExplorerError, fit, load
from explorer.panels import messages, sharing
from explorer.panels.pages import PAGES
from explorer.panels.sharing import progress, shared, so_far
from explorer.panels.view import View


def counting(log):
    def steps(most):
        for step in range(most):
            log.append(step)
            yield step

    return steps


def test_many_users_cause_one_computation():
    steps = counting(log := [])
    with ThreadPoolExecutor(8) as users:
        ends = list(users.map(lambda _: list(progress(steps, 200))[-1], range(30)))
    assert ends == [199] * 30 and log == list(range(200))


def test_work_stops_when_nobody_pulls_and_resumes_where_it_was():
    steps = counting(log := [])
    assert so_far(steps, 5) is None
    pulled = progress(steps, 5)
    assert [next(pulled), next(pulled)] == [0, 1] == log
    assert so_far(steps, 5) == 1
    assert list(progress(steps, 5)) == [1, 2, 3, 4] and log == [0, 1, 2, 3, 4]


def test_errors_are_not_remembered():
    def failing():
        yield 1
        raise ExplorerError("no")

    for _ in range(2):
        with pytest.raises(ExplorerError):
            list(progress(failing))


def test_datasets_are_known_by_content():
    def wrap(data):
        return [data]

    assert shared(wrap, load("wave")) is shared(wrap, load("wave"))
    assert shared(wrap, load("wave")) is not shared(wrap, load("wave", seed=1))


def test_the_cache_is_bounded_by_size(monkeypatch):
    monkeypatch.setattr(sharing, "_jobs", LRUCache(10**6, getsizeof=lambda job: job.size))
    for seed in range(30):
        shared(np.full, 20_000, float(seed))
    assert len(shared(np.zeros, 10**6)) == 10**6
    assert sum(job.latest.nbytes for job in sharing._jobs.values()) <= 10**6


def test_abandoned_work_counts_towards_the_bound(monkeypatch):
    monkeypatch.setattr(sharing, "_jobs", LRUCache(10**7, getsizeof=lambda job: job.size))

    def holding(_seed):
        working = np.zeros(200_000)
        yield from working[:5].tolist()

    def wrapped(seed):
        for step in holding(seed):
            yield step + 1

    for seed in range(30):
        next(progress(wrapped, seed))
    assert len(sharing._jobs) == 10**7 // 1_610_000


def test_a_trees_nodes_count_towards_the_bound():
    tree = fit(load("wave", rows=2_000), "tree").estimator.tree_
    assert sharing._bytes(tree) == pytest.approx(len(pickle.dumps(tree)), rel=0.01)


def test_finished_pictures_hold_no_more_memory_than_they_are_counted_for(monkeypatch):
    monkeypatch.setattr(messages, "_finished", kept := LRUCache(10**8, getsizeof=messages.Message.size))
    tracemalloc.start()
    for steps in range(1, 6):
        list(messages.messages(PAGES["descent"], View({"iterations": str(100 * steps)})))
    counted, before = kept.currsize, tracemalloc.get_traced_memory()[0]
    kept.clear()
    freed = before - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0.5 * counted < freed <= counted
