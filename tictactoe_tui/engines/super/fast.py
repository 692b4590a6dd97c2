"""Hands out the compiled search and prover once they are loaded, and the Python ones until then.

Compiling takes many seconds, so a process of its own does it once, and may outlive this one.
"""

from __future__ import annotations

import atexit
import os
import subprocess
import sys
import time
import zlib
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock, Thread
from types import ModuleType

from platformdirs import user_cache_path

from ..base import Budget
from .network import shipped_network
from .prover import Prover
from .search import Search

#: Setting this environment variable to 0 keeps a process in pure Python.
_SWITCH = "TICTACTOE_TUI_FAST"
#: A compiler that has not finished in this many seconds has failed, and another may try.
_PATIENCE = 600
_POLL_SECONDS = 0.25
_NICENESS = 10

_compiled: ModuleType | None = None
_loading = Lock()


def new_search(majority: bool, is_timed: bool = False) -> Search:
    """Both kinds give the same answers for the same work, unless the search `is_timed`."""
    if not _compiled:
        return Search(shipped_network(), majority)
    search: Search = _compiled.CompiledSearch(shipped_network(), majority, is_timed)
    return search


def new_prover(majority: bool, budget: Budget) -> Prover:
    kind: type[Prover] = _compiled.CompiledProver if _compiled else Prover
    return kind(shipped_network(), majority, budget)


def is_loaded() -> bool:
    return _compiled is not None


def is_loading() -> bool:
    return _loading.locked()


def load_if_compiled() -> None:
    """Takes up to a second if the kernel is compiled. If not, it is compiled for next time."""
    if (folder := _cache_folder()) and _is_compiled(folder):
        _load_or_mend(folder)


@cache
def load_in_the_background() -> None:
    def wait_and_load(folder: Path) -> None:
        for _ in range(round(_PATIENCE / _POLL_SECONDS)):
            if (folder / "ready").exists() and _load_or_mend(folder):
                return
            time.sleep(_POLL_SECONDS)

    if folder := _cache_folder():
        _is_compiled(folder)
        # LLVM crashes if the process ends while a thread is inside it.
        atexit.register(_loading.acquire)
        Thread(target=wait_and_load, args=(folder,), daemon=True).start()


def load_now() -> bool:
    """Waits for the compiler, as only a script should. Says whether the kernel is in use."""
    if folder := _cache_folder():
        _load(folder, may_compile=True)
    return is_loaded()


def _cache_folder() -> Path | None:
    """Returns where this version's machine code is kept, or None if none is to be used."""
    if os.environ.get(_SWITCH) == "0" or not ((numba := find_spec("numba")) and numba.origin):
        return None

    # numba would miss a change to a constant or a table that the kernel takes from another file.
    files = [*sorted(Path(__file__).parent.rglob("*.py")), Path(numba.origin)]
    stamps = [(str(file), file.stat().st_mtime_ns) for file in files]
    digest = zlib.crc32(ascii((sys.version, stamps)).encode())
    return user_cache_path("tictactoe-tui", appauthor=False) / f"kernel-{digest:08x}"


def _is_compiled(folder: Path) -> bool:
    """If not, it starts the compiler, unless one is at work already."""
    with suppress(OSError):
        if (folder / "ready").exists():
            return True
        if not folder.exists() or time.time() - folder.stat().st_mtime > _PATIENCE:
            folder.mkdir(parents=True, exist_ok=True)
            os.utime(folder)
            _start_the_compiler()
    return False


@cache
def _start_the_compiler() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        # `-m` looks in the working folder first, and the user's may hold anything.
        cwd=Path(__file__).parents[3],
        start_new_session=True,
    )


def _load_or_mend(folder: Path) -> bool:
    """The cache may be damaged, or hold only another processor's code. The compiler mends both."""
    if not _load(folder, may_compile=False):
        with suppress(OSError):
            (folder / "ready").unlink()
            _start_the_compiler()
    return is_loaded()


def _load(folder: Path, may_compile: bool) -> bool:
    global _compiled
    # A broken numba can raise anything, and the Python engine then plays on.
    with _loading, suppress(Exception):
        os.environ["NUMBA_CACHE_DIR"] = str(folder)
        from .compiled import searches

        try:
            searches.warm_up(shipped_network(), may_compile)
        except BlockingIOError:
            return False
        except Exception:
            # numba never replaces a damaged file of its cache.
            for file in folder.rglob("*.nb[ic]"):
                file.unlink(missing_ok=True)
            raise
        _compiled = searches
        (folder / "ready").touch()
    return is_loaded()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    load_now()
