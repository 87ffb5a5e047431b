"""Small ways of calling nvidia-ml-py, and of reading what it returns."""

import ctypes
from collections.abc import Callable
from typing import Any

import pynvml as nv

Handle = Any
Answer = dict[str, Any]
NO_VALUE = (2**32 - 1, 2**64 - 1)
MIB = 1 << 20
# The statuses that mean "not offered", after which cuda-system tries an older form or gives None.
TOO_OLD = (nv.NVML_ERROR_FUNCTION_NOT_FOUND, nv.NVML_ERROR_ARGUMENT_VERSION_MISMATCH)
UNSUPPORTED = (nv.NVML_ERROR_NOT_SUPPORTED, nv.NVML_ERROR_DEPRECATED, *TOO_OLD)


def get(name: str, *before: Any) -> Callable[..., Any]:
    """nvmlDeviceGet<name>, with `before` ahead of the call's own arguments."""
    return lambda h, *args: getattr(nv, "nvmlDeviceGet" + name)(h, *before, *args)


def flag(name: str) -> Callable[..., bool]:
    return lambda *args: bool(get(name)(*args))


def named(name: str, keys: str, convert: Callable[[Any], Any] = int) -> Callable[..., Answer]:
    """A function with several outputs, under the keys that cuda-system gives them."""
    return lambda *args: dict(zip(keys.split(), map(convert, get(name)(*args))))


def unless(statuses: tuple[int, ...], ask: Callable[[], Any], other: Callable[[], Any]) -> Any:
    try:
        return ask()
    except nv.NVMLError as error:
        if error.value not in statuses:
            raise
    return other()


def either(newer: Callable[..., Any], older: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args: unless(TOO_OLD, lambda: newer(*args), lambda: older(*args))


def known(number: int) -> int | None:
    return None if number in NO_VALUE else number


def pick(struct: Any, **fields: str) -> Answer:
    return {ours: getattr(struct, theirs) for ours, theirs in fields.items()}


def filled(name: str, h: Handle, struct: Any, **fields: int) -> Any:
    for key, value in fields.items():
        setattr(struct, key, value)
    # Straight to the C function: nvidia-ml-py's own nvmlDeviceGetClockOffsets drops the status.
    function = nv._nvmlGetFunctionPointer("nvmlDeviceGet" + name)
    nv._nvmlCheckReturn(function(h, ctypes.byref(struct)))
    return struct


def word(family: str, code: int) -> str | None:
    """The constant's name in lower case, less its family's prefix."""
    prefix = f"NVML_{family}_"
    names = [name for name in dir(nv) if name.startswith(prefix) and getattr(nv, name) == code]
    return names[0].removeprefix(prefix).lower() if names and code >= 0 else None
