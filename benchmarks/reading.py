"""Reading a table with no hints, against pandas.read_csv told everything about the file."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO

import numpy as np
import pandas as pd

from explorer.tables.reading import read

ROWS = 20_000
FORMATS = {
    "numeric": {},
    "mixed": {"na_values": ["?"]},
    "European": {"sep": ";", "decimal": ",", "encoding": "cp1252"},
    "thousands": {"thousands": ","},
}


def table(kind, rows):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(50, 20, (rows, 10)).round(4)).add_prefix("x")
    if kind == "thousands":
        frame["x0"] = [f"{value:,}" for value in random.integers(0, 10**8, rows)]
        frame["x1"] = [f"{value:,.2f}" for value in random.uniform(0, 10**5, rows)]
    elif kind != "numeric":
        frame["x0"] = random.choice(["Zürich", "Genève", "Basel", "St. Gallen"], rows)
        frame["x1"] = [f"person {number}" for number in range(rows)]
        frame["x2"] = random.integers(0, 1000, rows)
        frame["x3"] = frame["x3"].mask(random.random(rows) < 0.05)
    if kind == "European":
        return frame.to_csv(index=False, sep=";", decimal=",", lineterminator="\r\n").encode("cp1252")
    return frame.to_csv(index=False, na_rep="?").encode()


def ours(content, _kind):
    return read(content).frame


def baseline(content, kind):
    return pd.read_csv(BytesIO(content), **FORMATS[kind])


def seconds(reader, content, kind, repeats=5):
    """Processor time, over all threads, of the quickest run."""
    times = []
    for _repeat in range(repeats):
        start = time.process_time()
        reader(content, kind)
        times.append(time.process_time() - start)
    return min(times)


def timings(rows=ROWS) -> list[tuple[str, float, float]]:
    results = []
    for kind in FORMATS:
        content = table(kind, rows)
        pd.testing.assert_frame_equal(ours(content, kind), baseline(content, kind))
        what = f"Read {rows:,} rows, {kind}"
        results.append((what, seconds(ours, content, kind), seconds(baseline, content, kind)))
    return results


def peak_megabytes(content):
    """Python's and Arrow's highest allocations; a fresh process is needed, as Arrow's cannot be reset."""
    import tracemalloc

    import pyarrow as pa

    read(b"x,y\n1,2\n")
    tracemalloc.start()
    read(content)
    return (tracemalloc.get_traced_memory()[1] + pa.default_memory_pool().max_memory()) / 2**20


def measure():
    for rows in (ROWS, 10 * ROWS):
        yield from timings(rows)
    for rows in (ROWS, 10 * ROWS):
        content = table("mixed", rows)
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            peak = fresh.submit(peak_megabytes, content).result()
        yield f"Memory, {rows:,} mixed rows ({len(content) / 2**20:.1f} MB)", f"{peak:.0f} MB"
