"""Times `ptx dump` beside cuobjdump, and a program with and without `ptx run`."""

import collections
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MIB = 1 << 20
ONE_CORE = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0)))]


def verdict(ok: bool, what: str) -> bool:
    print("ok  " if ok else "FAIL", what)
    return ok


def measure(command: list[str]) -> tuple[float, int]:
    """Runs a command in an empty folder, with stdout to a file. Gives seconds and peak bytes."""
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/stdout", "wb") as out:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=folder, stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{command} failed")
    return seconds, usage.ru_maxrss * 1024


def side_by_side(commands: dict[str, list[str]], rounds: int) -> dict[str, tuple[float, int]]:
    """The median seconds and the highest peak of each command. They take turns."""
    runs = [{name: measure(command) for name, command in commands.items()} for _ in range(rounds)]
    results = {}
    for name in commands:
        seconds = statistics.median(run[name][0] for run in runs)
        peak = max(run[name][1] for run in runs)
        print(f"     {name:<42}{seconds * 1000:7.0f} ms {peak / MIB:6.0f} MiB")
        results[name] = (seconds, peak)
    return results


def reading(library: str) -> bool:
    dump = ["cuda-system", "ptx", "dump", library]
    modules = [*dump, "--modules", "--output", "out"]
    print(f"     {library}: {Path(library).stat().st_size / MIB:.0f} MiB")
    # Timed first: a child's peak starts from its parent's size, which the listing below inflates.
    results = side_by_side(
        {
            "cuobjdump -ptx": ["cuobjdump", "-ptx", library],
            "ptx dump --modules": [*dump, "--modules"],
            "ptx dump --modules --output": modules,
            "ptx dump --modules --output, on one core": ONE_CORE + modules,
            "ptx dump --output, with every kernel": [*dump, "--output", "out"],
        },
        rounds=5,
    )
    seconds, peak = results["ptx dump --modules --output"]
    ratio = results["cuobjdump -ptx"][0] / seconds

    listing = subprocess.check_output(["cuobjdump", "-ptx", library], text=True)
    entries = re.findall(r"^(?:\.\w+ )*\.entry ([\w$]+)\(", listing, re.MULTILINE)
    lines = subprocess.check_output([*dump, "--list", "--json"]).splitlines()
    ours = collections.Counter(json.loads(line)["name"] for line in lines)
    same = bool(ours) and ours == collections.Counter(entries)
    return all(
        [
            verdict(same, f"the same kernels: {len(lines)} and cuobjdump's {len(entries)}"),
            verdict(ratio >= 2, f"writes its modules {ratio:.1f} times as fast (target 2)"),
            verdict(
                peak <= 256 * MIB,
                f"in {peak / MIB:.0f} MiB, mapped file included (256)",
            ),
        ]
    )


def capturing() -> bool:
    run = ["cuda-system", "ptx", "run", "--strict", "--"]
    start = ["ptx-loads", "load:cuModuleLoadData"]
    results = side_by_side({"start-up alone": start, "start-up captured": run + start}, rounds=5)
    added = results["start-up captured"][0] - results["start-up alone"][0]
    print(f"     capture adds {added * 1000:.0f} ms to start-up")

    # One process differs from the next by more than the target, so it takes many to tell.
    loop = [*ONE_CORE, "ptx-loads", "launches:2000"]
    times: tuple[list[float], list[float]] = ([], [])
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(25):
            for kept, command in zip(times, (loop, run + loop), strict=True):
                out = subprocess.check_output(command, cwd=folder, stderr=subprocess.DEVNULL)
                kept.append(float(out))
    for name, kept in zip(("alone", "captured"), times, strict=True):
        middle = statistics.median(kept)
        print(f"     a launch {name}: {middle:.0f} ns ({min(kept):.0f} to {max(kept):.0f})")
    # Within one process there is less noise: the same loop before and after a guard starts.
    paired = [*loop, loop[-1], "guard", loop[-1]]
    pairs = [subprocess.check_output(paired).split()[1:3] for _ in range(9)]
    cost = statistics.median(float(after) / float(before) - 1 for before, after in pairs)
    print(f"     within one process, a guard adds {cost * 100:+.1f} %")
    extra = (statistics.median(times[1]) / statistics.median(times[0]) - 1) * 100
    return verdict(extra <= 2, f"capture adds {extra:+.1f} % to a loop of launches (target 2)")


def main() -> int:
    found = [path for site in sys.path for path in Path(site).glob("nvidia/*/lib/libcublas.so.13")]
    if not found:
        sys.exit("this needs libcublas.so.13: pip install nvidia-cublas")
    return 0 if all([reading(str(found[0].resolve())), capturing()]) else 1


if __name__ == "__main__":
    sys.exit(main())
