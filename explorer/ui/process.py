"""Settings of the interpreter and its libraries, for a process that serves many users for hours."""

import ctypes
import gc
import platform

from threadpoolctl import threadpool_limits

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from malloc.h


def tune_process() -> None:
    """Call it when everything has been imported."""
    threadpool_limits(1, "blas")  # its idle threads spin, and take a core from the class
    if platform.libc_ver()[0] == "glibc":
        tune = ctypes.CDLL(None).mallopt
        tune(M_ARENA_MAX, 1)  # it would keep a heap for each thread, and none would shrink
        tune(M_MMAP_THRESHOLD, 2_000_000)  # evicted tables would leave holes in the heap
        tune(M_TRIM_THRESHOLD, 32_000_000)
    gc.freeze()  # otherwise every collection walks all of scikit-learn and pandas, for 100 ms
