"""Turns a function into a kernel: compiled on first use, cached on disk, free of the GIL."""

from __future__ import annotations

import os
import sys
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import config, event

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba notices a change only in a kernel's own file, but every kernel takes in code from this one.
_SHARED_CODE = zlib.crc32(Path(__file__).with_name("lookup.py").read_bytes())


def kernel(function: Function) -> Function:
    """A function for Python to call. It checks no bounds, so its caller must."""
    function.__qualname__ += f"_{_SHARED_CODE:08x}"
    compiled = numba.njit(nogil=True, error_model="numpy", fastmath={"reassoc", "nsz"})(function)
    try:
        compiled.enable_caching()
    except RuntimeError:
        # Neither the package's folder nor the user's cache folder can be written.
        with suppress(RuntimeError, OSError):
            _cache_in_temporary_folder(compiled.enable_caching)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A function for kernels to call."""
    return cast(Function, numba.njit(forceinline=True, error_model="numpy")(function))


def _cache_in_temporary_folder(enable_caching: Callable[[], object]) -> None:
    if sys.platform == "win32":
        return
    folder = Path(tempfile.gettempdir(), f"doorcard-kernels-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    # A cached kernel is code, so nobody else may be able to put one there.
    if found.st_uid != os.getuid() or found.st_mode & 0o077:
        return
    settings = vars(config)
    usual, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(folder)
    try:
        enable_caching()
    finally:
        settings["CACHE_DIR"] = usual


class _Notice(event.Listener):
    """Explains the wait, once. Numba raises this event only when its cache has missed."""

    given = False

    def on_start(self, event: Any) -> None:
        if not self.given and event.data["dispatcher"].py_func.__module__.startswith(__package__):
            self.given = True
            print("Compiling for the first run, and only this once...", file=sys.stderr)

    def on_end(self, event: Any) -> None:
        pass


cast(Any, event).register("numba:compile", _Notice())
