"""Solve rows in a child process, so that a run which hangs or crashes costs only itself.

Each worker thread, local or on Dask, keeps one child. The pickles here go only between a process and its own child.
"""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import suppress

from compas_spandrel.arrays import Array
from compas_spandrel.errors import SpandrelError
from compas_spandrel.runs import Outcome, Solved, gather

# The cores are shared out among the children, so each keeps to one.
_ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
# It names no module of ours until it has the parent's path. It leaves when the parent closes its input, or dies.
_CHILD = """\
import os, pickle, sys
requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
def reply(message):
    pickle.dump(message, replies)
    replies.flush()
try:
    sys.path[:], packed = pickle.load(requests)
    try:
        solve = pickle.loads(packed)
    except Exception as error:
        reply(repr(error))
        sys.exit(1)
    reply("")
    while True:
        for outcome in solve(pickle.load(requests)):
            reply(outcome)
except (EOFError, BrokenPipeError):
    os._exit(0)
"""
_threads = threading.local()


class Child:
    def __init__(self, packed: bytes, timeout_s: float | None) -> None:
        self.packed, self.timeout_s = packed, timeout_s
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline, self._timed_out, self._closed = float("inf"), False, False

    def solve(self, x: Array) -> Iterator[Outcome]:
        done, crashed = 0, -1
        while done < len(x):
            process = self._running()
            try:
                self._send(process, x[done:])
                while done < len(x):
                    self._deadline = time.monotonic() + (self.timeout_s or float("inf"))
                    outcome = pickle.load(process.stdout)  # type: ignore[arg-type]
                    done += 1
                    yield outcome
            except (EOFError, OSError, pickle.UnpicklingError):
                _kill(process)
                if self._timed_out:
                    yield [], f"timed out after {self.timeout_s:g} s"
                elif crashed == done:
                    yield [], f"its process died twice, with status {process.returncode}"
                else:  # Something else may have killed it, so it gets one more try.
                    crashed = done
                    continue
                done += 1
            finally:
                self._deadline = float("inf")

    def close(self) -> None:
        self._closed = True
        if self._process:
            _kill(self._process)

    def _running(self) -> subprocess.Popen[bytes]:
        if self._closed:
            raise SpandrelError("the sweep was stopped")
        if self._process is None or self._process.poll() is not None:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            # In a session of its own, it misses the terminal's Ctrl-C, and a solver that it starts dies with it.
            self._process = process = subprocess.Popen(  # type: ignore[call-overload]
                [sys.executable, "-c", _CHILD], env={**os.environ, **_ONE_THREAD}, start_new_session=True, **pipes
            )
            weakref.finalize(self, _kill, process)
            self._timed_out = False
            try:
                self._send(process, (sys.path, self.packed))
                fault = pickle.load(process.stdout)
            except (EOFError, OSError) as error:
                fault = repr(error)
            if fault:
                raise SpandrelError(f"a worker cannot load the problem: {fault}")
            if self.timeout_s:
                threading.Thread(target=_watch, args=(weakref.ref(self), process), daemon=True).start()
        return self._process

    @staticmethod
    def _send(process: subprocess.Popen[bytes], message: object) -> None:
        pickle.dump(message, process.stdin)  # type: ignore[arg-type]
        process.stdin.flush()  # type: ignore[union-attr]


def solve_in_child(
    packed: bytes, timeout_s: float | None, outputs: int, x: Array, started: list[Child]
) -> tuple[Solved, float]:
    """Return the rows' results and the seconds that they took. `packed` is a pickled function from rows to outcomes."""
    child = getattr(_threads, "child", None)
    if child is None or (child.packed, child.timeout_s) != (packed, timeout_s):
        _threads.child = child = Child(packed, timeout_s)
        started.append(child)
    start = time.perf_counter()
    return gather(child.solve(x), outputs), time.perf_counter() - start


def _watch(owner: weakref.ref[Child], process: subprocess.Popen[bytes]) -> None:
    while process.poll() is None and (child := owner()):
        if time.monotonic() > child._deadline:
            child._timed_out = True
            _kill(process)
        del child
        time.sleep(0.02)


def _kill(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        with suppress(ProcessLookupError):
            process.kill() if sys.platform == "win32" else os.killpg(process.pid, signal.SIGKILL)
        process.wait()
