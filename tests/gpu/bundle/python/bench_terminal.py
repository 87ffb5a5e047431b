"""`top` beside nvitop, and `query` beside nvidia-smi, with 8 processes on the GPU."""

import os
import statistics
import subprocess
import sys
import time
from contextlib import closing

from on_terminal import END_OF_FRAME, OnTerminal
from workloads import saved, workloads

# One whole round of the slowest thing that `top` does, the readings for its verdict.
SECONDS = 30
NVITOP = ["-m", "nvitop", "--monitor", "--readonly", "--interval", "1"]
QUERY = [
    "--query-gpu=index,name,utilization.gpu,memory.used,memory.total",
    "--format=csv,noheader,nounits",
]


def watch(views: list[OnTerminal], seconds: float) -> list[bytes]:
    """What each writes in this time."""
    written, end = [b""] * len(views), time.monotonic() + seconds
    while time.monotonic() < end:
        for at, view in enumerate(views):
            written[at] += view.read(0.01)
            if view.has_ended:
                raise RuntimeError(f"a view has ended with {written[at][-500:]!r}")
    return written


def bare_calls() -> float:
    """The share of a core that the driver alone takes for a reading each second, with no screen."""
    with closing(OnTerminal("bench-snapshot", "each-second")) as bare:
        bare.wait_for(b"ready")
        watch([bare], 0.5)
        before = bare.cpu_seconds()
        watch([bare], SECONDS // 2)
        return (bare.cpu_seconds() - before) / (SECONDS // 2)


def live_views() -> bool:
    """Both run at once, at a frame a second. Their starts are left out, and our helper is counted."""
    with (
        closing(OnTerminal("cuda-system", "top")) as ours,
        closing(OnTerminal(sys.executable, *NVITOP)) as theirs,
    ):
        views = [ours, theirs]
        for view in views:
            view.wait_for(b"cuda-workload")
        watch(views, 2)
        before = [view.cpu_seconds() for view in views]
        threads = ours.cpu_nanoseconds_by_thread()
        frames = watch(views, SECONDS)[0].count(END_OF_FRAME)
        threads = ours.cpu_nanoseconds_by_thread() - threads
        cpu = [(view.cpu_seconds() - it) / SECONDS for view, it in zip(views, before, strict=True)]
        memory = [view.resident_mib() for view in views]
        # Ctrl-L has the whole screen drawn.
        os.write(ours.fd, b"\x0c")
        saved("top.ansi").write_bytes(watch([ours], 0.3)[0])
    by_thread = [f"{name} {used / SECONDS / 1e6:.2f}" for name, used in threads.most_common()]
    print(f"top drew {frames} frames in {SECONDS} s; ms of CPU a second: {', '.join(by_thread)}")
    ratio = f"{cpu[0] / cpu[1]:.3f} of it (target 0.1)"
    print(f"CPU:    top {cpu[0]:.2%} of a core, nvitop {cpu[1]:.2%}: {ratio}")
    least = bare_calls()
    print(f"        the bare driver calls {least:.2%}: {least / cpu[1]:.3f} of nvitop's")
    print(f"memory: top {memory[0]:.1f} MiB, nvitop {memory[1]:.1f} MiB")
    return frames >= SECONDS - 1 and cpu[0] <= cpu[1] / 10 and memory[0] < memory[1]


def cold_queries() -> bool:
    """The median of 41 runs each, in turns."""
    times: dict[str, list[float]] = {"cuda-system": [], "nvidia-smi": []}
    for turn in range(41):
        for program in sorted(times, reverse=turn % 2 == 1):
            start = time.perf_counter()
            subprocess.run([program, *QUERY], stdout=subprocess.DEVNULL, check=True)
            times[program].append(time.perf_counter() - start)
    ours, theirs = (statistics.median(it) * 1000 for it in times.values())
    ratio = f"{ours / theirs:.2f} of it (target 1)"
    print(f"query of five fields: {ours:.1f} ms, nvidia-smi {theirs:.1f} ms: {ratio}")
    return ours <= theirs


if __name__ == "__main__":
    with workloads(idle=7, busy=1):
        met = [cold_queries(), live_views()]
    sys.exit(0 if all(met) else 1)
