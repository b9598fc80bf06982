"""Runs the benchmarks named, or all of them: python -m benchmarks [NAME...]"""

import sys
from importlib import import_module

from benchmarks.timing import report

NAMES = ("reading", "descent", "selection", "sizes", "dragging", "controls", "pages", "crowd")

if __name__ == "__main__":
    print(f"{'':<64}{'Ours':>14}{'Baseline':>15}{'Speed-up':>11}")
    for name in sys.argv[1:] or NAMES:
        print(f"\n# {name}")
        for row in import_module(f"benchmarks.{name}").measure():
            report(*row)
