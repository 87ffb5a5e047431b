"""Times a Python peer for the benchmarks, and prints the median seconds of one call.

Usage: peer.py cuda.core PID | peer.py nvitop
"""

import statistics
import sys
import time
from collections.abc import Callable


def median_seconds(call: Callable[[], object], rounds: int) -> float:
    call()
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    if sys.argv[1] == "cuda.core":
        import cuda.core
        from cuda.core import system

        pid = int(sys.argv[2])
        seconds = median_seconds(lambda: system.get_process_name(pid), 2001)
        print(seconds, cuda.core.__version__)
    else:
        import nvitop

        print(median_seconds(nvitop.take_snapshots, 31), nvitop.__version__)


if __name__ == "__main__":
    main()
