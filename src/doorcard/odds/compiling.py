"""Turns a function into a kernel: compiled on first use, cached on disk, free of the GIL."""

from __future__ import annotations

import os
import re
import sys
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_IMPORT = re.compile(r"^ *(?:from (doorcard\S*) import (\([^)]*\)|.*)|import (doorcard\S*))", re.M)


def kernel(function: Function) -> Function:
    """A function for Python to call. It checks no bounds, so its caller must."""
    source = Path(function.__code__.co_filename)
    compiled: Any = numba.njit(nogil=True, error_model="numpy", fastmath={"reassoc", "nsz"})(
        function
    )
    # With no source file, or no folder to write to, the kernel is compiled in every run.
    with suppress(RuntimeError, OSError):
        # Numba notices a change only in the kernel's own file, but names its cache after this.
        function.__qualname__ += _fingerprint(source)
        try:
            compiled.enable_caching()
        except RuntimeError:
            _cache_in_temporary_folder(compiled.enable_caching)
        # Numba has no public hook around its cache.
        compiled._cache = _CheckedCache(compiled._cache, source, function.__qualname__)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A function for kernels to call."""
    return cast(Function, numba.njit(forceinline=True, error_model="numpy")(function))


@cache
def _fingerprint(source: Path) -> str:
    """A checksum of a module and of all in Doorcard that it imports, directly or not."""
    found = [source]
    for path in found:
        found += [imported for imported in _imports(path) if imported not in found]
    return f"_{zlib.crc32(b''.join(map(Path.read_bytes, found))):08x}"


@cache
def _imports(source: Path) -> list[Path]:
    """The files that a module imports from Doorcard. Parsing them all would slow every start."""
    modules = []
    for parent, names, module in _IMPORT.findall(source.read_text("utf-8")):
        modules += [parent or module, *(f"{parent}.{name}" for name in re.findall(r"\w+", names))]
    paths = [Path(__file__).parents[2].joinpath(*module.split(".")) for module in modules]
    files = [file for path in paths for file in (path.with_suffix(".py"), path / "__init__.py")]
    return [file for file in dict.fromkeys(files) if file.is_file()]


class _CheckedCache:
    """Wraps Numba's cache of one kernel, so that any fault in it only means compiling again.

    Damaged machine code can load without an error and crash later. So each file gets a checksum
    at its end, where unpickling does not look.
    """

    def __init__(self, inner: Any, source: Path, name: str) -> None:
        self._inner, self._source, self._name = inner, source, name

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    def load_overload(self, signature: Any, context: Any) -> Any:
        with suppress(Exception):
            self._remove_if_damaged()
            if (loaded := self._inner.load_overload(signature, context)) is not None:
                return loaded
        _explain_the_wait()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            # What was compiled from earlier versions of the source will never be loaded again.
            for file in self._files("*"):
                if _fingerprint(self._source) not in file.name:
                    file.unlink(missing_ok=True)
            self._remove_if_damaged()
            self._inner.save_overload(signature, compiled)
            for file in self._files(f"{self._name}-*"):
                with file.open("r+b") as opened:
                    if not _is_intact(content := opened.read()):
                        opened.write(_checksum(content))

    def _remove_if_damaged(self) -> None:
        files = self._files(f"{self._name}-*")
        if not all(_is_intact(file.read_bytes()) for file in files):
            for file in files:
                file.unlink(missing_ok=True)

    def _files(self, pattern: str) -> list[Path]:
        return list(Path(self._inner.cache_path).glob(f"{self._source.stem}.{pattern}.nb[ic]"))


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def _is_intact(content: bytes) -> bool:
    return len(content) > 4 and content[-4:] == _checksum(content[:-4])


def _cache_in_temporary_folder(enable_caching: Callable[[], object]) -> None:
    """For when neither the package's folder nor the user's cache folder can be written."""
    if sys.platform == "win32":
        return
    folder = Path(tempfile.gettempdir(), f"doorcard-kernels-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    # A cached kernel is code, so nobody else may be able to put one there.
    if found.st_uid != os.getuid() or found.st_mode & 0o077:
        return
    settings = vars(numba.config)
    usual, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(folder)
    try:
        enable_caching()
    finally:
        settings["CACHE_DIR"] = usual


@cache
def _explain_the_wait() -> None:
    print("Compiling for the first run, and only this once...", file=sys.stderr)
