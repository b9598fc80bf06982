"""Every figure is a row: what, our seconds, and the baseline's seconds in the same run."""

from time import perf_counter


def fastest(work, times=3, enough=1.0):
    """The best of a few runs; one will do for slow work."""
    seconds = []
    while len(seconds) < times and sum(seconds) < enough:
        started = perf_counter()
        work()
        seconds.append(perf_counter() - started)
    return min(seconds)


def report(what, ours, baseline=None):
    """`ours` is seconds, or a figure already in words."""
    shown = ours if isinstance(ours, str) else f"{1000 * ours:,.1f} ms"
    beside = f"{1000 * baseline:>12,.1f} ms {baseline / ours:>9.2f}×" if baseline else ""
    print(f"{what:<64}{shown:>14}{beside}", flush=True)
