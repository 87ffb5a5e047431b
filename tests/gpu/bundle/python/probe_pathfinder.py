"""probe_pathfinder.py find|load NAME: cuda-pathfinder's first answer in a process.

cuda-pathfinder has no way to find without loading. So for `find`, its dependencies and the
loading of a found file are turned off, and a load by the system's search is taken off the clock.
Importing it is never on the clock.
"""

import json
import sys
import time
from typing import Any

from cuda.pathfinder import load_nvidia_dynamic_lib
from cuda.pathfinder._dynamic_libs import load_dl_linux
from cuda.pathfinder._dynamic_libs import load_nvidia_dynamic_lib as steps


def leave_loading_out(loads: list[float]) -> None:
    """Makes each load that is still needed add its duration to `loads`."""
    real_load = load_dl_linux._load_lib

    class Unloaded:
        _handle = 0

    def load(library: Any, file: str) -> Any:
        if file.startswith("/"):
            return Unloaded
        start = time.perf_counter()
        handle = real_load(library, file)
        loads.append(time.perf_counter() - start)
        return handle

    load_dl_linux._load_lib = load
    load_dl_linux._preload_nvrtc_builtins = lambda *_: None
    steps.load_dependencies = lambda *_: None


def main() -> None:
    verb, name = sys.argv[1:]
    loads: list[float] = []
    if verb == "find":
        leave_loading_out(loads)
    answer: dict[str, object] = {}
    start = time.perf_counter()
    try:
        answer["path"] = load_nvidia_dynamic_lib(name).abs_path
    except RuntimeError as error:
        answer["error"] = str(error)
    answer["micros"] = (time.perf_counter() - start - sum(loads)) * 1e6
    print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
